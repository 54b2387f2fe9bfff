export { causePages } from "./causes/index.ts";
export { judgeRun } from "./judge-run.ts";
export { memoryKeys } from "./memory/shards.ts";
export * from "./model.ts";

/** Raised whenever a verdict or the shape of memory changes, which has stored runs judged again. */
export const engineVersion: number = 1;
