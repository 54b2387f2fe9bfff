export { isPatchable, remedyFor } from "./causes/fixes.ts";
export { causeIds, causePages } from "./causes/index.ts";
export type { Edit, Fix, Neighbour, Remedy, Site, SourceText, Splice, Written, WrittenTask } from "./causes/site.ts";
export { differencesIn } from "./compare/differences.ts";
export { haveSameContents, type Placed, pairsOf } from "./compare/pairs.ts";
export { Requests, type ShownText, textsShownIn } from "./compare/requests.ts";
export { judgeRun } from "./judge-run.ts";
export { branchesIn, branchesKey, isFollowed, learntBranches } from "./memory/branches.ts";
export { hostKey, memoryKeys, streamKey } from "./memory/shards.ts";
export * from "./model.ts";
export { defaultSensitivity, isSensitive, type Sensitivity } from "./modules/sensitive.ts";
export { variablesIn } from "./observe/definition.ts";
export { installedCodeOf } from "./observe/installed-code.ts";
export { withRepositoryRoot } from "./observe/repository-root.ts";
export { checkoutOf } from "./observe/sources.ts";
export type * from "./plan/model.ts";
export { planRun } from "./plan-run.ts";
export { lessonsKey, type Taught, watchLessons, withoutStream } from "./remember/lessons.ts";
export { accountsIn, summaryOf, thingsOf } from "./report/accounts.ts";
export type { GroupKind } from "./report/decisions.ts";
export { commonEnding, endingsOf } from "./report/endings.ts";
export type { HostFact, KnownEvidence } from "./report/known-evidence.ts";
export { noiseReportIn, withCorrections } from "./report/noise.ts";
export * from "./report/outcome.ts";
export * from "./report/past.ts";
export { type RunReport, reportRun } from "./report/report-run.ts";
export { type FindingStep, type Step, stepsTo } from "./report/steps.ts";
export {
  type Engine1Evidence,
  factsIn,
  type ShownEvidence,
  type StoredEvidence,
  shownEvidence,
} from "./report/stored-evidence.ts";
export { trackInPlace } from "./report/track-late.ts";
export * from "./report/tracked.ts";
export type { News } from "./report/tracker.ts";
export * from "./report/views.ts";
export { reasonOf, rulePages } from "./rules/index.ts";
export { lineHash } from "./text/hash.ts";
export { jinjaIn, referencesIn } from "./text/jinja.ts";
export { hashesIn } from "./text/lines.ts";
export { couldRenderAs } from "./text/rendering.ts";
export { matches } from "./text/wildcard.ts";
export { byHostName, clip, code, counted, onSomeHosts, someOf } from "./text/wording.ts";

/**
 * Raise it whenever a verdict changes, which has stored runs judged again. Task keys, facts, grounds and the shards of
 * memory are stored formats: people's decisions hold the first two, and the rest outlive the runs that retention prunes,
 * so a later engine must still read today's.
 */
export const engineVersion: number = 3;
