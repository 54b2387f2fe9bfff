import { findBuiltIn } from "./built-in-finders.ts";
import { MASK, type Markers, masked, type Span } from "./markers.ts";
import { projectPatterns } from "./project-patterns.ts";
import { isStockWord, mayBeSample, namesSoftware } from "./samples.ts";
import type { VaultValues } from "./vault-values.ts";

interface Redacted {
  readonly text: string;
  readonly removed: readonly string[];
  /** Words from comments: secrets, unless they name the software whose file this is. */
  readonly commented: readonly string[];
}

interface Found {
  readonly spans: readonly Span[];
  /** These secrets were found only where a sample would stand. */
  readonly samples?: ReadonlySet<string>;
}

const UNCHANGED: Redacted = { text: "", removed: [], commented: [] };
/** Removing one secret can bring the next into view. Going on until nothing moves makes redaction idempotent. */
const MAX_ROUNDS = 6;
const MAX_REMEMBERED = 20_000;
/** V8 hashes longer strings by their length alone. */
const MAX_REMEMBERED_LENGTH = 16_000;

/** Within one argument, spaces and quotes end nothing. A line break before it is what `command` leaves of a continued line. */
const asWord = (argument: string) =>
  argument.replace(/[\s'"]/g, (found, at) => (at === 0 && found === "\n" ? " " : MASK));

/** Removes what patterns recognise in a text. The outcome depends on that text alone. */
export class TextRedactor {
  readonly vault: VaultValues | undefined;
  private readonly markers: Markers;
  private readonly findPatterns: ((text: string, spans: Span[]) => void) | undefined;
  private readonly remembered = new Map<string, Redacted>();
  private readonly harmlessLists = new Set<string>();

  constructor(markers: Markers, patterns: readonly string[], vault?: VaultValues) {
    this.markers = markers;
    this.vault = vault;
    this.findPatterns = patterns.length > 0 ? projectPatterns(patterns) : undefined;
  }

  /** `paths` are those of the file that the text is from. They bear only on what is added to `removed`. */
  redact(text: string, removed: string[], paths: readonly string[] = []): string {
    if (text.length < 5 && !this.findPatterns) return text;
    const isShort = text.length <= MAX_REMEMBERED_LENGTH;
    let known = isShort ? this.remembered.get(text) : undefined;
    if (!known) {
      known = this.settle(text, false);
      if (this.remembered.size >= MAX_REMEMBERED) this.remembered.clear();
      if (isShort) this.remembered.set(text, known);
    }
    if (known === UNCHANGED) return text;
    for (const secret of known.removed) removed.push(secret);
    for (const word of known.commented) if (!namesSoftware(word, paths)) removed.push(word);
    return known.text;
  }

  /** For the name of a task or play, which may start with `role : `. */
  redactName(name: string): string {
    return name
      .split(" : ")
      .map((part) => this.settle(part, true).text || part)
      .join(" : ");
  }

  /** Searches a list as one text: the words of a command, or the lines of an output. */
  redactJoined(parts: readonly string[], separator: " " | "\n", removed: string[]): readonly string[] {
    const key = parts.length <= 50 ? parts.join(separator) : "";
    if (this.harmlessLists.has(key)) return parts;
    const whole = masked(separator === " " ? parts.map(asWord).join(" ") : parts.join("\n"));
    const vaulted = this.vault?.find(masked(parts.join(separator))) ?? [];
    const { spans: recognised, samples } = this.find(whole, false);
    const spans = recognised.concat(vaulted).sort((one, other) => one[0] - other[0]);
    if (spans.length === 0) {
      if (key && key.length < 1000 && this.harmlessLists.size < MAX_REMEMBERED) this.harmlessLists.add(key);
      return parts;
    }
    const isVaulted = new Set(vaulted);
    let offset = 0;
    let next = 0;
    let reach = 0;
    return parts.map((part) => {
      const own: Span[] = reach > offset ? [[0, Math.min(reach - offset, part.length)]] : [];
      for (let span = spans[next]; span && span[0] <= offset + part.length; span = spans[++next]) {
        // An argument with spaces inside is a text of its own, unless the whole of it is the secret.
        const isInside = separator === " " && span[0] > offset && /\s/.test(part) && !part.startsWith("-");
        if (!isInside || isVaulted.has(span)) own.push([span[0] - offset, Math.min(span[1] - offset, part.length)]);
        if (separator === "\n" || isVaulted.has(span)) reach = Math.max(reach, span[1]);
      }
      offset += part.length + 1;
      return this.replace(part, { spans: own, samples }, removed);
    });
  }

  private settle(original: string, prose: boolean): Redacted {
    const removed: string[] = [];
    const commented: string[] = [];
    let text = original;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const mask = masked(text);
      const { spans, samples } = this.find(mask, prose);
      const found = { spans: this.vault ? spans.concat(this.vault.find(mask)) : spans, samples };
      const next = this.replace(text, found, removed, commented);
      if (next === text) break;
      text = next;
    }
    return text === original ? UNCHANGED : { text, removed, commented };
  }

  private replace(text: string, { spans, samples }: Found, removed: string[], commented = removed): string {
    if (!samples) return this.markers.replace(text, spans, removed);
    const secrets: string[] = [];
    const replaced = this.markers.replace(text, spans, secrets);
    for (const secret of secrets) {
      if (!samples.has(secret)) removed.push(secret);
      else if (!isStockWord(secret)) commented.push(secret);
    }
    return replaced;
  }

  private find(text: string, prose: boolean): Found {
    const spans = findBuiltIn(text, prose);
    const sampleSpans = spans.filter((span) => mayBeSample(text, span));
    this.findPatterns?.(text, spans);
    if (sampleSpans.length === 0) return { spans };
    const samples = new Set(sampleSpans.map((span) => text.slice(...span)));
    const isSampleSpan = new Set(sampleSpans);
    for (const span of spans) if (!isSampleSpan.has(span)) samples.delete(text.slice(...span));
    return { spans, samples };
  }
}
