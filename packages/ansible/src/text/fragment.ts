import { openingQuote } from "./json-syntax.ts";
import { MAX_PREFIX } from "./lines.ts";

/** One line of indented JSON: `"key": value,` where the key and the comma are optional. */
export interface Fragment {
  /** Everything before it on the line, indentation included. */
  readonly prefix: string;
  readonly text: string;
  readonly key: string | undefined;
  readonly kind: "{" | "[" | "}" | "]" | "value";
  readonly comma: boolean;
}

const BARE_VALUE = /(?:\{\}|\[\]|true|false|null|NaN|-?Infinity|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)$/;
const LONGEST_NUMBER = 64;

/** Reads a line from its end, so that nothing need be known about what a log put before it. */
export function fragmentOf(whole: string): Fragment | undefined {
  const line = whole.trimEnd();
  const comma = line.endsWith(",");
  const end = line.length - (comma ? 1 : 0);
  const last = line.charAt(end - 1);
  let kind: Fragment["kind"] = "value";
  let start: number;
  if (last === '"') start = openingQuote(line, end - 1);
  else if (
    last === "{" ||
    last === "[" ||
    (last === "}" && line[end - 2] !== "{") ||
    (last === "]" && line[end - 2] !== "[")
  ) {
    kind = last;
    start = end - 1;
  } else {
    const from = Math.max(line.lastIndexOf(" ", end - 1) + 1, end - LONGEST_NUMBER);
    const bare = BARE_VALUE.exec(line.slice(from, end));
    start = bare ? from + bare.index : -1;
  }
  if (start < 0) return undefined;

  let key: string | undefined;
  const colon = line[start - 1] === " " ? start - 2 : start - 1;
  const keyEnd = line[colon - 1] === " " ? colon - 2 : colon - 1;
  if (kind !== "}" && kind !== "]" && line[colon] === ":" && line[keyEnd] === '"') {
    const keyStart = openingQuote(line, keyEnd);
    if (keyStart >= 0) {
      key = line.slice(keyStart + 1, keyEnd);
      start = keyStart;
    }
  }
  return start > MAX_PREFIX ? undefined : { prefix: line.slice(0, start), text: line.slice(start), key, kind, comma };
}
