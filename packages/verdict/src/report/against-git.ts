// How each host of a run stands against its playbook. It is read from memory, so that what an earlier check found holds
// through a run that left that task out.
import { objectOf, type Run } from "@driftsift/ansible";
import type { ReadOnly, StreamMemory, TaskMemory, UnitMemory } from "../memory/shapes.ts";
import type { HostInRun } from "../memory/shards.ts";
import type { AgainstGit, Unmatched } from "../model.ts";
import type { HostResult } from "../observe/run.ts";

const lastLook = ({ sinceOk, matched }: ReadOnly<UnitMemory>) => Math.max(sinceOk?.run ?? 0, matched ?? 0);

/** The units that the task had when it last ran on the host. None if its condition has been false since. */
export function currentUnits(
  { stream }: ReadOnly<Pick<HostInRun, "stream">>,
  taskKey: string,
): [key: string, unit: ReadOnly<UnitMemory>][] {
  const units = Object.entries(stream.tasks[taskKey] ?? {});
  const latest = units.reduce((most, [, unit]) => Math.max(most, lastLook(unit)), 0);
  const skip = stream.skips[taskKey];
  // A check also skips what depends on a command, so it speaks only against what a check found.
  const inCheck = units.some(([, { sinceOk }]) => sinceOk?.pending === "yes") ? skip?.check : undefined;
  if (Math.max(skip?.apply ?? 0, skip?.idle ?? 0, inCheck ?? 0) > latest) return [];
  return units.filter(([, unit]) => lastLook(unit) === latest);
}

function unmatchedIn(unit: ReadOnly<UnitMemory>, { memory }: HostInRun): Omit<Unmatched, "taskKey">[] {
  const { sinceOk, override } = unit;
  const lastRun = memory.runs[lastLook(unit)];
  if (!lastRun) return [];
  if (sinceOk?.pending !== "yes") {
    const isJustApplied = override?.sameCommit && override.variables?.length && override.run.id === lastRun.id;
    return isJustApplied ? [{ kind: "override", since: override.run }] : [];
  }
  const { verdict, rule, waiting } = sinceOk;
  const found: Omit<Unmatched, "taskKey">[] = [];
  if (rule === "override" && override) found.push({ kind: "override", since: override.run });
  else if (verdict === "drift" || verdict === "undecided")
    found.push({ kind: verdict, since: { ...lastRun, at: sinceOk.since, commit: null } });
  if (waiting || verdict === "intended") found.push({ kind: "waiting", since: waiting ?? lastRun });
  return found;
}

const mayDiffer = ({ sinceOk, override }: ReadOnly<UnitMemory>) => sinceOk?.pending === "yes" || override !== undefined;

function unmatchedOn(host: HostInRun, tasks: readonly ReadOnly<TaskMemory>[]): Unmatched[] {
  return tasks.flatMap(({ key }) => {
    if (!Object.values(host.stream.tasks[key] ?? {}).some(mayDiffer)) return [];
    const all = currentUnits(host, key).flatMap(([, unit]) => unmatchedIn(unit, host));
    const oldestLast = all.sort((a, b) => b.since.at.localeCompare(a.since.at));
    return [...new Map(oldestLast.map((each) => [each.kind, { taskKey: key, ...each }])).values()];
  });
}

/** The hosts that did not get to the end. A failure that was ignored or rescued stops nothing. */
export function stoppedHosts(run: Run, results: readonly HostResult[]): Map<string, "unreachable" | "failed"> {
  const stopped = new Map<string, "unreachable" | "failed">();
  for (const { host, status, hints } of results) {
    if (status === "unreachable") stopped.set(host, status);
    if (status !== "failed" || hints?.ignoreErrors || stopped.has(host)) continue;
    if (objectOf(run.stats[host]).failures !== 0) stopped.set(host, status);
  }
  return stopped;
}

export function againstGit(
  stream: ReadOnly<StreamMemory>,
  hosts: ReadonlyMap<string, HostInRun>,
  run: Run,
  results: readonly HostResult[],
  leftOut: readonly ReadOnly<TaskMemory>[],
): Map<string, AgainstGit> {
  const tasks = stream.tasks.filter(({ removed, handler }) => !removed && !handler);
  const stopped = stoppedHosts(run, results);
  const wasSeenAtThisCommit = (host: HostInRun, { key }: ReadOnly<TaskMemory>) =>
    stream.commit !== null &&
    currentUnits(host, key).every(([, unit]) => host.memory.runs[lastLook(unit)]?.commit === stream.commit);
  function unseenOn(name: string, host: HostInRun): AgainstGit["unseen"] {
    const isPartial = !leftOut.every((task) => wasSeenAtThisCommit(host, task));
    return stopped.get(name) ?? (!run.complete ? "incomplete" : isPartial ? "left-out" : null);
  }
  return new Map(
    [...hosts].map(([name, host]) => [name, { unmatched: unmatchedOn(host, tasks), unseen: unseenOn(name, host) }]),
  );
}
