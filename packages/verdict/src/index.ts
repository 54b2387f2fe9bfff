export { causePages } from "./causes/index.ts";
export { judgeRun } from "./judge-run.ts";
export { memoryKeys } from "./memory/shards.ts";
export * from "./model.ts";

/**
 * Raise it whenever a verdict changes, which has stored runs judged again. Task keys, fingerprints and the shards of
 * memory are stored formats: people's decisions hold the first two, and shards outlive the runs that retention prunes,
 * so a later engine must still read today's.
 */
export const engineVersion: number = 1;
