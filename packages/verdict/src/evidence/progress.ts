// How far a host has come in the run that is being judged: what a later task may be a follow-up of.
import type { ReadOnly, TaskMemory } from "../memory/shapes.ts";
import type { Verdict } from "../model.ts";
import type { HostResult, RunTask } from "../observe/run.ts";

export interface EarlierResult {
  readonly result: HostResult;
  readonly known: ReadOnly<TaskMemory>;
  /** Null unless it changed. */
  readonly verdict: Verdict | null;
}

/** An include that has been skipped before, and ran this time. Its condition is that of each task in it. */
export interface GuardedInclude {
  readonly result: HostResult;
  readonly known: ReadOnly<TaskMemory>;
  /** The host's result before it. */
  readonly previous: EarlierResult | undefined;
  /** The task that the host ran next. */
  first?: RunTask;
}

/** A task with a condition on another's result seldom stands further from it. */
const recentResults = 4;
const recentSearches = 8;

export class HostProgress {
  readonly changes: EarlierResult[] = [];
  /** The latest results that were not skipped, newest last. */
  readonly recent: EarlierResult[] = [];
  /** For each result that may be a follow-up, how many of the changes came before it. */
  readonly changesBefore = new Map<HostResult, number>();
  /** Its loops over what a search found. */
  readonly overFindings = new Set<HostResult>();
  hadUnusualChange = false;
  include: GuardedInclude | undefined;
  lastFailure: EarlierResult | undefined;
  /** The latest results of tasks that can find paths, newest last. */
  readonly searches: HostResult[] = [];

  add(earlier: EarlierResult): void {
    if (earlier.verdict) this.changes.push(earlier);
    const { result } = earlier;
    if (result.status === "failed") this.lastFailure = earlier;
    const { kind } = result.task.module;
    if ((kind === "probe" || kind === "commands") && this.searches.push(result) > recentSearches) this.searches.shift();
    this.hadUnusualChange ||= isUnusualChange(earlier);
    if (this.recent.push(earlier) > recentResults) this.recent.shift();
  }
}

/** A change that does not come on every run, and so can be why another task ran this time. */
export const isUnusualChange = ({ verdict, known }: EarlierResult) =>
  verdict !== null && (verdict !== "noise" || known.ok === 1);

export const mayFollow = ({ handler, optional, condition }: ReadOnly<TaskMemory>) =>
  Boolean(handler || optional) || condition === "change";
