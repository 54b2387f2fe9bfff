import type { Run } from "@driftsift/ansible";
import type { StreamMemory, TaskMemory } from "../memory/shapes.ts";
import type { RunTask, Step } from "./layout.ts";

const runsBeforeRemoved = 3;
const runsBeforeForgotten = { removed: 200, unseen: 2000 };

export interface Absences {
  readonly removed: string[];
  /** Nothing suggests that tags left tasks out of this run. */
  readonly whole: boolean;
  /** Nor has any task that is known to be no handler just gone missing, for whatever reason. */
  readonly intact: boolean;
  /** For each play's name, the hosts that got through it. */
  readonly finishers: ReadonlyMap<string, ReadonlySet<string>>;
}

function finishersOf(steps: readonly Step[], run: Run): Map<string, Set<string>> {
  const finishers = new Map<string, Set<string>>();
  const stopped = new Set<string>();
  for (const { result, play } of steps) {
    const name = play.name.slice(0, 99);
    finishers.set(name, (finishers.get(name) ?? new Set<string>()).add(result.host));
    if (result.status === "failed" || result.status === "unreachable") stopped.add(result.host);
    else stopped.delete(result.host);
  }
  for (const hosts of finishers.values())
    for (const host of hosts) if (stopped.has(host) || !run.complete) hosts.delete(host);
  return finishers;
}

export const finishersFor = (absences: Pick<Absences, "finishers">, task: TaskMemory) =>
  absences.finishers.get(task.play.slice(0, 99));

/** Tells tasks that left the playbook from those that tags, a limit or a failure kept from running. */
export function noteAbsences(
  run: Run,
  steps: readonly Step[],
  stream: StreamMemory,
  known: ReadonlyMap<RunTask, TaskMemory>,
  formerLines: ReadonlyMap<TaskMemory, number>,
  commit: string | null,
): Absences {
  const finishers = finishersOf(steps, run);
  const absent = stream.tasks.filter(
    (task) => task.last < stream.runs && !task.removed && finishersFor({ finishers }, task)?.has(task.witness),
  );
  const byFile = new Map<string | null, TaskMemory[]>();
  for (const task of known.values()) byFile.get(task.file)?.push(task) ?? byFile.set(task.file, [task]);
  const edited = (task: TaskMemory) => commit === null || commit !== task.commit;
  const displaced = new Set(
    absent.slice(0, 500).filter((task) => edited(task) && isDisplaced(task, byFile.get(task.file) ?? [], formerLines)),
  );
  const regular = absent.filter((task) => task.ok && !task.handler && !task.optional && !displaced.has(task));
  const tagged = run.hints.tags?.some((tag) => tag !== "all") || Boolean(run.hints.skipTags?.length);
  const told = run.format === "plugin";
  const whole = !tagged && (told || regular.every((task) => edited(task) && regular.length * 4 <= known.size));

  const intact = whole && regular.every(({ missed }) => missed > 0);

  const removed: string[] = [];
  for (const task of absent) {
    if (whole) task.missed++;
    const expected = whole && edited(task) && !task.handler && !task.intermittent;
    if (displaced.has(task) || (expected && task.missed >= (told && commit ? 1 : runsBeforeRemoved))) {
      task.removed = 1;
      removed.push(task.key);
    }
  }
  stream.tasks = stream.tasks.filter(
    (task) => stream.runs - task.last < runsBeforeForgotten[task.removed ? "removed" : "unseen"],
  );
  return { removed, whole, intact, finishers };
}

/** Its neighbours have closed the gap where it stood. */
function isDisplaced(task: TaskMemory, present: readonly TaskMemory[], formerLines: ReadonlyMap<TaskMemory, number>) {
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
