import type { Span } from "./markers.ts";

/** A key starts on the next line, or its Base64 comes later. Otherwise the text only speaks of the armour, as a `grep` does. */
const KEY_FOLLOWS = /^[ \t]*(?:[\r\n]|\\+[rn])|[A-Za-z\d+/]{24}/;

/** The lines between a key's armour, which may be indented, cut short, or quoted with `\n` for line breaks. */
export function findPrivateKeys(text: string, spans: Span[]): void {
  const begin = /-{4,5} ?BEGIN (?:[A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?|OpenVPN Static key V1) ?-{4,5}/g;
  while (begin.test(text)) {
    const start = begin.lastIndex;
    const armour = text.indexOf("----", start);
    const isClosed = armour >= 0 && /^-+ ?END/.test(text.slice(armour, armour + 9));
    const end = armour < 0 ? text.length : armour;
    if (!isClosed && !KEY_FOLLOWS.test(text.slice(start, end))) continue;
    for (const line of text.slice(start, end).matchAll(/\\[rn]|([^\s\\"',][^\r\n\\"',]*)/g)) {
      const body = line[1]?.trimEnd() ?? "";
      if (body.length > 1) spans.push([start + line.index, start + line.index + body.length]);
    }
    begin.lastIndex = end;
  }
}
