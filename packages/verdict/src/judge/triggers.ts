import { type Absences, finishersFor } from "../identity/absence.ts";
import type { RunTask, Step } from "../identity/layout.ts";
import type { StreamMemory, TaskMemory } from "../memory/shapes.ts";
import { isOccasion, mayFollow, mostSuspects, type Trail } from "./follow-up.ts";

const mostRemembered = 30;
const mostHostsAsked = 25;

const hostSets = new WeakMap<RunTask, ReadonlySet<string>>();

function hostsThatRan(task: RunTask): ReadonlySet<string> {
  const hosts =
    hostSets.get(task) ??
    new Set(
      task.steps.flatMap(({ result }) => (result.status === "skipped" && result.data.skip_reason ? [] : result.host)),
    );
  hostSets.set(task, hosts);
  return hosts;
}

/** Whether a task changed only on hosts where `follower` then ran. */
export function couldTrigger(follower: RunTask): (task: RunTask) => boolean {
  const answers = new Map<RunTask, boolean>();
  return (task) => {
    const ran = hostsThatRan(follower);
    const answer =
      answers.get(task) ?? task.steps.every(({ result }) => result.status !== "changed" || ran.has(result.host));
    answers.set(task, answer);
    return answer;
  };
}

/** Before judging: a task that some hosts went without, in a run that left nothing else out, may be a handler. */
export function noteOptional(stream: StreamMemory, known: ReadonlyMap<RunTask, TaskMemory>, absences: Absences): void {
  if (!absences.intact) return;
  const present = new Map([...known].map(([task, memory]) => [memory, task]));
  const inOrder = [...known.keys()];
  const successors = new Map(inOrder.map((task, at) => [task, inOrder[at + 1]]));
  // A host that fails later has still gone past a handler that was flushed early.
  const hostsPast = (task: RunTask, finishers: ReadonlySet<string>) => {
    const next = successors.get(task);
    return Math.max(finishers.size, next?.play === task.play ? hostsThatRan(next).size : 0);
  };
  const calmed = [...known].some(
    ([task, { noise, ok }]) => noise && !ok && task.steps.some(({ result }) => result.status === "ok"),
  );
  for (const memory of stream.tasks) {
    const task = present.get(memory);
    const finishers = finishersFor(absences, memory);
    if (task?.handler) memory.handler = 1;
    if (memory.handler || !finishers || (memory.routine && !calmed)) continue;
    // Among present tasks only one that was loaded early counts: `run_once` and includes also leave hosts out.
    if (task ? task.loadedEarly && task.steps.length < hostsPast(task, finishers) : finishers.has(memory.witness)) {
      memory.optional = 1;
      memory.routine = undefined;
    }
  }
}

/** After judging: narrows down what sets off each handler, and unmasks tasks that run with nothing to set them off. */
export function noteTriggers(
  stream: StreamMemory,
  known: ReadonlyMap<RunTask, TaskMemory>,
  absences: Absences,
  trails: ReadonlyMap<string, Trail>,
): void {
  const present = new Map([...known].map(([task, memory]) => [memory, task]));
  for (const memory of stream.tasks) {
    if (!mayFollow(memory)) continue;
    const task = present.get(memory);
    const ran = task ? hostsThatRan(task) : new Set<string>();
    const finishers = [...(finishersFor(absences, memory) ?? [])];
    const changesOn = (host: string, step?: Step) => {
      const trail = trails.get(host);
      const end = (step && trail?.reached.get(step)) ?? trail?.changes.length ?? 0;
      return (trail?.changes.slice(Math.max(0, end - mostSuspects), end) ?? []).filter(({ known }) => known !== memory);
    };
    const cleared = new Set(memory.cleared);
    for (const host of finishers.filter((name) => !ran.has(name)).slice(0, mostHostsAsked)) {
      if (absences.intact) for (const change of changesOn(host)) cleared.add(change.known.key);
    }
    for (const step of task?.steps.filter(({ result }) => ran.has(result.host)).slice(0, mostHostsAsked) ?? []) {
      const before = changesOn(step.result.host, step);
      if (!before.some(isOccasion)) memory.optional = undefined;
      const keys = before.map((change) => change.known.key).filter((key) => !cleared.has(key));
      const among = new Set(keys);
      const common = memory.suspects?.filter((key) => among.has(key));
      memory.suspects = common?.length ? common : keys.slice(-mostRemembered);
      if (keys.length === 0) cleared.clear();
    }
    memory.cleared = cleared.size ? [...cleared].slice(-mostRemembered) : undefined;
  }
}
