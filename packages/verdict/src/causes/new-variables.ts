import type { Site, WrittenTask } from "./site.ts";

/** From its name, so that two fixes which need one task's result agree. */
export function variableFor({ name, module, line }: WrittenTask, ending = "result"): string {
  const words = (name ?? `${module} ${line}`)
    .replace(/\{\{.*?\}\}/g, "")
    .toLowerCase()
    .split(/[^a-z\d]+/);
  const telling = words.filter((word) => !/^(an?|the|to|in|of|for|)$/.test(word)).slice(0, 4);
  return [...(/^[a-z]/.test(telling[0] ?? "") ? [] : ["task", line]), ...telling, ending].join("_");
}

export const isUnused = (site: Site, variable: string) => site.filesMentioning(variable).length === 0;
