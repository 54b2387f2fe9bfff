import { objectOf, type Run } from "@driftsift/ansible";
import type { HostResult, ObservedRun } from "./run.ts";
import { Scratch } from "./scratch.ts";

/** What holds for a run as a whole, beside its mode. */
export interface Recording {
  /** It ran with `--diff`. Null where no result would have shown that. */
  readonly withDiff: boolean | null;
  /** The names of its extra variables. Null without the plugin. */
  readonly extraVars: readonly string[] | null;
  readonly scratch: Scratch;
  /** The folder of the playbook, which differs from job to job. */
  readonly checkout: string | null;
}

/** Modules for files show their lines only when asked to. */
function showsDiff(results: readonly HostResult[]): boolean | null {
  let missed = false;
  for (const { task, units } of results) {
    const { kind } = task.module;
    if (kind !== "whole-file" && kind !== "lines") continue;
    if (units.some(({ diffs }) => diffs.texts.length > 0)) return true;
    missed ||= units.some(
      ({ status, data }) =>
        status === "changed" &&
        Array.isArray(data.diff) &&
        (data.diff.length === 0 || objectOf(data.diff[0]).after === ""),
    );
  }
  return missed ? false : null;
}

export const recordingOf = (run: Run, { results, checkout }: ObservedRun): Recording => ({
  withDiff: run.hints.diff ?? showsDiff(results),
  extraVars: run.hints.extraVars ?? null,
  checkout,
  scratch: new Scratch(results),
});
