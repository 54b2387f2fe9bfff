import type { Site } from "./site.ts";

/** The lines that may read what this task registers. A file with a result of its own by that name reads that one. */
export function readersOfResult(site: Site): string[] {
  const { task } = site;
  const name = String(task.keyword("register")?.value ?? "");
  if (!/^\w+$/.test(name)) return [];
  const registersIt = new RegExp(`register:\\s*["']?${name}\\b`, "g");
  const namesIt = new RegExp(`(?<![\\w/-])${name}(?![\\w/-])`);
  const isProse = /^\s*(#|-\s*name:[^{]*$)/;
  return site
    .filesMentioning(name)
    .filter(({ file, value }) => file === task.file || !value.match(registersIt))
    .flatMap(({ value }) => value.replace(registersIt, "").split("\n"))
    .filter((line) => namesIt.test(line) && !isProse.test(line));
}
