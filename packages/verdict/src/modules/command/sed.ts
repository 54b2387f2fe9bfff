// The one kind of sed script that can be said exactly in Python: a substitution in plain words.
import { variableMark } from "./module-call.ts";

/** A character, an escaped sign, or a class that cannot take a line break. */
const atom = /\\[./*^$[\]]|\[[\w #;=-]+\]|[^\\[\n]/y;
/** What a basic expression takes literally, and Python would not. */
const specialInExtended = /^[+?(){}|]$/;

/** Null for groups, alternatives and counts, where sed takes the longest match and Python the first. */
function inPython(pattern: string, isExtended: boolean): { regexp: string; canBeEmpty: boolean } | null {
  const atoms: string[] = [];
  for (atom.lastIndex = 0; atom.lastIndex < pattern.length; ) {
    const [found] = atom.exec(pattern) ?? [];
    if (found === undefined) return null;
    atoms.push(found);
  }
  const repeats = (each = "") => each === "*" || (isExtended && /^[+?]$/.test(each));
  const isAnchor = (each: string | undefined, at: number) =>
    (each === "^" && at === 0) || (each === "$" && at === atoms.length - 1);
  const translated = atoms.map((each, at) => {
    if (repeats(each)) return at === 0 || isAnchor(atoms[at - 1], at - 1) || repeats(atoms[at - 1]) ? null : each;
    if (isAnchor(each, at) || !(specialInExtended.test(each) || /^[$^]$/.test(each))) return each;
    return isExtended ? null : `\\${each}`;
  });
  const isNeeded = (each: string, at: number) =>
    !isAnchor(each, at) && !repeats(each) && (!repeats(atoms[at + 1]) || atoms[at + 1] === "+");
  return translated.includes(null) ? null : { regexp: translated.join(""), canBeEmpty: !atoms.some(isNeeded) };
}

/** Null unless replacing every match in the file does what the script does line by line. */
export function substitutionOf(script: string, isExtended: boolean): { regexp: string; replace: string } | null {
  const [verb, sign = ""] = script;
  if (verb !== "s" || !/[/|#,@]/.test(sign)) return null;
  const [pattern = "", given, flags = "-", ...more] = script.slice(2).split(new RegExp(String.raw`(?<!\\)[${sign}]`));
  if (given === undefined || more.length > 0 || !/^g?$/.test(flags) || pattern.includes(variableMark)) return null;
  const python = inPython(pattern, isExtended);
  const replace = given.replaceAll("\\/", "/");
  // Python finds an empty match in more places, such as behind the file's last line.
  if (!python || python.canBeEmpty || /[\\&\n]/.test(replace)) return null;
  const { regexp } = python;
  const matchesOncePerLine = /^\^|(?<!\\)(\$|\.\*)$/.test(regexp);
  if (flags === "g" || matchesOncePerLine) return { regexp, replace };
  return { regexp: `^(.*?)${regexp}`, replace: `\\g<1>${replace}` };
}
