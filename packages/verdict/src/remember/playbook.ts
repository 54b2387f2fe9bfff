// What a run shows of the playbook itself. It is noted before any result is judged, since each verdict may use it.

import type { Run } from "@driftsift/ansible";
import { type Absences, absencesIn, finishersFor, selectionOf } from "../identity/absences.ts";
import { newKey, recognise, traitsOf } from "../identity/tasks.ts";
import { placeUnits, soleKey } from "../identity/units.ts";
import type { StreamMemory, TaskMemory } from "../memory/shapes.ts";
import type { RunContext } from "../model.ts";
import { conditionOf } from "../observe/conditions.ts";
import { notifyOf, type ObservedRun, type RunTask } from "../observe/run.ts";
import { hasSeveralSubjects } from "../observe/subject.ts";
import { type Unit, wouldHaveRun } from "../observe/unit.ts";
import type { OpenShards } from "./shards.ts";
import { wasFalsePrediction } from "./unit.ts";

const runsBeforeForgotten = { removed: 200, unseen: 2000 };
/** Checks drop no items, since the next apply may have them again; but their memory must end somewhere. */
const spareItems = 50;

export interface Playbook {
  /** In the order of the run. */
  readonly known: ReadonlyMap<RunTask, TaskMemory>;
  readonly present: ReadonlyMap<TaskMemory, RunTask>;
  readonly absences: Absences;
  /** The hosts on which each task had run before. */
  readonly ranBefore: ReadonlyMap<RunTask, ReadonlySet<string>>;
  keyOf(unit: Unit): string;
}

export function rememberPlaybook(
  shards: OpenShards,
  run: Run,
  observed: ObservedRun,
  { commit, startedAt }: RunContext,
  isCheck: boolean,
): Playbook {
  const { stream } = shards;
  // A run that reached no host teaches nothing, and the next is still the first.
  if (observed.results.length > 0) stream.runs++;
  const { known, formerLines } = registerTasks(stream, observed.tasks, commit);
  const present = new Map([...known].map(([task, memory]) => [memory, task]));
  const selection = selectionOf(run);
  for (const memory of present.keys()) memory.selection = selection;
  const absences = absencesIn(run, observed.results, stream, formerLines, commit);
  noteAbsences(stream, absences);
  if (absences.intact) noteOptional(stream, observed.tasks, present, absences);

  const keys = new Map<Unit, string>();
  const ranBefore = new Map<RunTask, ReadonlySet<string>>();
  for (const [task, memory] of known) {
    noteDefinition(task, memory, startedAt);
    if (!memory.severalSubjects && hasSeveralSubjects(task)) memory.severalSubjects = 1;
    noteWhatHostsShow(task, memory, shards, isCheck, commit);
    ranBefore.set(task, registerUnits(task, memory, shards, isCheck, keys));
  }
  return { known, present, absences, ranBefore, keyOf: (unit) => keys.get(unit) ?? soleKey };
}

function registerTasks(stream: StreamMemory, tasks: readonly RunTask[], commit: string | null) {
  const traits = new Map(tasks.map((task) => [task, traitsOf(task, commit)]));
  const recognised = recognise(traits, stream.tasks);
  const formerLines = new Map([...recognised.values()].map((memory) => [memory, memory.line]));
  const keys = new Set(stream.tasks.map(({ key }) => key));
  const known = new Map<RunTask, TaskMemory>();
  for (const [task, own] of traits) {
    let memory = recognised.get(task);
    if (!memory) {
      memory = { key: newKey(own, keys), ...own, first: stream.runs, last: 0, witness: "", missed: 0 };
      if (stream.runs > 1 && (commit === null || commit !== stream.commit)) memory.added = 1;
      keys.add(memory.key);
      stream.tasks.push(memory);
    }
    if (task.loadedEarly || memory.missed > 0) memory.intermittent = 1;
    const witness = task.results[0]?.host ?? "";
    const signature = own.signature ?? memory.signature;
    const { definition } = memory;
    Object.assign(memory, own, { signature, definition, witness, last: stream.runs, missed: 0, removed: undefined });
    known.set(task, memory);
  }
  return { known, formerLines };
}

function noteAbsences(stream: StreamMemory, { absent, removed, whole }: Absences): void {
  for (const task of stream.tasks) {
    if (whole && absent.has(task)) task.missed++;
    if (removed.has(task)) task.removed = 1;
  }
  stream.tasks = stream.tasks.filter(
    (task) => stream.runs - task.last < runsBeforeForgotten[task.removed ? "removed" : "unseen"],
  );
}

