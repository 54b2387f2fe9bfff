import type { JsonObject } from "@driftsift/ansible";
import { moduleOf } from "../../modules/index.ts";
import type { Module } from "../../modules/module.ts";
import { isSameManager, packageArguments, setsPackageSources } from "../../modules/package/sources.ts";
import { isOn } from "../../modules/values.ts";
import { type Fix, needsPerson, type Remedy, type Site, unitsIn, type WrittenTask } from "../site.ts";

const followsNewSource = ({ earlier }: Site) =>
  earlier
    .flatMap(({ results }) => unitsIn(results))
    .some((unit) => unit.status !== "skipped" && setsPackageSources(unit.module, unit));

/** What makes the module refresh only a stale index. Null where that would be wrong, or would not end the noise. */
export function staleIndexArguments(site: Site, module: Module): JsonObject | null {
  const seconds = module.advice["cache-refresh"]?.arguments?.cache_valid_time;
  if (
    typeof seconds !== "number" ||
    Number(site.task.argument("cache_valid_time")?.value ?? 0) !== 0 ||
    followsNewSource(site)
  )
    return null;
  return (site.secondsBetweenRuns ?? 0) < seconds ? { cache_valid_time: seconds } : null;
}

export const staleIndexWarning =
  "A run after a longer pause still reports the refresh. To end that too, move it into the task that installs.";

const sameCircumstances = (one: WrittenTask, other: WrittenTask) =>
  ["when", "tags", "become", "delegate_to", "environment"].every((name) => {
    const [own, others] = [one, other].map((task) => JSON.stringify(task.inherited(name).map(({ value }) => value)));
    return own === others;
  });

/** The task that installs reports changed only for its packages. */
function intoNextTask(site: Site): Fix[] {
  const { task } = site;
  const next = site.later[0]?.source();
  const installs =
    next && isSameManager(moduleOf(next.module), moduleOf(task.module)) && next.argument(...packageArguments);
  if (!installs || next.file !== task.file || next.argument("cache_valid_time") || !sameCircumstances(task, next))
    return [];
  if (task.keyword("notify") || task.keyword("register")) return [];
  const refresh = {
    ...(!isOn(String(next.argument("update_cache")?.value)) && { update_cache: true }),
    ...(task.argument("cache_valid_time") && { cache_valid_time: task.argument("cache_valid_time")?.value }),
  };
  const summary = "Moves the refresh into the next task, which reports changed only for the packages that it installs.";
  return [{ summary, edits: () => [...task.remove(), ...next.setArguments(refresh)] }];
}

export function refreshWhenStale(site: Site): Remedy {
  const { task } = site;
  const args = staleIndexArguments(site, moduleOf(task.module));
  const whenStale: Fix = {
    summary: "Refreshes the index only once it is an hour old.",
    warning: staleIndexWarning,
    edits: () => task.setArguments(args ?? {}),
  };
  const fixes = [...(args ? [whenStale] : []), ...intoNextTask(site)];
  return fixes.length > 0
    ? { fixes }
    : needsPerson("Choose the task that installs from this index, give it `update_cache: true`, and delete this one.");
}
