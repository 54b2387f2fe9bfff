import { pastLimit, type ReadLimits } from "../limits.ts";
import type { Json } from "../model.ts";
import { type Fragment, fragmentOf } from "./fragment.ts";
import { IndentedDocument } from "./indented-document.ts";
import { parseJson } from "./json-syntax.ts";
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

export function findValues(text: string, limits: ReadLimits): Found {
  const whole = /^\s*[{[]/.test(text) && /[}\]]\s*$/.test(text.slice(-100)) ? parseJson(text, limits) : undefined;
  if (whole !== undefined) return { values: [whole], cutOff: 0, damaged: 0, skippedLines: 0 };
  const together = new Search(text, limits, () => "").run();
  if (together.cutOff + together.damaged === 0) return together;
  // Perhaps several programs wrote at once, each behind its own prefix.
  const apart = new Search(text, limits, sourceOf).run();
  const isBetter = apart.values.length > together.values.length && apart.cutOff + apart.damaged === 0;
  return isBetter ? apart : together;
}

interface Writer {
  document?: IndentedDocument;
  /** The line before, if it was a lone `{`, and whether the open document took it. */
  opener?: { readonly fragment: Fragment; readonly taken: boolean };
}

class Search {
  private readonly found: Found = { values: [], cutOff: 0, damaged: 0, skippedLines: 0 };
  private readonly writers = new Map<string, Writer>();
  private readonly lines: Lines;
  private readonly oneLine: OneLineValues;
  private readonly limits: ReadLimits;
  private readonly writerOf: (prefix: string) => string;
  private latest: Writer = {};
  private triedWholeTo = 0;

  constructor(text: string, limits: ReadLimits, writerOf: (prefix: string) => string) {
    this.lines = new Lines(text);
    this.oneLine = new OneLineValues(this.lines, limits);
    this.limits = limits;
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
    const value =
      end < 0 ? undefined : parseJson(text.slice(text.lastIndexOf("{", position - 1), end + 2), this.limits);
    if (value === undefined) return false;
    this.found.values.push(value);
    this.lines.position = end + 2;
    return true;
  }

  private readFragment(fragment: Fragment): boolean {
    const name = this.writerOf(fragment.prefix);
    const opens = fragment.kind === "{" && fragment.key === undefined;
    let writer = this.writers.get(name);
    if (!writer) {
      if (!opens || this.writers.size >= MAX_OPEN_DOCUMENTS) return false;
      writer = {};
      this.writers.set(name, writer);
    }
    this.latest = writer;
    const { opener } = writer;
    if (opener && fragment.key !== undefined) {
      const replaces = !opener.taken && (!writer.document?.fromAnsible || /^(?:plays|count)$/.test(fragment.key));
      if (replaces || fragment.key === "custom_stats") {
        this.abandon(writer, "cutOff");
        writer.document = new IndentedDocument(opener.fragment);
      }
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
    if (document.depth > this.limits.maxDepth) throw pastLimit("maxDepth", this.limits);
    if (document.depth > 0) return;
    writer.document = undefined;
    if (!document.fromAnsible) return;
    const value = parseJson(document.text(), this.limits);
    if (value === undefined) this.found.damaged++;
    else {
      this.found.values.push(value);
      this.found.skippedLines += document.skippedLines;
    }
  }

  private mend(line: string): boolean {
    const outcome = this.latest.document?.mend(line, this.lines);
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
