import type { HostResult, RunTask } from "../observe/run.ts";
import type { Unit } from "../observe/unit.ts";
import type { HostProgress } from "./progress.ts";

const found = new WeakMap<HostResult, { paths: ReadonlySet<string>; byAge: boolean }>();

function findingsOf(search: HostResult) {
  let findings = found.get(search);
  if (!findings) {
    const all = search.units.flatMap((unit) => unit.module.finds(unit) ?? []);
    findings = { paths: new Set(all.flatMap(({ paths }) => paths)), byAge: all.some(({ byAge }) => byAge) };
    found.set(search, findings);
  }
  return findings;
}

/** For a loop item whose target an earlier task on this host turned up: whether that task was looking for old files. */
export function searchBehind({ item, target }: Unit, progress: HostProgress): { byAge: boolean } | undefined {
  if (item === undefined || !target) return undefined;
  return progress.searches.map(findingsOf).findLast(({ paths }) => paths.has(target.name));
}

export const isFound = (unit: Unit, task: RunTask, progress: HostProgress) =>
  unit.item !== undefined && (task.definition?.loopsOverResult === true || searchBehind(unit, progress) !== undefined);
