import { type Command, parse, type SyntaxNode, type Word } from "unbash";

/** One command whose words mean what they say: no shell variable, wildcard or substitution. */
export interface PlainCall {
  readonly words: readonly string[];
  /** The file that `>` replaces with its output. */
  readonly output?: string;
}

const isLiteral = (word: Word) =>
  !/[$`]/.test(word.text.replace(/'[^']*'/g, "")) &&
  (word.parts ?? []).every(({ type }) => /^(Literal|SingleQuoted|DoubleQuoted)$/.test(type));

function plainCall({ name, prefix, args, redirects }: Command): PlainCall | null {
  const words = [name, ...args];
  const [redirect, ...more] = redirects;
  if (prefix.length > 0 || more.length > 0 || !words.every((word) => word?.type === "Word" && isLiteral(word)))
    return null;
  const values = words.map((word) => (word as Word).value);
  if (!redirect) return { words: values };
  const replaces = redirect.type === "Redirect" && redirect.operator === ">" && !redirect.descriptor;
  return replaces && redirect.target && isLiteral(redirect.target)
    ? { words: values, output: redirect.target.value }
    : null;
}

function callsIn(node: SyntaxNode): (PlainCall | null)[] {
  if (node.type === "Command") return [plainCall(node)];
  if (node.type === "Statement") return node.background ? [null] : callsIn(node.command);
  if (node.type === "AndOr" && node.operators.every((each) => each === "&&")) return node.commands.flatMap(callsIn);
  return node.type === "Script" && !node.errors?.length ? node.commands.flatMap(callsIn) : [null];
}

/** Null unless the script does nothing but run plain commands, one after another. */
export function plainCalls(script: string): PlainCall[] | null {
  const calls = callsIn(parse(script));
  if (!calls.every((call) => call !== null)) return null;
  return calls.filter(({ words }) => !/^set( -[euxo]+| pipefail)+$/.test(words.join(" ")));
}

const testOf = (negation: string) =>
  String.raw`(?:test|\[\[?) ${negation}-[efd] (?<path>"[^"$]+"|[^\s"'$;*?]+)(?: \]\]?)?`;
/** A script that does nothing where a path exists. The rest must be one command, or a group of them. */
const selfGuards = [
  new RegExp(String.raw`^${testOf("")} *\|\| *(?:(?!&&)[^;\n])+$`),
  new RegExp(String.raw`^${testOf("")} *\|\| *(?:\([^()]*\)|\{ [^{}]*\})$`),
  new RegExp(String.raw`^if ${testOf("! ")} *[;\n]\s*then\s(?:(?!\b(?:else|elif|fi)\b)[^])*\bfi$`),
];

/** The path whose existence keeps the whole script from doing anything. */
export function pathGuarding(script: string): string | undefined {
  const found = selfGuards.map((guard) => guard.exec(script.trim())?.groups?.path).find(Boolean);
  return found?.replace(/^"(.*)"$/, "$1");
}

/** `raw` is for hosts that may have no Python yet, and takes no `creates`. */
export const runsWithPython = (module: string) => /^(ansible\.(builtin|legacy)\.)?(command|shell)$/.test(module);

export const programOf = ({ words: [path = ""] }: PlainCall) => path.replace(/^(\/usr)?\/s?bin\//, "");

/** For `grep -q LINE FILE || echo LINE >> FILE`, which adds a line once. */
export function lineAddedOnce(script: string): { line: string; path: string; isWholeLine: boolean } | null {
  const [, look = "", add = ""] = /^([^|]+)\|\|([^|]+)$/.exec(script.trim()) ?? [];
  const [[grep], [echo]] = [plainCalls(look) ?? [], plainCalls(add.replace(/>>(?= *\S+\s*$)/, ">")) ?? []];
  if (!grep || !echo?.output || !add.includes(">>") || /[;&\n]/.test(script.trim().replace(/'[^']*'|"[^"]*"/g, "")))
    return null;
  const line = echo.words.slice(1).join(" ");
  const [pattern = "", path, ...more] = grep.words.slice(1).filter((word) => !/^-[qxFs]+$/.test(word));
  const looksForIt =
    programOf(grep) === "grep" && path === echo.output && more.length === 0 && pattern.replace(/^\^|\$$/g, "") === line;
  const isWholeLine = grep.words.some((word) => /^-\w*x/.test(word)) || pattern === `^${line}$`;
  return looksForIt && programOf(echo) === "echo" && !/^-|\\/.test(line)
    ? { line, path: echo.output, isWholeLine }
    : null;
}
