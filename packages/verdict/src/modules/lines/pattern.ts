import { type AST, RegExpParser, visitRegExpAST } from "@eslint-community/regexpp";

const longestPattern = 1000;
const reference = /\\(?:\d|g<\w+>)/g;

/** Python's syntax is JavaScript's, but for leading flags and the spelling of a named group. */
function parsed(pattern: string): AST.Pattern | null {
  try {
    return new RegExpParser().parsePattern(pattern.replace(/^\(\?[a-z]+\)/, "").replaceAll("(?P<", "(?<"));
  } catch {
    return null;
  }
}

/** A pattern that rules something out may well rule out what the edit added. One that stops at a quote does not. */
function rulesOut(pattern: AST.Pattern): boolean {
  let found = false;
  visitRegExpAST(pattern, {
    onAssertionEnter(node) {
      found ||= (node.kind === "lookahead" || node.kind === "lookbehind") && node.negate;
    },
    onCharacterClassEnter(node) {
      found ||= node.negate && !/^\[\^\\?["'\n]\]$/.test(node.raw);
    },
  });
  return found;
}

const isPadding = (node: AST.Element) =>
  node.raw === "\\b" || (node.type === "Quantifier" && /^(\\s| )$/.test(node.element.raw));
const isGroup = (node: AST.Element): boolean =>
  node.type === "CapturingGroup" || (node.type === "Quantifier" && isGroup(node.element));

/** The plain text before, between and after the groups. Null if anything else stands there. */
function literalsAround(elements: readonly AST.Element[]): string[] | null {
  const literals = [""];
  for (const node of elements) {
    if (isGroup(node)) literals.push("");
    else if (node.type === "Character") literals[literals.length - 1] += String.fromCodePoint(node.value);
    // Authors mean a dot by a dot.
    else if (node.raw === ".") literals[literals.length - 1] += ".";
    else return null;
  }
  return literals;
}

/**
 * Whether a replacement gives back all that its pattern matched, and more, so that the pattern matches again. Read off
 * the two texts: running a stranger's pattern could take for ever.
 */
export function keepsItsMatch(pattern: string, replacement: string): boolean {
  const tree = pattern.length <= longestPattern ? parsed(pattern) : null;
  const [only, another] = tree?.alternatives ?? [];
  if (!tree || !only || another || rulesOut(tree)) return false;
  const elements = only.elements.filter((node) => !isPadding(node));
  const body = elements.filter(({ raw }) => raw !== "^" && raw !== "$");

  const references = new Set(replacement.match(reference));
  const givesAllBack = references.has("\\g<0>");
  const literals = givesAllBack ? [] : literalsAround(body);
  if (!literals || references.size < literals.length - 1) return false;
  let addition = replacement.replace(reference, "");
  for (const text of literals) {
    if (!addition.includes(text)) return false;
    addition = addition.replace(text, "");
  }
  if (addition === "") return false;
  if (body.length === 0 && elements.length <= 1) return true;

  // At an anchor, only a wildcard leaves room for what was added: commenting a line out settles.
  const [first, last] = [literals[0], literals.at(-1)];
  const startsAlike = first ? replacement.startsWith(first) : /^\\(\d|g<)/.test(replacement);
  const endsAlike = last ? replacement.endsWith(last) : /\\(\d|g<\w+>)$/.test(replacement);
  const fitsStart = elements[0]?.raw !== "^" || startsAlike || /^\(?\.[*+]/.test(body[0]?.raw ?? "");
  const fitsEnd = elements.at(-1)?.raw !== "$" || endsAlike || /\.[*+]\)?$/.test(body.at(-1)?.raw ?? "");
  return fitsStart && fitsEnd;
}
