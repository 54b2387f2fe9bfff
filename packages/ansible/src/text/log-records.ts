import type { JsonParser } from "./json-parser.ts";
import { closingQuote, openingQuote } from "./json-syntax.ts";

const QUOTED_ANSIBLE_KEY = /\\"(?:custom_stats|plays|_event|event_data|driftsift)\\" ?:/;
const FIELD_NAME = /(?:"[\w.@-]{1,40}" ?: ?|[\w.@-]{1,40}=)$/;

/**
 * Structured logs (JSON records, logfmt) quote each line in a field. Whichever field holds one of Ansible's keys is
 * taken from every record. Returns undefined if there is no such field.
 */
export function textInLogRecords(text: string, parser: JsonParser): string | undefined {
  const sign = text.search(QUOTED_ANSIBLE_KEY);
  const quote = sign < 0 ? -1 : openingQuote(text, sign);
  const field = quote < 0 ? undefined : FIELD_NAME.exec(text.slice(Math.max(0, quote - 50), quote))?.[0];
  if (!field) return undefined;

  const messages: string[] = [];
  for (let at = text.indexOf(field); at >= 0; at = text.indexOf(field, at)) {
    const start = at + field.length;
    const end = text[start] === '"' ? closingQuote(text, start) + 1 : bareEnd(text, start);
    if (end === 0) break;
    const literal = text.slice(start, end);
    const message = text[start] === '"' ? parser.parse(literal) : field.endsWith("=") ? literal : undefined;
    if (typeof message === "string") messages.push(message);
    at = end;
  }
  // Where records keep their line ends, one without is the first part of a long line.
  const keepsLineEnds = messages.filter((message) => message.endsWith("\n")).length > 1;
  return messages.join(keepsLineEnds ? "" : "\n");
}

function bareEnd(text: string, start: number): number {
  const word = /\S{0,64}/y;
  word.lastIndex = start;
  word.test(text);
  return word.lastIndex;
}
