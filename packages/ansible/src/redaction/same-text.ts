import { Markers, redactionMarker } from "./markers.ts";

const MARKER_HERE = new RegExp(redactionMarker, "y");
/** Each try costs a digest. A secret that ends further on than this many places where it might is not recognised. */
const MAX_TRIES = 64;

function markerAt(text: string, index: number): string | undefined {
  MARKER_HERE.lastIndex = index;
  return text[index] === "[" ? MARKER_HERE.exec(text)?.[0] : undefined;
}

/** Tells whether two texts were one before redaction, though each may hide what the other shows. */
export function sameBeforeRedaction(key: string): (one: string, other: string) => boolean {
  const markers = new Markers(key);

  /** Where the secret ends in `shown` that the marker at `at` in `hidden` stands for. */
  function endOfSecret(hidden: string, at: number, marker: string, shown: string, start: number): number | undefined {
    const next = hidden[at + marker.length];
    const isSecret = (end: number) => markers.of(shown.slice(start, end)) === marker;
    if (next === undefined) return isSecret(shown.length) ? shown.length : undefined;
    let end = start;
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      end = markerAt(hidden, at + marker.length) ? end + 1 : shown.indexOf(next, end + 1);
      if (end < 0) break;
      if (isSecret(end)) return end;
    }
    return undefined;
  }

  return (one, other) => {
    if (!one.includes("[redacted:") && !other.includes("[redacted:")) return one === other;
    let [at, atOther] = [0, 0];
    while (at < one.length && atOther < other.length) {
      const [marker, otherMarker] = [markerAt(one, at), markerAt(other, atOther)];
      if (marker === otherMarker) {
        if (one[at++] !== other[atOther++]) return false;
        continue;
      }
      const endInOther = marker && endOfSecret(one, at, marker, other, atOther);
      const endInOne = !endInOther && otherMarker && endOfSecret(other, atOther, otherMarker, one, at);
      if (endInOther) [at, atOther] = [at + marker.length, endInOther];
      else if (endInOne) [at, atOther] = [endInOne, atOther + otherMarker.length];
      else return false;
    }
    return at === one.length && atOther === other.length;
  };
}
