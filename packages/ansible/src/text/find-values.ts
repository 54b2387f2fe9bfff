import { pastLimit } from "../limits.ts";
import type { Json } from "../model.ts";
import { type Fragment, fragmentOf } from "./fragment.ts";
import { IndentedDocument } from "./indented-document.ts";
import type { JsonParser } from "./json-parser.ts";
import { Lines, sourceOf } from "./lines.ts";
import { OneLineValues } from "./one-line-values.ts";

/** The JSON in a text, and what of Ansible's could not be read. */
export interface Found {
  readonly values: Json[];
  /** Documents and events that start and do not end. */
  cutOff: number;
  /** Documents with lines missing or out of place. */
  damaged: number;
  /** Lines of other text inside documents that were read. */
  skippedLines: number;
}

const MAX_OPEN_DOCUMENTS = 1000;

export const onlyValue = (value: Json): Found => ({ values: [value], cutOff: 0, damaged: 0, skippedLines: 0 });

export function findValues(text: string, parser: JsonParser): Found {
  const whole = /^\s*[{[]/.test(text) && /[}\]]\s*$/.test(text.slice(-100)) ? parser.parse(text) : undefined;
  if (whole !== undefined) return onlyValue(whole);
  const together = new Search(text, parser, () => "").run();
  if (together.cutOff + together.damaged === 0) return together;
  // Perhaps several programs wrote at once, each behind its own prefix.
  const apart = new Search(text, parser, sourceOf).run();
  const isBetter = apart.values.length > together.values.length && apart.cutOff + apart.damaged === 0;
  return isBetter ? apart : together;
}

interface Writer {
  document?: IndentedDocument;
  /** The line before, if it ended in `{`, and whether the open document took it. */
  opener?: { readonly fragment: Fragment; readonly taken: boolean };
}

/** Whether this key, after a `{`, is the first of a new document. One that was cut off may still be open. */
function startsDocument({ key = "", prefix }: Fragment, openerTaken: boolean, open?: IndentedDocument): boolean {
  if (!open) return true;
  if (!openerTaken) return !open.fromAnsible || /^(?:custom_stats|plays|count)$/.test(key);
  return key === "custom_stats" && (!open.fromAnsible || prefix.length <= (open.firstColumn ?? 0) + 2);
}

class Search {
  private readonly found: Found = { values: [], cutOff: 0, damaged: 0, skippedLines: 0 };
  private readonly writers = new Map<string, Writer>();
  private readonly lines: Lines;
  private readonly oneLine: OneLineValues;
  private readonly parser: JsonParser;
  private readonly writerOf: (prefix: string) => string;
  private latest: Writer = {};
  private triedWholeTo = 0;

  constructor(text: string, parser: JsonParser, writerOf: (prefix: string) => string) {
    this.lines = new Lines(text);
    this.oneLine = new OneLineValues(this.lines, parser);
    this.parser = parser;
    this.writerOf = writerOf;
  }

  run(): Found {
    for (let line = this.lines.next(); line !== undefined; line = this.lines.next()) {
      if (line === "{" && this.readUnprefixedDocument()) continue;
      const fragment = fragmentOf(line);
      if (fragment && this.readFragment(fragment)) continue;
      if (!this.mend(line)) this.readOtherLine(line);
    }
    for (const writer of this.writers.values()) this.abandon(writer, "cutOff");
    return this.found;
  }

  /** Without prefixes, a document runs from a `{` in the first column to the next `}` there. */
  private readUnprefixedDocument(): boolean {
    const { text, position } = this.lines;
    if (position < this.triedWholeTo || !/^\s+"/.test(text.slice(position, position + 20))) return false;
    const end = text.indexOf("\n}", position);
    this.triedWholeTo = end < 0 ? text.length : end;
    const value = end < 0 ? undefined : this.parser.parse(text.slice(text.lastIndexOf("{", position - 1), end + 2));
    if (value === undefined) return false;
    this.found.values.push(value);
    this.lines.position = end + 2;
    return true;
  }

  private readFragment(fragment: Fragment): boolean {
    const name = this.writerOf(fragment.prefix);
    const opens = fragment.kind === "{";
    let writer = this.writers.get(name);
    if (!writer) {
      if (!opens || this.writers.size >= MAX_OPEN_DOCUMENTS) return false;
      writer = {};
      this.writers.set(name, writer);
    }
    this.latest = writer;
    const { opener } = writer;
    if (opener && fragment.key !== undefined && startsDocument(fragment, opener.taken, writer.document)) {
      this.abandon(writer, "cutOff");
      writer.document = new IndentedDocument(opener.fragment);
    }
    const outcome = writer.document?.offer(fragment);
    if (opens) writer.opener = { fragment, taken: outcome === "taken" };
    else if (outcome === "taken" || outcome === "misfit") writer.opener = undefined;
    if (outcome === "misfit") this.abandon(writer, "damaged");
    if (outcome === "taken") this.finishIfClosed(writer);
    return outcome === "taken";
  }

  private finishIfClosed(writer: Writer): void {
    const { document } = writer;
    if (!document) return;
    if (document.depth > this.parser.limits.maxDepth) throw pastLimit("maxDepth", this.parser.limits);
    if (document.depth > 0) return;
    writer.document = undefined;
    if (!document.fromAnsible) return;
    const value = this.parser.parse(document.text());
    if (value === undefined) this.found.damaged++;
    else {
      this.found.values.push(value);
      this.found.skippedLines += document.skippedLines;
    }
  }

  private mend(line: string): boolean {
    const outcome = this.latest.document?.mend(line, this.lines, this.parser);
    // Half a line is what a cut leaves, wherever the text goes on.
    if (outcome === "misfit") this.abandon(this.latest, "cutOff");
    return outcome === "taken";
  }

  private readOtherLine(line: string): void {
    if (this.latest.document && line.trim()) this.latest.document.skippedLines++;
    const read = this.oneLine.read(line);
    for (const value of read?.values ?? []) this.found.values.push(value);
    if (read?.lost) this.found.cutOff++;
  }

  private abandon(writer: Writer, fate: "cutOff" | "damaged"): void {
    if (writer.document?.fromAnsible) this.found[fate]++;
    writer.document = undefined;
  }
}
