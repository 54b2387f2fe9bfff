import { type Fragment, fragmentOf } from "./fragment.ts";
import type { JsonParser } from "./json-parser.ts";
import { BracketScanner } from "./json-syntax.ts";
import { afterPrefix, type Lines, shapeOf, withoutWarning } from "./lines.ts";

const ANSIBLE_KEYS = new Set(["custom_stats", "plays", "_event", "event_data", "job_type"]);
const INDENTED = /\s\s$/;
const LINES_PER_PIECE = 4096;

/** Collects the lines of one indented JSON object from among other lines. */
export class IndentedDocument {
  /** Whether it has shown a key of Ansible's, and so is worth a message if it cannot be read. */
  fromAnsible = false;
  skippedLines = 0;
  /** Where its first key stands on the line. */
  firstColumn: number | undefined;
  private readonly openerPrefix: string;
  private readonly shapes = new Set<string>();
  private readonly open: string[] = ["{"];
  private expects: "first" | "next" | "close" = "first";
  private readonly pieces: string[] = [];
  private recent: string[] = ["{"];

  constructor(opener: Fragment) {
    this.openerPrefix = opener.prefix;
    this.shapes.add(shapeOf(opener.prefix));
  }

  get depth(): number {
    return this.open.length;
  }

  text(): string {
    return (this.pieces.join("") + this.recent.join("")).replace(/,$/, "");
  }

  /** "foreign" is somebody else's line. "misfit" is one of this document's that cannot stand here. */
  offer(fragment: Fragment): "taken" | "foreign" | "misfit" {
    const closes = fragment.kind === "}" || fragment.kind === "]";
    const fits = this.fits(fragment, closes);
    const indented = INDENTED.test(fragment.prefix);
    // A line that fits by key, indentation and comma needs no look at its prefix. Most lines do.
    const plain = fits && indented && fragment.comma && fragment.key !== undefined && this.recent.length > 16;
    if (!plain) {
      const shape = shapeOf(fragment.prefix);
      if (!this.shapes.has(shape)) {
        const continues = fragment.key !== undefined && (fragment.comma || fragment.kind !== "value");
        const likely = indented || continues || (closes && this.depth === 1);
        if (!fits || !likely || isInsideOtherJson(fragment.prefix)) return "foreign";
        this.shapes.add(shape);
      }
      if (!fits) return closes || fragment.key !== undefined ? "misfit" : "foreign";
    }
    this.take(fragment, closes);
    return "taken";
  }

  /** For a line that `offer` did not take: joins it with its other pieces, if a pipe or a log split it. */
  mend(line: string, lines: Lines, parser: JsonParser): "taken" | "foreign" | "misfit" {
    const rest = afterPrefix(line, this.openerPrefix);
    if (!rest?.trimStart().startsWith('"')) return "foreign";
    const resume = lines.position;
    const joined = this.joinPieces(rest.trimStart(), lines, parser);
    const fragment = joined === undefined ? undefined : wholeFragment(joined, parser);
    if (fragment && this.fits(fragment, false)) {
      this.take(fragment, false);
      return "taken";
    }
    const readAhead = lines.position - resume;
    lines.position = resume;
    return /^\s\s/.test(rest) || readAhead > 4 * line.length + 1000 ? "misfit" : "foreign";
  }

  private joinPieces(first: string, lines: Lines, parser: JsonParser): string | undefined {
    if (wholeFragment(first, parser)) return first;
    const scanner = new BracketScanner();
    let joined = withoutWarning(first);
    scanner.feed(joined);
    do {
      const line = lines.next();
      if (line === undefined) return undefined;
      const piece = afterPrefix(line, this.openerPrefix) ?? "";
      // The line was cut, and another document follows.
      if (piece === "{") return undefined;
      scanner.feed(piece);
      joined += piece;
      if (piece.length < 200) break;
    } while (scanner.inString);
    return joined;
  }

  private fits(fragment: Fragment, closes: boolean): boolean {
    const inObject = this.open.at(-1) === "{";
    if (closes) return this.expects !== "next" && inObject === (fragment.kind === "}");
    return this.expects !== "close" && inObject === (fragment.key !== undefined);
  }

  private take(fragment: Fragment, closes: boolean): void {
    if (fragment.key !== undefined && ANSIBLE_KEYS.has(fragment.key)) this.fromAnsible = true;
    this.firstColumn ??= fragment.prefix.length;
    if (closes) this.open.pop();
    if (fragment.kind === "{" || fragment.kind === "[") {
      this.open.push(fragment.kind);
      this.expects = "first";
    } else this.expects = fragment.comma ? "next" : "close";
    if (this.recent.push(fragment.text) === LINES_PER_PIECE) {
      this.pieces.push(this.recent.join(""));
      this.recent = [];
    }
  }
}

/** The end of a one-line value looks like a fragment too. */
function isInsideOtherJson(prefix: string): boolean {
  for (let start = prefix.indexOf('{"'); start >= 0; ) {
    const end = new BracketScanner().feed(prefix, start);
    if (end < 0) return true;
    start = prefix.indexOf('{"', end);
  }
  return false;
}

/** The text as a fragment with nothing before it. Formatters put short lists and objects on one line. */
function wholeFragment(line: string, parser: JsonParser): Fragment | undefined {
  const fragment = fragmentOf(line);
  if (fragment?.prefix === "") return fragment;
  const text = line.trimEnd();
  const comma = text.endsWith(",");
  const member = /[\]}*],?$/.test(text) ? parser.parse(`{${comma ? text.slice(0, -1) : text}}`) : undefined;
  return member ? { prefix: "", text, key: Object.keys(member)[0], kind: "value", comma } : undefined;
}
