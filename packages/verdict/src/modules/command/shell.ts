import { forEachChild, parse, type SyntaxNode } from "unbash";

/** One simple command, wherever it stands: in a pipeline, a list, a loop or a substitution. */
export interface Call {
  /** Without its folder, and without `sudo` or `env` before it. */
  readonly program: string;
  readonly path: string;
  readonly words: readonly string[];
}

export interface Script {
  readonly calls: readonly Call[];
  /** The files that it sends output to. */
  readonly outputs: readonly string[];
  /** False if it is too long, or is not a shell's language. */
  readonly understood: boolean;
}

const longestScript = 20_000;
const writingRedirect = /^(>|>>|>\||&>|&>>|<>)$/;
const noFile = /^\/dev\/(null|stdout|stderr)$/;

function callOf(all: readonly string[]): Call {
  const start = all.findIndex((word) => !/^(sudo|env|\w+=.*)$/s.test(word));
  const [path = "", ...words] = all.slice(Math.max(0, start));
  return { program: path.slice(path.lastIndexOf("/") + 1), path, words };
}

function read(source: string): Script {
  const calls: Call[] = [];
  const outputs: string[] = [];
  let understood = source.length <= longestScript;
  const visit = (node: SyntaxNode): void => {
    if (node.type === "Script" && node.errors?.length) understood = false;
    if (node.type === "Command" && node.name)
      calls.push(callOf([node.name, ...node.args].map((word) => (word.type === "Word" ? word.value : word.text))));
    if (
      node.type === "Redirect" &&
      node.target &&
      writingRedirect.test(node.operator) &&
      !noFile.test(node.target.value)
    )
      outputs.push(node.target.value);
    forEachChild(node, visit);
  };
  visit(parse(source.slice(0, longestScript)));
  return { calls, outputs, understood };
}

/** A task's hosts come one after another, and mostly run the same command. */
let latest = { source: "", script: read("") };

export function scriptOf(source: string): Script {
  if (source !== latest.source) latest = { source, script: read(source) };
  return latest.script;
}
