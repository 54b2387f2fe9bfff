import { parseDocument, type Scalar } from "yaml";
import { lineStart, newlineOf, type Splice } from "./edit.ts";

/** A string that Ansible must never render, written with the tag `!unsafe`. */
export class Unsafe {
  constructor(readonly text: string) {}

  toJSON(): string {
    return this.text;
  }
}

/** YAML forbids these even between quotes, or reads them as line breaks. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

const doubleQuoted = (text: string) =>
  JSON.stringify(text).replace(UNPRINTABLE, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`);

const singleQuoted = (text: string) => `'${text.replaceAll("'", "''")}'`;

/** Safe without quotes in a block and between braces alike. */
const isPlain = (text: string) =>
  /^[\p{L}\d/_][\p{L}\d/_.@+=()| -]*(?<! )$/u.test(text) && parseDocument(text, { version: "1.1" }).toJS() === text;

/** A value on one line. A string keeps the quotes of the one that it replaces. */
export function inline(value: unknown, like?: Scalar.Type): string {
  if (value instanceof Unsafe) return `!unsafe ${doubleQuoted(value.text)}`;
  if (Array.isArray(value)) return `[${value.map((item) => inline(item)).join(", ")}]`;
  if (typeof value === "object" && value !== null) return `{ ${pairsOf(value).join(", ")} }`;
  if (typeof value !== "string") return String(value);
  if (like === "QUOTE_SINGLE" && !/[\p{Cc}\u2028\u2029\ufeff]/u.test(value)) return singleQuoted(value);
  return like !== "QUOTE_DOUBLE" && isPlain(value) ? value : doubleQuoted(value);
}

export const pairsOf = (entries: object): string[] =>
  Object.entries(entries).map(([key, value]) => `${inline(key)}: ${inline(value)}`);

const ESCAPE = /\\(?:x[\da-f]{2}|u[\da-f]{4}|U[\da-f]{8}|\r?\n|.)/isy;

/**
 * Where each character of a string's value starts and ends in the file. White space may have been folded, so each
 * run of it only takes what the source has at that place.
 */
export function spansOf(source: string, { value, type, range }: Scalar<string>): [number, number][] {
  const isBlock = type === "BLOCK_FOLDED" || type === "BLOCK_LITERAL";
  const start = range?.[0] ?? 0;
  let at = isBlock ? source.indexOf("\n", start) + 1 : start + (type === "PLAIN" ? 0 : 1);
  const indent = isBlock ? (/^(?: *\r?\n)*( *)/.exec(source.slice(at))?.[1]?.length ?? 0) : 0;
  const escapeHere = () => {
    ESCAPE.lastIndex = at;
    return type === "QUOTE_DOUBLE" ? ESCAPE.exec(source)?.[0] : undefined;
  };
  const isBlank = (character = "") => /[ \t\r\n]/.test(character);
  return value.split("").map((character) => {
    if (isBlock && source[at - 1] === "\n") at += Math.min(indent, source.slice(at).search(/[^ ]|$/));
    while (escapeHere()?.endsWith("\n") || (isBlank(source[at]) && !isBlank(character) && at < source.length)) {
      at += escapeHere()?.length ?? 1;
    }
    const from = at;
    const doubled = (type === "QUOTE_SINGLE" && character === "'") || source.startsWith("\r\n", at);
    if (escapeHere() || isBlank(source[at]) === isBlank(character)) at += escapeHere()?.length ?? (doubled ? 2 : 1);
    return [from, at];
  });
}

/** A splice of a string's value, as one of its source in the same style. Whether the style can hold it is not checked. */
export function spliceInScalar(source: string, scalar: Scalar<string>, { from, to, text }: Splice): Splice {
  const spans = spansOf(source, scalar);
  // What is inserted clings to the text before it, and so never lands beyond a folded line's break.
  const follows = from === to && from > 0 && scalar.value[from - 1] !== "\n";
  const start = (follows ? spans[from - 1]?.[1] : spans[from]?.[0]) ?? spans.at(-1)?.[1] ?? 0;
  // Behind a line break, the next line's indentation goes too, since the text that is put in brings its own.
  const nextLine = scalar.value[to - 1] === "\n" ? spans[to]?.[0] : undefined;
  const end = from === to ? start : (nextLine ?? spans[to - 1]?.[1] ?? start);
  if (scalar.type === "QUOTE_DOUBLE") return { from: start, to: end, text: doubleQuoted(text).slice(1, -1) };
  if (scalar.type === "QUOTE_SINGLE") return { from: start, to: end, text: singleQuoted(text).slice(1, -1) };
  const first = spans[scalar.value.search(/[^\n]/)]?.[0] ?? 0;
  const indent = " ".repeat(first - lineStart(source, first));
  return { from: start, to: end, text: text.replaceAll("\n", newlineOf(source) + indent) };
}
