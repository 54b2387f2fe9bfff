import { CannotEdit, type Edit } from "./edit.ts";
import { partOf, type SourceText, type Written } from "./source-text.ts";

export interface Word {
  readonly from: number;
  readonly to: number;
  /** Where it is `key=value`. */
  readonly key: string | undefined;
}

/** Splits as Ansible does: at white space, but not between quotes or inside Jinja's brackets. */
export function wordsOf(line: string): Word[] {
  const words: Word[] = [];
  let [from, depth, quote] = [0, 0, ""];
  for (let at = 0; at <= line.length; at++) {
    const character = line[at] ?? "";
    if (/["']/.test(character) && line[at - 1] !== "\\") quote = quote === character ? "" : quote || character;
    const pair = line.slice(at, at + 2);
    if (/\{[{%#]|[}%#]\}/.test(pair)) {
      depth = Math.max(0, depth + (character === "{" ? 1 : -1));
      at++;
    } else if (at === line.length || (/[ \n]/.test(character) && !quote && depth === 0)) {
      if (at > from) words.push({ from, to: at, key: /^(\w+)=/.exec(line.slice(from, at))?.[1] });
      from = at + 1;
    }
  }
  return words;
}

/** A value as it must stand behind `key=`. Ansible decodes backslashes there, and strips one pair of quotes. */
export function asWord(value: unknown): string {
  if (typeof value === "object") throw new CannotEdit("Arguments written as key=value can only hold plain values.");
  const text = String(value).replaceAll("\\", "\\\\").replaceAll("\n", "\\n");
  if (text !== "" && wordsOf(`${text} x`).length === 2 && !/^["' ]| $/.test(text)) return text;
  const quote = ['"', "'"].find((each) => !text.includes(each));
  return quote && !text.endsWith("\\") ? quote + text + quote : `"${text.replaceAll('"', '\\"')}"`;
}

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", a: "\x07", b: "\b", f: "\f", v: "\v" };

export function wordValue(line: SourceText, { from, to, key = "" }: Word): Written {
  const start = from + key.length + 1;
  const quotes = /^(["']).*\1$/s.test(line.value.slice(start, to)) ? 1 : 0;
  const text = { ...partOf(line, start + quotes, to - quotes), key };
  return {
    file: line.file,
    line: line.lineOf(from),
    value: text.value.replace(/\\([\\'"abfnrtv])/g, (_, letter) => ESCAPES[letter] ?? letter),
    text,
    texts: () => [text],
    get: () => undefined,
    set(value): Edit[] {
      const keepsQuotes = quotes === 1 && typeof value !== "object" && !/["'\\\n]/.test(String(value));
      if (keepsQuotes) return text.edit([{ from: 0, to: text.value.length, text: String(value) }]);
      return line.edit([{ from: start, to, text: asWord(value) }]);
    },
  };
}
