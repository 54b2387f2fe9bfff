const longestPattern = 1000;

/**
 * Whether a replacement gives back all that its pattern matched, and more, so that the pattern matches again. Read off
 * the two texts: running a stranger's pattern could take for ever.
 */
export function keepsItsMatch(pattern: string, replacement: string): boolean {
  if (pattern.length > longestPattern || /\(\?<?!|\[\^/.test(pattern.replace(/\[\^\\?["'\n]\]/g, ""))) return false;
  const bare = pattern.replace(/^\(\?[a-z]+\)/, "").replace(/\\s[*+]| [*?]|\\b/g, "");
  const group = /(?<!\\)\((?:\\.|[^()\\])*\)/g;
  const references = new Set(replacement.match(/\\(?:\d|g<\w+>)/g));
  const whole = references.has("\\g<0>");
  if (!whole && references.size < (bare.match(group)?.length ?? 0)) return false;
  const outside = whole ? [] : bare.replace(/^\^|(?<!\\)\$$/g, "").split(group);
  if (outside.some((text) => /\\\w|[*+?[{|]/.test(text.replace(/\\\W/g, "")))) return false;
  const literals = outside.map((text) => text.replace(/\\(?=\W)/g, ""));
  let rest = replacement.replace(/\\(?:\d|g<\w+>)/g, "");
  for (const text of literals) {
    if (!rest.includes(text)) return false;
    rest = rest.replace(text, "");
  }
  // At an anchor, only a wildcard leaves room for what was added: commenting a line out settles.
  const [first = "", last = ""] = [literals[0], literals.at(-1)];
  const held = (anchored: RegExp, literal: string, edge: boolean, reference: RegExp) =>
    !anchored.test(bare) || bare.length === 1 || (literal ? edge : reference.test(replacement));
  return (
    rest !== "" &&
    held(/^\^(?!\(?\.[*+])/, first, replacement.startsWith(first), /^\\(\d|g<)/) &&
    held(/(?<!\.[*+]\)?|\\)\$$/, last, replacement.endsWith(last), /\\(\d|g<\w+>)$/)
  );
}
