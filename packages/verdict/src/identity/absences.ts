import type { Run } from "@driftsift/ansible";
import type { ReadOnly, StreamMemory, TaskMemory } from "../memory/shapes.ts";
import type { HostResult } from "../observe/run.ts";
import { stoppedAlongside, stoppedHosts } from "../observe/stopped.ts";
import { digestOf } from "../text/hash.ts";

type Known = ReadOnly<TaskMemory>;

/** Without the plugin, tags may be why a task is missing, and are unlikely to be so this often in a row. */
const runsBeforeRemoved = 3;
/** An edit seldom takes out more than this share of a playbook, and tags mostly do. */
const largestEdit = 0.25;
const mostTasksPlaced = 500;
/** A task that no run has had for longer is no longer expected: the team always skips it, or a large edit took it out. */
export const runsExpected = 20;

/** What to make of the tasks that a run went without. */
export interface Absences {
  /** They could have run: a host that had them before got through their play. */
  readonly absent: ReadonlySet<Known>;
  readonly removed: ReadonlySet<Known>;
  /** Tags, as far as can be told, kept them from running. */
  readonly leftOut: readonly Known[];
  /** Nothing suggests that tags left tasks out of this run. */
  readonly whole: boolean;
  /** Nor has any task that is known to be no handler just gone missing, for whatever reason. */
  readonly intact: boolean;
  /** For each play's name, the hosts that got through it. */
  readonly finishers: ReadonlyMap<string, ReadonlySet<string>>;
}

/** Memory keeps no more of a play's name. */
const playKey = (name: string) => name.slice(0, 99);

function finishersOf(results: readonly HostResult[], run: Run): Map<string, Set<string>> {
  const finishers = new Map<string, Set<string>>();
  const stopped = new Set<string>();
  for (const { host, status, play } of results) {
    const name = playKey(play.name);
    finishers.set(name, (finishers.get(name) ?? new Set<string>()).add(host));
    if (status === "failed" || status === "unreachable") stopped.add(host);
    else stopped.delete(host);
  }
  for (const host of stoppedAlongside(results, stoppedHosts(run, results))) stopped.add(host);
  for (const hosts of finishers.values())
    for (const host of hosts) if (stopped.has(host) || !run.complete) hosts.delete(host);
  return finishers;
}

export const finishersFor = ({ finishers }: Pick<Absences, "finishers">, task: Known) =>
  finishers.get(playKey(task.play));

/** Equal for runs with the same `--tags` and `--skip-tags`. Undefined for one that is not known to have any. */
export function selectionOf({ hints }: Run): string | undefined {
  const [only, skipped] = [hints.tags?.filter((tag) => tag !== "all") ?? [], hints.skipTags ?? []];
  if (only.length + skipped.length === 0) return undefined;
  return digestOf(JSON.stringify([only.toSorted(), skipped.toSorted()]));
}

/** Tells tasks that left the playbook from those that tags, a limit or a failure kept from running. */
export function absencesIn(
  run: Run,
  results: readonly HostResult[],
  stream: ReadOnly<StreamMemory>,
  formerLines: ReadonlyMap<Known, number>,
  commit: string | null,
): Absences {
  const finishers = finishersOf(results, run);
  const present = stream.tasks.filter((task) => task.last === stream.runs);
  const absent = stream.tasks.filter(
    (task) => task.last < stream.runs && !task.removed && finishersFor({ finishers }, task)?.has(task.witness),
  );
  const byFile = new Map<string | null, Known[]>();
  for (const task of present) byFile.get(task.file)?.push(task) ?? byFile.set(task.file, [task]);
  const edited = (task: Known) => commit === null || commit !== task.commit;
  const selection = selectionOf(run);
  const tagged = selection !== undefined;
  const displaced = new Set(
    absent
      // A task that these tags may pass over can just as well have moved, and left its line to another.
      .filter((task) => !tagged || task.selection === selection)
      .slice(0, mostTasksPlaced)
      .filter((task) => edited(task) && isDisplaced(task, byFile.get(task.file) ?? [], formerLines)),
  );

  const regular = absent.filter((task) => task.ok && !task.handler && !task.optional && !displaced.has(task));
  const tagsAreKnown = run.format === "plugin";
  const looksLikeAnEdit = regular.every(edited) && regular.length <= present.length * largestEdit;
  const whole = !tagged && (tagsAreKnown || looksLikeAnEdit);
  const intact = whole && regular.every(({ missed }) => missed > 0);

  const runsNeeded = tagsAreKnown && commit ? 1 : runsBeforeRemoved;
  const staysAway = (task: Known) =>
    whole && edited(task) && !task.handler && !task.intermittent && task.missed + 1 >= runsNeeded;
  const removed = new Set(absent.filter((task) => displaced.has(task) || staysAway(task)));
  // Where no run of this commit has had a task, a large edit is the likelier reason once it stays away.
  const mayBeGone = (task: Known) => !tagged && commit !== null && edited(task);
  const isExpected = (task: Known) => stream.runs - task.last <= (mayBeGone(task) ? runsBeforeRemoved : runsExpected);
  const leftOut = whole ? [] : regular.filter(isExpected);
  return { absent: new Set(absent), removed, leftOut, whole, intact, finishers };
}

/** Its neighbours have closed the gap where it stood. */
function isDisplaced(task: Known, present: readonly Known[], formerLines: ReadonlyMap<Known, number>) {
  if (!task.file || task.missed > 0) return false;
  let above: { was: number; is: number } | undefined;
  let below: typeof above;
  for (const other of present) {
    const was = formerLines.get(other);
    if (was === undefined) continue;
    if (was < task.line && was > (above?.was ?? 0)) above = { was, is: other.line };
    if (was > task.line && was < (below?.was ?? Number.POSITIVE_INFINITY)) below = { was, is: other.line };
  }
  const place = task.line + (above ? above.is - above.was : 0);
  return below?.is === place || (above !== undefined && present.some(({ line }) => line === place));
}
