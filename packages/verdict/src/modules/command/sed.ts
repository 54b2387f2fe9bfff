// The one kind of sed script that means the same to Python: a substitution in plain words.

/** What a basic expression takes literally, and Python would not. */
const literalInBasic = /[+?(){}|]/g;
/** Letters, `.`, `*`, anchors, classes that cannot take a line break, and escaped signs. */
const portable = /^(?:[^\\[\n]|\\[./*^$[\]]|\[[\w #;=-]+\])+$/;

/** Null unless replacing every match in the file does what the script does line by line. */
export function substitutionOf(script: string, isExtended: boolean): { regexp: string; replace: string } | null {
  const [verb, sign = ""] = script;
  if (verb !== "s" || !/[/|#,@]/.test(sign)) return null;
  const [pattern = "", replace, flags, ...more] = script.slice(2).split(new RegExp(String.raw`(?<!\\)[${sign}]`));
  if (replace === undefined || more.length > 0 || !/^g?$/.test(flags ?? "-") || !portable.test(pattern)) return null;
  // Without `g`, only a pattern that is anchored and has no alternatives matches once on a line.
  if (flags === "" && (!pattern.startsWith("^") || (isExtended && pattern.includes("|")))) return null;
  const plain = replace.replaceAll("\\/", "/");
  if (/[\\&\n]/.test(plain)) return null;
  return { regexp: isExtended ? pattern : pattern.replace(literalInBasic, "\\$&"), replace: plain };
}
