// How each host of a run stands against its playbook. It is read from memory, so that what an earlier check found holds
// through a run that left that task out.
import type { Run } from "@driftsift/ansible";
import { runsExpected } from "../identity/absences.ts";
import type { ReadOnly, StreamMemory, TaskMemory, UnitMemory } from "../memory/shapes.ts";
import type { HostInRun } from "../memory/shards.ts";
import type { AgainstGit, Unmatched } from "../model.ts";
import { moduleOf } from "../modules/index.ts";
import type { HostResult } from "../observe/run.ts";
import { stoppedAlongside, stoppedHosts } from "../observe/stopped.ts";
import type { Playbook } from "../remember/playbook.ts";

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

export function againstGit(
  stream: ReadOnly<StreamMemory>,
  hosts: ReadonlyMap<string, HostInRun>,
  run: Run,
  results: readonly HostResult[],
  { known, absences }: Pick<Playbook, "known" | "absences">,
): Map<string, AgainstGit> {
  const tasks = stream.tasks.filter(({ removed, handler }) => !removed && !handler);
  const stopped = stoppedHosts(run, results);
  const cutShort = stoppedAlongside(results, stopped);
  const hasTags = run.format === "plugin" && !absences.whole;
  const ran = new Map<string, Set<string | undefined>>();
  if (hasTags || cutShort.size > 0)
    for (const { host, task } of results) ran.set(host, (ran.get(host) ?? new Set()).add(known.get(task)?.key));
  const expected = tasks.filter(({ optional, last }) => !optional && stream.runs - last <= runsExpected);

  const wasSeenAtThisCommit = (host: HostInRun, { key }: ReadOnly<TaskMemory>) =>
    stream.commit !== null &&
    currentUnits(host, key).every(([, unit]) => host.memory.runs[lastLook(unit)]?.commit === stream.commit);
  function isPartlySeen(name: string, host: HostInRun): boolean {
    const own = ran.get(name);
    if (!own || !(hasTags || cutShort.has(name)))
      return !absences.leftOut.every((task) => wasSeenAtThisCommit(host, task));
    const plays = new Set(expected.flatMap(({ key, play }) => (own.has(key) ? play : [])));
    const missed = expected.filter(({ key }) => !own.has(key));
    const had = missed.filter(({ key }) => host.stream.tasks[key] || host.stream.skips[key]);
    if (had.length > 0) return !had.every((task) => wasSeenAtThisCommit(host, task));
    // It has never had a fuller run than this one.
    return missed.some(({ play, module }) => plays.has(play) && managesSomething(module));
  }
  function unseenOn(name: string, host: HostInRun): AgainstGit["unseen"] {
    if (stopped.has(name) || !run.complete) return stopped.get(name) ?? "incomplete";
    return isPartlySeen(name, host) ? (cutShort.has(name) ? "incomplete" : "left-out") : null;
  }
  return new Map(
    [...hosts].map(([name, host]) => [name, { unmatched: unmatchedOn(host, tasks), unseen: unseenOn(name, host) }]),
  );
}

const managesSomething = (module: string) => !["controller", "probe", "commands"].includes(moduleOf(module).kind);
