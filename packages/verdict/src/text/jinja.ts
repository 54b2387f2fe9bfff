// Enough of Jinja's syntax to find a filter or a variable and its place in the text. Nothing is evaluated.

export interface Token {
  readonly kind: "name" | "string" | "number" | "sign";
  readonly text: string;
  readonly from: number;
  readonly to: number;
}

/** `{{ … }}` is an output, and `{% … %}` a statement. */
export interface Tag {
  readonly kind: "output" | "statement" | "comment";
  readonly from: number;
  readonly to: number;
  readonly tokens: readonly Token[];
}

const tokenPattern = /\s*(?:([A-Za-z_]\w*)|('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")|(\d+(?:\.\d+)?)|([=!<>]=|\S))/sy;
const tokenKinds = ["name", "string", "number", "sign"] as const;

function tagAt(text: string, from: number): Tag | null {
  const kind = text[from + 1] === "{" ? "output" : text[from + 1] === "%" ? "statement" : "comment";
  if (kind === "comment") {
    const end = text.indexOf("#}", from + 2);
    return end < 0 ? null : { kind, from, to: end + 2, tokens: [] };
  }
  const closing = kind === "output" ? /\s*-?\}\}/y : /\s*[-+]?%\}/y;
  const tokens: Token[] = [];
  let braces = 0;
  for (let at = from + (/[-+]/.test(text[from + 2] ?? "") ? 3 : 2); ; ) {
    closing.lastIndex = at;
    if (braces === 0 && closing.test(text)) return { kind, from, to: closing.lastIndex, tokens };
    tokenPattern.lastIndex = at;
    const [, ...groups] = tokenPattern.exec(text) ?? [];
    const index = groups.findIndex((group) => group !== undefined);
    const [found, tokenKind] = [groups[index], tokenKinds[index]];
    if (!found || !tokenKind) return null;
    at = tokenPattern.lastIndex;
    tokens.push({ kind: tokenKind, text: found, from: at - found.length, to: at });
    braces += found === "{" ? 1 : found === "}" ? -1 : 0;
  }
}

/** The tags of a template, up to the first that is never closed. What stands in a `raw` block is text. */
export function jinjaIn(text: string): Tag[] {
  const tags: Tag[] = [];
  const opening = /\{[{%#]/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const tag = tagAt(text, found.index);
    if (!tag) break;
    tags.push(tag);
    const isRaw = /^\{%[-+]?\s*raw\b/.test(text.slice(tag.from, tag.to));
    opening.lastIndex = tag.to + (isRaw ? text.slice(tag.to).search(/\{%[-+]?\s*endraw|$/) : 0);
  }
  return tags;
}

/** The text with each tag replaced. */
export function withTagsAs(text: string, replacement: (tag: Tag, index: number) => string): string {
  const tags = jinjaIn(text);
  const pieces = tags.map((tag, index) => text.slice(tags[index - 1]?.to ?? 0, tag.from) + replacement(tag, index));
  return pieces.join("") + text.slice(tags.at(-1)?.to ?? 0);
}

export const unquoted = (token: Token | undefined) => (token?.kind === "string" ? token.text.slice(1, -1) : undefined);

/** The index of the bracket that closes the one at `open`. */
export function closerOf(tokens: readonly Token[], open: number): number {
  let depth = 0;
  for (const [index, { text }] of tokens.entries()) {
    if (index >= open) depth += /^[([{]$/.test(text) ? 1 : /^[)\]}]$/.test(text) ? -1 : 0;
    if (index >= open && depth === 0) return index;
  }
  return tokens.length - 1;
}

/** The last token of the value that starts at `first`, with its keys, calls and filters. */
export function valueEnd(tokens: readonly Token[], first: number): number {
  let last = closerOf(tokens, first);
  for (let next = tokens[last + 1]?.text ?? ""; /^[.|([]$/.test(next); next = tokens[last + 1]?.text ?? "") {
    last = next === "." || next === "|" ? last + 2 : closerOf(tokens, last + 1);
  }
  return Math.min(last, tokens.length - 1);
}

export interface Filter {
  /** Without its collection. */
  readonly name: string;
  /** Indexes of its bar and of its last token. */
  readonly bar: number;
  readonly last: number;
  /** The tokens of each argument. Null where it has no brackets. */
  readonly args: readonly (readonly Token[])[] | null;
}

export function filtersIn({ tokens }: Tag): Filter[] {
  return tokens.flatMap(({ text }, bar) => {
    if (text !== "|") return [];
    let named = bar + 1;
    while (tokens[named + 1]?.text === ".") named += 2;
    const name = tokens[named]?.text ?? "";
    if (tokens[named + 1]?.text !== "(") return { name, bar, last: named, args: null };
    const last = closerOf(tokens, named + 1);
    const args: Token[][] = [[]];
    for (let at = named + 2; at < last; at = closerOf(tokens, at) + 1) {
      if (tokens[at]?.text === ",") args.push([]);
      else args.at(-1)?.push(...tokens.slice(at, closerOf(tokens, at) + 1));
    }
    return { name, bar, last, args: args.filter((each) => each.length > 0) };
  });
}

export interface Reference {
  readonly name: string;
  /** The fixed keys behind it: `["db", "port"]` for `app.db["port"]`. */
  readonly keys: readonly string[];
  readonly first: number;
}

const keywords = /^(if|else|elif|for|in|is|not|and|or|set|end\w+|include|import|from|as|with|true|false|none)$/i;

/** The variables and functions that a tag names. What `hostvars` gives counts as a variable. */
export function referencesIn({ tokens }: Tag): Reference[] {
  return tokens.flatMap(({ kind, text }, first) => {
    const isOther = /^([.|]|is)$/.test(tokens[first - 1]?.text ?? "") || tokens[first + 1]?.text === "=";
    if (kind !== "name" || isOther || keywords.test(text)) return [];
    const ofHost = text === "hostvars" && tokens[first + 1]?.text === "[";
    const path = ofHost ? [] : [text];
    for (let at = ofHost ? closerOf(tokens, first + 1) + 1 : first + 1; ; at += tokens[at]?.text === "." ? 2 : 3) {
      const inBrackets = tokens[at]?.text === "[" && tokens[at + 2]?.text === "]";
      const key = tokens[at]?.text === "." ? tokens[at + 1]?.text : inBrackets ? unquoted(tokens[at + 1]) : undefined;
      if (key === undefined) break;
      path.push(key);
    }
    const [name = text, ...keys] = path;
    return { name, keys, first };
  });
}

/** The plugin that a call such as `lookup('pipe', …)` names, without its collection, and its first term. */
export function lookupAt({ tokens }: Tag, { name, first }: Reference): { plugin: string; term?: string } | undefined {
  const plugin = /^(lookup|query|q)$/.test(name)
    ? unquoted(tokens[first + 2])
        ?.split(".")
        .at(-1)
    : undefined;
  return plugin ? { plugin, term: unquoted(tokens[first + 4]) } : undefined;
}
