import type { Cell, Comparison, TaskOnHosts, TaskRef } from "@driftsift/contract";
import type { RunRow } from "@driftsift/store";
import { type Outcome, resultAt, statusOf, verdictOf } from "@driftsift/verdict";
import { rankOf } from "../judging/tallies.ts";

const hostsShown = 50;
/** Below either of these, a difference in time is the network's mood. */
const slowerByMs = 1000;
const slowerByFactor = 1.5;

type Seen = { readonly cell: Cell; readonly position: number; readonly run: string };
type Side = Map<string, { task: Outcome["tasks"][number]; hosts: Map<string, Seen> }>;
type List = "newlyChanged" | "changedInBoth" | "nowQuiet" | "newlyFailing" | "notObserved";

/** Within a stream a task has its id. Across streams only its place and name can match. */
function sideOf(run: RunRow, outcome: Outcome, sameStream: boolean): Side {
  const side: Side = new Map();
  const twins = new Map<string, number>();
  const keys = new Map(
    outcome.tasks.map((task) => {
      const likeness = `${task.module} ${task.name}`;
      twins.set(likeness, (twins.get(likeness) ?? 0) + 1);
      const key = sameStream ? task.id : `${twins.get(likeness)} ${likeness}`;
      side.set(key, { task, hosts: new Map() });
      return [task, key];
    }),
  );
  for (let position = 0; position < outcome.cells.length; position++) {
    const { task, host, cell } = resultAt(outcome, position);
    const hosts = side.get(keys.get(task) ?? "")?.hosts;
    if (rankOf(cell) < rankOf(hosts?.get(host)?.cell ?? "not-observed"))
      hosts?.set(host, { cell, position, run: run.publicId });
  }
  return side;
}

function listFor(now: Seen | undefined, before: Seen | undefined): [List, Seen] | null {
  const [is, was] = [now, before].map((seen) => statusOf(seen?.cell ?? "not-observed"));
  if (now && (is === "failed" || is === "unreachable")) return was === is ? null : ["newlyFailing", now];
  if (now && is === "changed") return [was === "changed" ? "changedInBoth" : "newlyChanged", now];
  if (before && is === "ok") return was === "changed" ? ["nowQuiet", before] : null;
  return before && (was === "ok" || was === "changed") ? ["notObserved", before] : null;
}

const hostList = (hosts: readonly string[]) => ({ hostCount: hosts.length, hosts: hosts.slice(0, hostsShown) });

/** One for each verdict, so that drift on one host is not claimed for the hosts where the task is only noisy. */
function entriesOf(task: TaskRef, hosts: readonly (readonly [string, Seen])[]): TaskOnHosts[] {
  const byVerdict = new Map<TaskOnHosts["verdict"], { seen: Seen; names: string[] }>();
  for (const [host, seen] of hosts) {
    const verdict = verdictOf(seen.cell);
    const entry = byVerdict.get(verdict) ?? { seen, names: [] };
    byVerdict.set(verdict, entry);
    entry.names.push(host);
  }
  return [...byVerdict].map(([verdict, { seen, names }]) => ({
    task,
    ...hostList(names),
    verdict,
    run: seen.run,
    position: seen.position,
  }));
}

export function compare(
  run: RunRow,
  outcome: Outcome,
  other: RunRow,
  otherOutcome: Outcome,
): Omit<Comparison, "run" | "other"> {
  const now = sideOf(run, outcome, run.streamId === other.streamId);
  const before = sideOf(other, otherOutcome, run.streamId === other.streamId);
  const [hostsNow, hostsBefore] = [new Set(outcome.hosts), new Set(otherOutcome.hosts)];
  const lists: Record<List, TaskOnHosts[]> = {
    newlyChanged: [],
    changedInBoth: [],
    nowQuiet: [],
    newlyFailing: [],
    notObserved: [],
  };
  const slower: Comparison["slower"] = [];

  for (const [key, { task, hosts }] of now) {
    const earlier = before.get(key);
    const sorted: Record<List, [string, Seen][]> = {
      newlyChanged: [],
      changedInBoth: [],
      nowQuiet: [],
      newlyFailing: [],
      notObserved: [],
    };
    for (const host of new Set([...hosts.keys(), ...(earlier?.hosts.keys() ?? [])])) {
      const place = hostsNow.has(host) ? listFor(hosts.get(host), earlier?.hosts.get(host)) : null;
      if (place) sorted[place[0]].push([host, place[1]]);
    }
    for (const list of Object.keys(lists) as List[]) lists[list].push(...entriesOf(task, sorted[list]));
    const otherDurationMs = earlier?.task.durationMs ?? Number.POSITIVE_INFINITY;
    if (task.durationMs >= Math.max(otherDurationMs + slowerByMs, otherDurationMs * slowerByFactor)) {
      slower.push({ task, durationMs: task.durationMs, otherDurationMs });
    }
  }
  for (const list of [lists.newlyChanged, lists.changedInBoth])
    list.sort((a, b) => rankOf(a.verdict ?? "ok") - rankOf(b.verdict ?? "ok"));

  const onlyIn = (side: Side, rest: Side) => [...side].filter(([key]) => !rest.has(key)).map(([, { task }]) => task);
  return {
    ...lists,
    tasksAdded: onlyIn(now, before),
    tasksGone: onlyIn(before, now),
    hostsAdded: hostList(outcome.hosts.filter((host) => !hostsBefore.has(host))),
    hostsGone: hostList(otherOutcome.hosts.filter((host) => !hostsNow.has(host))),
    slower: slower.sort((a, b) => b.durationMs - b.otherDurationMs - (a.durationMs - a.otherDurationMs)),
  };
}
