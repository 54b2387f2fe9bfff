import type { ReadOnly, TaskMemory } from "../memory/shapes.ts";
import { type HostResult, type RunTask, waitsForChange } from "../observe/run.ts";
import { type Unit, wouldHaveRun } from "../observe/unit.ts";
import type { JudgedResult } from "../rules/judged-result.ts";
import { withoutHost } from "../text/wording.ts";
import { onlyFollows, type TracedResult } from "./diffs.ts";
import { Entries } from "./entries.ts";
import type { Origin, PlanEntry, PlannedRestart } from "./model.ts";

const mostTellingFirst: readonly Origin[] = ["branch", "hand-edit", "waiting", "noise"];

/** Its condition let it through. `raw`, `script` and `no_log` do not say so, but give no other reason for the skip. */
export function isSkippedByCheck(unit: Unit, { definition }: RunTask): boolean {
  const { status, module, data } = unit;
  if (status !== "skipped" || module.kind !== "commands") return false;
  const hasOtherReason = data.censored ? definition?.when.length !== 0 : data.skip_reason || data.skipped_reason;
  return wouldHaveRun(unit) || !hasOtherReason;
}

/** A check skips a command, also where a change has set it off. */
export function isSkippedFollower({ task, units }: HostResult): boolean {
  return waitsForChange(task) && units.some((unit) => isSkippedByCheck(unit, task));
}

/** Every restart, handler and follow-up, with what sets it off. */
export function restartsIn(
  results: readonly HostResult[],
  known: ReadonlyMap<RunTask, ReadOnly<TaskMemory>>,
  judged: readonly JudgedResult[],
  traced: readonly TracedResult[],
  newlyNoisy: ReadonlySet<string>,
): PlannedRestart[] {
  const unitsOf = new Map(traced.map(({ result, units }) => [result, units]));
  const triggers = new Map(judged.map(({ result, trigger }) => [result, trigger?.result]));
  const originsByEntry = new Map<string, Origin[]>();
  const entries = new Entries<Omit<PlannedRestart, keyof PlanEntry>>();
  for (const result of results) {
    const { host, hints, task } = result;
    const units = unitsOf.get(result) ?? [];
    const taskKey = known.get(task)?.key ?? "";
    const follows = isSkippedFollower(result) || units.some(({ verdict }) => verdict === "follow-up");
    if (!follows && units.length === 0) continue;
    const named = task.definition?.afterChangeOf.flatMap(({ entries }) => entries.map(({ id }) => id)) ?? [];
    const setOffBy = [...(hints?.notifiedBy ?? []), ...named];
    const origins: Origin[] = follows
      ? (setOffBy.length ? setOffBy : [triggers.get(result)?.entry.id]).flatMap(
          (id) => originsByEntry.get(`${id} ${host}`) ?? [],
        )
      : newlyNoisy.has(taskKey)
        ? ["branch"]
        : units.flatMap((unit) => [...unit.origins]);
    originsByEntry.set(`${result.entry.id} ${host}`, origins);
    if (!follows && !units.some(onlyFollows)) continue;
    const because = mostTellingFirst.find((origin) => origins.includes(origin)) ?? null;
    const services =
      task.module.kind === "services" ? units.flatMap(({ judged }) => judged.change.unit.target ?? []) : [];
    const service = [...new Set(services.map(({ name }) => name))].join(", ") || null;
    entries.add(result, taskKey, `${because} ${withoutHost(service ?? "", host)}`, { service, because });
  }
  const rank = ({ because }: PlannedRestart) => mostTellingFirst.indexOf(because ?? "branch");
  return entries.list().sort((a, b) => rank(a) - rank(b));
}
