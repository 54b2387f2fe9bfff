import type { Cell, Comparison, TaskOnHosts, TaskRef } from "@driftsift/contract";
import type { RunRow } from "@driftsift/store";
import { byHostName, entriesOf, type Outcome, resultAt, statusOf, verdictOf } from "@driftsift/verdict";
import { rankOf } from "../judging/tallies.ts";

const hostsShown = 50;
/** Below either of these, a difference in time is the network's mood. */
const slowerByMs = 1000;
const slowerByFactor = 1.5;

/** A host's worst result of a task, and how many it has of that kind. */
type Seen = {
  readonly cell: Cell;
  readonly position: number;
  readonly run: string;
  results: number;
  evidence: string[];
};
type Side = Map<string, { task: Outcome["tasks"][number]; hosts: Map<string, Seen> }>;

const lists = [
  "newlyChanged",
  "changedInBoth",
  "nowQuiet",
  "nowSilenced",
  "newlyFailing",
  "newlyUnreachable",
  "noLongerFailing",
  "handlersStopped",
  "notObserved",
] as const;
type List = (typeof lists)[number];
const emptyLists = <Entry>() => Object.fromEntries(lists.map((list) => [list, [] as Entry[]])) as Record<List, Entry[]>;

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
  const fingerprints = new Map(entriesOf(outcome).map(({ position, group }) => [position, group.fingerprint]));
  for (let position = 0; position < outcome.cells.length; position++) {
    const { task, host, cell } = resultAt(outcome, position);
    const hosts = side.get(keys.get(task) ?? "")?.hosts;
    if (rankOf(cell) < rankOf(hosts?.get(host)?.cell ?? "not-observed"))
      hosts?.set(host, { cell, position, run: run.publicId, results: 0, evidence: [] });
    const seen = hosts?.get(host);
    if (seen?.cell !== cell) continue;
    seen.results += 1;
    if (cell === "drift") seen.evidence.push(fingerprints.get(position) ?? "");
  }
  return side;
}

/** Drift on a task that is noisy, or that had other drift, is no more of the same. */
function isNews(now: Seen, before: Seen): boolean {
  if (now.cell === "drift") return now.evidence.some((each) => !before.evidence.includes(each));
  return before.cell === "noise" && (now.cell === "undecided" || now.cell === "intended");
}

function listFor(now: Seen | undefined, before: Seen | undefined, isHandler: boolean): [List, Seen] | null {
  const [is, was] = [now, before].map((seen) => statusOf(seen?.cell ?? "not-observed"));
  if (now && is === "failed") return was === is ? null : ["newlyFailing", now];
  if (now && is === "unreachable") return was === is ? null : ["newlyUnreachable", now];
  if (now && is === "changed")
    return [before && was === "changed" && !isNews(now, before) ? "changedInBoth" : "newlyChanged", now];
  if (!before || was === "skipped") return null;
  if (was === "failed" || was === "unreachable")
    return is === "ok" ? ["noLongerFailing", before] : ["notObserved", before];
  if (now?.cell === "silenced") return was === "changed" ? ["nowSilenced", now] : null;
  if (is === "ok") return was === "changed" ? ["nowQuiet", before] : null;
  return [isHandler && !now ? "handlersStopped" : "notObserved", before];
}

/** One for each verdict, so that drift on one host is not claimed for the hosts where the task is only noisy. */
function byVerdict(task: TaskRef, hosts: readonly (readonly [string, Seen])[]) {
  const entries = new Map<TaskOnHosts["verdict"], Omit<TaskOnHosts, "hostCount">>();
  for (const [host, { cell, run, position, results }] of hosts) {
    const verdict = verdictOf(cell);
    const entry = entries.get(verdict) ?? { task, verdict, run, position, hosts: [], results: 0 };
    entries.set(verdict, entry);
    entry.hosts.push(host);
    entry.results += results;
  }
  return [...entries.values()];
}

export function compare(
  [run, outcome]: readonly [RunRow, Outcome],
  [other, otherOutcome]: readonly [RunRow, Outcome],
  allHosts = false,
): Omit<Comparison, "run" | "other"> {
  const hostList = (hosts: readonly string[]) => ({
    hostCount: hosts.length,
    hosts: hosts.toSorted(byHostName).slice(0, allHosts ? undefined : hostsShown),
  });
  const sameStream = run.streamId === other.streamId;
  const [now, before] = [sideOf(run, outcome, sameStream), sideOf(other, otherOutcome, sameStream)];
  const [hostsNow, hostsBefore] = [new Set(outcome.hosts), new Set(otherOutcome.hosts)];
  // A task that tags left out is still in the playbook, as is a handler that nothing notified.
  const onlyIn = (side: Side, rest: Side, { absent }: Outcome) =>
    [...side].flatMap(([key, { task }]) => (rest.has(key) || (absent?.includes(task.id) && !task.handler) ? [] : task));
  const tasksGone = onlyIn(before, now, outcome).filter(({ handler }) => !handler);
  const differences = emptyLists<TaskOnHosts>();
  const slower: Comparison["slower"] = [];

  for (const [key, { task }] of new Map([...now, ...[...before].filter(([key]) => !now.has(key))])) {
    if (tasksGone.includes(task)) continue;
    const [own, earlier] = [now.get(key), before.get(key)];
    const isHandler = Boolean(task.handler ?? earlier?.task.handler);
    const sorted = emptyLists<[string, Seen]>();
    for (const host of new Set([...(own?.hosts.keys() ?? []), ...(earlier?.hosts.keys() ?? [])])) {
      const place = hostsNow.has(host) ? listFor(own?.hosts.get(host), earlier?.hosts.get(host), isHandler) : null;
      if (place) sorted[place[0]].push([host, place[1]]);
    }
    for (const list of lists)
      differences[list].push(...byVerdict(task, sorted[list]).map((entry) => ({ ...entry, ...hostList(entry.hosts) })));
    const otherDurationMs = earlier?.task.durationMs ?? Number.POSITIVE_INFINITY;
    if (task.durationMs >= Math.max(otherDurationMs + slowerByMs, otherDurationMs * slowerByFactor)) {
      slower.push({ task, durationMs: task.durationMs, otherDurationMs });
    }
  }
  for (const list of [differences.newlyChanged, differences.changedInBoth])
    list.sort((a, b) => rankOf(a.verdict ?? "ok") - rankOf(b.verdict ?? "ok"));

  return {
    ...differences,
    tasksAdded: onlyIn(now, before, otherOutcome),
    tasksGone,
    hostsAdded: hostList(outcome.hosts.filter((host) => !hostsBefore.has(host))),
    hostsGone: hostList(otherOutcome.hosts.filter((host) => !hostsNow.has(host))),
    slower: slower.sort((a, b) => b.durationMs - b.otherDurationMs - (a.durationMs - a.otherDurationMs)),
  };
}
