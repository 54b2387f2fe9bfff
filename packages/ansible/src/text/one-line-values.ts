import type { Json } from "../model.ts";
import type { JsonParser } from "./json-parser.ts";
import { BracketScanner } from "./json-syntax.ts";
import { afterPrefix, type Lines, MAX_PREFIX, withoutWarning } from "./lines.ts";

/** A key that one of the formats has near its start. Lines without one are not worth parsing. */
const ANSIBLE_KEY = /"(?:plays|custom_stats|_event|event|event_data|counter|job_type|driftsift)" ?:/;
const CERTAINLY_ANSIBLE = /"(?:plays|custom_stats|_event|event_data|runner_ident|driftsift)" ?:/;
const VALUE_START = /\{ ?"[^"\\]{0,64}" ?:/g;
const MAX_FAILURES_PER_LINE = 4;

export interface LineValues {
  readonly values: Json[];
  /** A value of Ansible's starts on the line and could not be read. */
  readonly lost: boolean;
}

/** Finds the JSON objects that stand whole on a line, or that a pipe or a log split over several. */
export class OneLineValues {
  private readonly lines: Lines;
  private readonly parser: JsonParser;
  /** Lines before this were already searched in vain for an ending, which keeps the work linear. */
  private searchedTo = 0;

  constructor(lines: Lines, parser: JsonParser) {
    this.lines = lines;
    this.parser = parser;
  }

  read(line: string): LineValues | undefined {
    if (!line.includes("{") || !ANSIBLE_KEY.test(line)) return undefined;
    const values: Json[] = [];
    let lost = false;
    let from = 0;
    for (let failures = 0; failures < MAX_FAILURES_PER_LINE; ) {
      VALUE_START.lastIndex = from;
      const head = VALUE_START.exec(line);
      if (!head) break;
      const start = head.index;
      // Nearly always the value is the rest of the line, and then it needs no scanning.
      let end = line.lastIndexOf("}") + 1;
      let value = from === 0 && end > start ? this.parser.parse(line.slice(start, end)) : undefined;
      if (value === undefined) {
        end = new BracketScanner().feed(line, start);
        value = end < 0 ? this.rejoin(line, start, head[0]) : this.parser.parse(line.slice(start, end));
      }
      if (value !== undefined) {
        values.push(value);
        if (end < 0) break;
        from = end;
        continue;
      }
      // A killed writer leaves half a line, and the next writer carries on in the same one.
      const again = line.indexOf(head[0], start + 1);
      const certain = CERTAINLY_ANSIBLE.test(line.slice(start, start + MAX_PREFIX / 4));
      lost ||= certain;
      failures++;
      from = again >= 0 ? again : certain ? line.length : start + 1;
    }
    return { values, lost };
  }

  private rejoin(line: string, start: number, head: string): Json | undefined {
    const resume = this.lines.position;
    if (resume < this.searchedTo || start > MAX_PREFIX) return undefined;
    const prefix = line.slice(0, start);
    const first = line.slice(start);
    let reached = resume;
    for (const opening of new Set([withoutWarning(first), first])) {
      const value = this.readOn(opening, prefix, head);
      if (value !== undefined) return value;
      reached = Math.max(reached, this.lines.position);
      this.lines.position = resume;
    }
    this.searchedTo = reached;
    return undefined;
  }

  private readOn(first: string, prefix: string, head: string): Json | undefined {
    const scanner = new BracketScanner();
    const pieces = [first];
    scanner.feed(first);
    for (let line = this.lines.next(); line !== undefined; line = this.lines.next()) {
      const piece = afterPrefix(line, prefix);
      if (piece === undefined || /^\[(?:DEPRECATION )?WARNING\]: /.test(piece)) continue;
      if (piece.startsWith(head)) return undefined;
      const end = scanner.feed(piece);
      pieces.push(end < 0 ? piece : piece.slice(0, end));
      if (end >= 0) return this.parser.parse(pieces.join(""));
    }
    return undefined;
  }
}
