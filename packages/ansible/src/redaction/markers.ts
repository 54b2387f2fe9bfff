import { createHmac } from "node:crypto";

/** The source of a regular expression that matches one marker. */
export const redactionMarker = "\\[redacted:[0-9a-f]{12}\\]";

/** From `start` up to `end`, in UTF-16 code units. */
export type Span = readonly [start: number, end: number];

/** Stands in for markers while a text is searched, so that no rule reads meaning into them. */
export const MASK = "\uE000";

const MARKERS = new RegExp(redactionMarker, "g");
const ONE_MARKER = new RegExp(`^${redactionMarker}$`);
const KEPT_IN_A_SPAN = new RegExp(`(${redactionMarker}|[\\r\\n]+)`);
const MAX_REMEMBERED = 50_000;

export const isMarker = (text: string): boolean => ONE_MARKER.test(text);

export const masked = (text: string): string =>
  text.includes("[redacted:") ? text.replace(MARKERS, (marker) => MASK.repeat(marker.length)) : text;

export class Markers {
  private readonly key: string;
  private readonly known = new Map<string, string>();

  constructor(key: string) {
    this.key = key;
  }

  of(secret: string): string {
    let marker = this.known.get(secret);
    if (marker === undefined) {
      marker = `[redacted:${createHmac("sha256", this.key).update(secret).digest("hex").slice(0, 12)}]`;
      if (this.known.size >= MAX_REMEMBERED) this.known.clear();
      if (secret.length <= 256) this.known.set(secret, marker);
    }
    return marker;
  }

  /** Replaces the spans, keeping line breaks and earlier markers. Adds what it removed to `removed`. */
  replace(text: string, spans: readonly Span[], removed?: string[]): string {
    if (spans.length === 0) return text;
    const mask = masked(text);
    // Comparing reads both up to the first marker, so it must not be done for each span.
    const hasMarkers = mask !== text;
    const pieces: string[] = [];
    let copied = 0;
    for (let [start, end] of merged(spans)) {
      if (hasMarkers) {
        while (start < end && mask[start] !== text[start]) start++;
        while (end > start && mask[end - 1] !== text[end - 1]) end--;
      }
      pieces.push(text.slice(copied, start));
      for (const [index, part] of text.slice(start, end).split(KEPT_IN_A_SPAN).entries()) {
        const kept = index % 2 === 1 || part.trim() === "";
        if (!kept) removed?.push(part);
        pieces.push(kept ? part : this.of(part));
      }
      copied = end;
    }
    return pieces.join("") + text.slice(copied);
  }
}

function merged(spans: readonly Span[]): Span[] {
  const result: [number, number][] = [];
  for (const [start, end] of spans.toSorted((one, other) => one[0] - other[0])) {
    const last = result.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else if (end > start) result.push([start, end]);
  }
  return result;
}