/** A task that some hosts went without, in a run that left nothing else out, may be a handler. */
function noteOptional(
  stream: StreamMemory,
  tasks: readonly RunTask[],
  present: Playbook["present"],
  absences: Absences,
): void {
  const successors = new Map(tasks.map((task, at) => [task, tasks[at + 1]]));
  // A host that fails later has still gone past a handler that was flushed early.
  const hostsPast = (task: RunTask, finishers: ReadonlySet<string>) => {
    const next = successors.get(task);
    return Math.max(finishers.size, next?.play === task.play ? next.peers.hostsThatRan.size : 0);
  };
  const someNoiseStopped = [...present].some(([{ noise, ok }, task]) => noise && !ok && task.peers.count("ok") > 0);
  for (const memory of stream.tasks) {
    const task = present.get(memory);
    const finishers = finishersFor(absences, memory);
    if (task?.handler) memory.handler = 1;
    if (memory.handler || !finishers || (memory.routine && !someNoiseStopped)) continue;
    // Among present tasks only one that was loaded early counts: `run_once` and includes also leave hosts out.
    if (task ? task.loadedEarly && task.results.length < hostsPast(task, finishers) : finishers.has(memory.witness)) {
      memory.optional = 1;
      memory.routine = undefined;
    }
  }
}

function noteDefinition(task: RunTask, known: TaskMemory, now: string): void {
  const { definition } = task;
  if (!definition) return;
  known.notifies = notifyOf(task).length;
  if (known.definition && known.definition !== definition.digest) known.editedAt = now;
  known.definition = definition.digest;
  if (definition.afterChangeOf.length > 0) known.condition = "change";
}

function noteWhatHostsShow(
  task: RunTask,
  known: TaskMemory,
  shards: OpenShards,
  isCheck: boolean,
  commit: string | null,
): void {
  const { module } = task;
  // `changed_when` covers every item of a loop, but `creates` may be given to only some.
  const showsChangedWhen = (unit: Unit) => unit.status === "ok" && !module.isGuarded(unit);
  for (const result of task.results) {
    const { status, host, units } = result;
    const [unit] = units;
    const condition = status === "skipped" && unit?.status === "skipped" ? conditionOf(result) : undefined;
    // Ansible names only the first of a task's conditions that is false, and one on variables says least.
    if (condition && (condition !== "other" || !known.condition)) known.condition = condition;
    if (module.kind === "commands" && units.some(showsChangedWhen)) known.ok = 1;
    if (unit?.status !== "ok" || (status !== "ok" && status !== "skipped")) continue;
    known.ok = 1;
    if (isCheck) known.okInCheck = 1;
    else if (!known.okInCheck && unit.item === undefined) {
      const seen = shards.host(host);
      const [past] = Object.values(seen.stream.tasks[known.key] ?? {});
      if (past && wasFalsePrediction(past, unit, seen, commit)) known.falsePrediction = 1;
    }
  }
}

/** Gives each unit its key, and answers the hosts on which the task had run before. */
function registerUnits(
  task: RunTask,
  known: TaskMemory,
  shards: OpenShards,
  isCheck: boolean,
  keys: Map<Unit, string>,
): Set<string> {
  const byHost = new Map<string, Unit[]>();
  for (const { host, units } of task.results) {
    const all = byHost.get(host);
    if (all) for (const unit of units) all.push(unit);
    else byHost.set(host, [...units]);
  }
  const managesNothing = task.module.kind === "controller" || task.module.kind === "probe";
  const ranBefore = new Set<string>();
  for (const [host, units] of byHost) {
    const { tasks, skips } = shards.host(host).stream;
    const stored = tasks[known.key];
    if (stored) ranBefore.add(host);
    const looked = units.some(({ status }) => status === "changed" || (status === "ok" && (stored || !managesNothing)));
    if (!looked && !(skips[known.key] && units.some(wouldHaveRun))) continue;
    const table = stored ?? {};
    tasks[known.key] = table;
    const placing = placeUnits(units, table);
    if (!placing) continue;
    const dropsVanished = (placing.complete && !isCheck) || Object.keys(table).length > 2 * units.length + spareItems;
    for (const [from, to] of placing.renamed) {
      table[to] = table[from] ?? {};
      delete table[from];
    }
    if (dropsVanished) for (const key of placing.vanished) delete table[key];
    for (const [unit, key] of placing.keys) keys.set(unit, key);
  }
  return ranBefore;
}
