// Users' text as Markdown that GitHub and GitLab show as it is.
import { printable } from "../terminal.ts";

/** A zero-width space keeps a name from mentioning a person or an issue, or becoming a link. */
export const escaped = (text: string): string =>
  printable(text)
    .replace(/@|[#!%](?=\w)|:(?=\/\/|[a-z+][\w+-]*:)|www(?=\.)/g, "$&\u200b")
    .replace(/[\\`*_[\]<>|~&!#$]/g, "\\$&");

/** Keeps the engine's code spans, inside which nothing is markup. */
export const sentence = (text: string): string =>
  text
    .split(/((?<!`)`[^`]+`(?!`))/)
    .map((part, index) => (index % 2 === 1 ? printable(part) : escaped(part)))
    .join("");

export const link = (label: string, url: string) => `[${label}](<${encodeURI(url)}>)`;

export function fenced(language: string, lines: readonly string[]): string {
  if (lines.length === 0) return "";
  const body = lines.map(printable).join("\n");
  const fence = "`".repeat(Math.max(2, ...(body.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${body}\n${fence}`;
}
