import { asksAboutChange } from "../observe/definition.ts";
import type { Site } from "./site.ts";

const isProse = /^\s*(#|-\s*name:[^{]*$)/;

/** The lines that may read what this task registers. Where another task registers the same name, they read that. */
export function readersOfResult(site: Site): string[] {
  const { task } = site;
  const name = String(task.keyword("register")?.value ?? "");
  if (!/^\w+$/.test(name)) return [];
  const registersIt = new RegExp(`register:\\s*["']?${name}\\b`);
  const namesIt = new RegExp(`(?<![\\w/-])${name}(?![\\w/-])`);
  const inOwnFile = (lines: readonly string[]) => {
    const [, next] = lines.flatMap((line, index) => (index + 1 >= task.line && registersIt.test(line) ? index : []));
    const sharesName = lines.filter((line) => registersIt.test(line)).length > 1;
    // That task's own condition still reads this result, and may stand below its `register`.
    const end = lines.findIndex((line, index) => next !== undefined && index > next && /^\s*- \S+:/.test(line));
    return sharesName ? lines.slice(task.line - 1, end < 0 ? undefined : end) : lines;
  };
  return site
    .filesMentioning(name)
    .flatMap(({ file, value }) => {
      if (file === task.file) return inOwnFile(value.split("\n"));
      return registersIt.test(value) ? [] : value.split("\n");
    })
    .filter((line) => namesIt.test(line.replace(registersIt, "")) && !isProse.test(line));
}

export const isChangeRead = (site: Site) =>
  readersOfResult(site).some((line) => asksAboutChange.test(line) || /['"]changed['"]/.test(line));

export const isChangeAwaited = (site: Site) => site.task.inherited("notify").length > 0 || isChangeRead(site);
