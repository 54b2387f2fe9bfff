// A template's structure: enough to tell which part of it gave which part of a file, without rendering it.
import { jinjaIn } from "@driftsift/verdict";
import { CannotEdit } from "../../checkout/edit.ts";

export interface Span {
  readonly from: number;
  readonly to: number;
}

/** Without the white space that the tags beside it strip. It may be empty: one stands between any two tags. */
interface Text extends Span {
  readonly kind: "text";
  readonly text: string;
}

/** Anything whose text only a render would give. Its expression is null for a statement, such as an include. */
export interface Output extends Span {
  readonly kind: "output";
  readonly expression: string | null;
}

export interface Branch {
  /** Null for `else`. */
  readonly test: string | null;
  readonly tag: Span;
  readonly body: readonly Part[];
}

export interface Choice extends Span {
  readonly kind: "if";
  readonly branches: readonly Branch[];
}

export interface Loop extends Span {
  readonly kind: "for";
  readonly target: string;
  readonly items: string;
  readonly body: readonly Part[];
  readonly otherwise: readonly Part[];
}

export type Part = Text | Output | Choice | Loop;

export interface Trimming {
  readonly trimBlocks: boolean;
  readonly lstripBlocks: boolean;
}

/** As Ansible renders an argument. */
export const usualTrimming: Trimming = { trimBlocks: true, lstripBlocks: false };

export interface Template extends Trimming {
  readonly source: string;
  readonly body: readonly Part[];
  /** Where it sets names that later parts may read, and where it switches Jinja off. */
  readonly definitions: readonly Span[];
  readonly raw: readonly Span[];
}

interface Tag extends Span {
  readonly kind: "output" | "statement" | "comment";
  readonly content: string;
  readonly keyword: string;
  /** `-`, `+` or nothing. */
  readonly before: string;
  readonly after: string;
}

export const tagsIn = (source: string): Tag[] =>
  jinjaIn(source).map(({ kind, from, to, tokens }) => {
    const [, before = "", content = "", after = ""] =
      /^([-+]?)(.*?)([-+]?)$/s.exec(source.slice(from + 2, to - 2)) ?? [];
    const keyword = kind === "statement" ? (tokens[0]?.text ?? "") : "";
    return { kind, from, to, before, after, keyword, content: content.trim() };
  });

function textBetween(source: string, left: Tag | undefined, right: Tag | undefined, trimming: Trimming): Text {
  let [from, to] = [left?.to ?? 0, right?.from ?? source.length];
  const isStatement = (tag: Tag | undefined) => tag !== undefined && tag.kind !== "output";
  if (left?.after === "-") from = to - source.slice(from, to).trimStart().length;
  else if (trimming.trimBlocks && isStatement(left) && left?.after !== "+" && left?.keyword !== "raw")
    from += Number(source[from] === "\n");
  if (right?.before === "-") to = from + source.slice(from, to).trimEnd().length;
  else if (trimming.lstripBlocks && isStatement(right) && right?.before !== "+") {
    const lineStart = to === 0 ? 0 : source.lastIndexOf("\n", to - 1) + 1;
    if (lineStart >= from && source.slice(lineStart, to).trim() === "") to = lineStart;
  }
  if (!right && source.endsWith("\n")) to = Math.max(from, to - 1);
  return { kind: "text", from, to, text: source.slice(from, to) };
}

const hasBody = ({ keyword, content }: Tag) =>
  /^(macro|call|filter|block|with|autoescape)$/.test(keyword) || (keyword === "set" && !/^[^|]*=/.test(content));
const DEFINES = /^(set|macro|import|from|do)$/;

export function parseTemplate(source: string, trimming: Trimming): Template {
  const tags = tagsIn(source);
  const definitions: Span[] = [];
  const raw: Span[] = [];
  let next = 0;
  const argumentOf = ({ content, keyword }: Tag) => content.slice(keyword.length).trim();

  /** Reads up to one of these keywords, and answers that tag too. */
  function until(...keywords: string[]): [Part[], Tag] {
    const body = parts(keywords);
    const tag = tags[next++];
    if (!tag) throw new CannotEdit(`It lacks an \`${keywords.at(-1)}\`.`);
    return [body, tag];
  }

  function choice(first: Tag): Choice {
    const branches: Branch[] = [];
    let tag = first;
    while (tag.keyword !== "endif") {
      const [body, following] = until("elif", "else", "endif");
      branches.push({ test: tag.keyword === "else" ? null : argumentOf(tag), tag, body });
      tag = following;
    }
    return { kind: "if", from: first.from, to: tag.to, branches };
  }

  function loop(first: Tag): Loop {
    const [, target = "", items = ""] = /^(.*?)\s+in\s+(.*)$/s.exec(argumentOf(first)) ?? [];
    const [body, middle] = until("else", "endfor");
    const [otherwise, last] = middle.keyword === "else" ? until("endfor") : [[], middle];
    return { kind: "for", from: first.from, to: last.to, target, items, body, otherwise };
  }

  function partsOf(tag: Tag): Part[] {
    if (tag.kind === "comment") return [];
    if (tag.kind === "output") return [{ kind: "output", from: tag.from, to: tag.to, expression: tag.content }];
    if (tag.keyword === "if") return [choice(tag)];
    if (tag.keyword === "for") return [loop(tag)];
    if (tag.keyword === "extends") throw new CannotEdit("It extends another template.");
    const [body, last] = tag.keyword === "raw" || hasBody(tag) ? until(`end${tag.keyword}`) : [[], tag];
    const span = { from: tag.from, to: last.to };
    if (tag.keyword === "raw") raw.push(span);
    else if (DEFINES.test(tag.keyword)) definitions.push(span);
    else return [{ kind: "output", ...span, expression: null }];
    return tag.keyword === "raw" ? body : [];
  }

  function parts(ends: readonly string[]): Part[] {
    const body: Part[] = [];
    for (;;) {
      const tag = tags[next];
      body.push(textBetween(source, tags[next - 1], tag, trimming));
      if (!tag || ends.includes(tag.keyword)) return body;
      next++;
      body.push(...partsOf(tag));
    }
  }

  return { source, body: parts([]), definitions, raw, ...trimming };
}

/** At every depth. */
export const allParts = (body: readonly Part[]): Part[] =>
  body.flatMap((part) => {
    if (part.kind === "for") return [part, ...allParts(part.body), ...allParts(part.otherwise)];
    return part.kind === "if" ? [part, ...part.branches.flatMap((branch) => allParts(branch.body))] : [part];
  });

export const spanOf = (body: readonly Part[]): Span => ({ from: body[0]?.from ?? 0, to: body.at(-1)?.to ?? 0 });
