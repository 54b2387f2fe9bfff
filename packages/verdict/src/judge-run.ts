import type { Run } from "@driftsift/ansible";
import { finishersFor, noteAbsences } from "./identity/absence.ts";
import { durationOf, layOut, type RunTask, sourceText } from "./identity/layout.ts";
import { recognise } from "./identity/tasks.ts";
import { weighDryRun } from "./judge/dry-run.ts";
import { learnAfter, learnBefore } from "./judge/lessons.ts";
import { modeOf } from "./judge/mode.ts";
import { markOddOnes } from "./judge/odd-one-out.ts";
import { inOrderOfWrites } from "./judge/order.ts";
import { ResultJudge } from "./judge/results.ts";
import { noteOptional, noteTriggers } from "./judge/triggers.ts";
import type { TaskMemory } from "./memory/shapes.ts";
import { Shards, streamIn } from "./memory/shards.ts";
import type { JudgedTask, Judgement, Memory, RunContext } from "./model.ts";
import { noiseReport, updateNoise } from "./report/noise.ts";
import { displayName } from "./units/modules.ts";

/**
 * Judges a redacted run against what the runs before it taught. It may change the shards in `memory`, except in a
 * preview; `Judgement.memory` holds those to keep.
 */
export function judgeRun(memory: Memory, run: Run, context: RunContext): Judgement {
  const { tasks, steps } = layOut(run);
  const mode = modeOf(run, tasks, context);
  const isCheck = mode.mode === "check";
  const before = streamIn(memory, context.playbook);
  const preview = isCheck && context.branch !== null && before.branch !== null && context.branch !== before.branch;
  const shards = new Shards(memory, context, preview);
  const { stream } = shards;
  const firstInStream = stream.runs === 0;
  // A run that reached no host teaches nothing, and the next is still the first.
  if (steps.length > 0) stream.runs++;

  const { known, formerLines } = recognise(tasks, stream, context.commit);
  const absences = noteAbsences(run, steps, stream, known, formerLines, context.commit);
  noteOptional(stream, known, absences);
  for (const [task, memory] of known) learnBefore(task, memory, shards, isCheck);

  const judge = new ResultJudge(shards, context, mode, known);
  for (const step of inOrderOfWrites(steps)) judge.judge(step);
  const changes = markOddOnes(
    judge.changes.sort((a, b) => a.position - b.position),
    ({ position }) => steps[position]?.task,
  );
  const dryRun = isCheck ? weighDryRun(steps, known, (step) => judge.unprecedented.has(step)) : null;

  for (const [task, memory] of known) learnAfter(task, memory, shards, isCheck);
  for (const { position, verdict } of changes) {
    const task = steps[position]?.task;
    const memory = task && known.get(task);
    if (memory && (verdict === "intended" || verdict === "undecided")) memory.rolledAt = context.startedAt;
  }
  noteTriggers(stream, known, absences, judge.trails);
  const present = new Map([...known].map(([task, memory]) => [memory, task]));
  for (const memory of stream.tasks) {
    const task = present.get(memory);
    const expected = absences.whole && finishersFor(absences, memory)?.has(memory.witness) === true;
    updateNoise({ memory, task, tally: task && judge.tasks.get(task)?.noise, isCheck, expected }, context);
  }
  stream.commit = context.commit;
  if (!isCheck && steps.length > 0) {
    stream.applies++;
    stream.branch = context.branch;
    for (const hosts of absences.finishers.values())
      for (const host of hosts) shards.host(host).stream.blank = undefined;
  }

  return {
    mode: mode.mode,
    modeInferred: mode.inferred,
    preview,
    firstInStream,
    tasks: tasks.flatMap((task) => describe(task, known.get(task))),
    changes,
    silenced: judge.silenced.sort((a, b) => a.position - b.position),
    proofs: dryRun?.proofs ?? null,
    notes: dryRun?.notes ?? [],
    removedTasks: preview ? [] : absences.removed,
    noise: noiseReport(preview ? before : stream),
    memory: preview ? new Map() : shards.close(),
  };
}

const mostTargets = 50;

function describe(task: RunTask, known: TaskMemory | undefined): JudgedTask[] {
  if (!known) return [];
  const targets = new Set<string>();
  let last: string | undefined;
  for (const { units } of task.steps) {
    for (const { target } of units) {
      if (target?.name === last || targets.size >= mostTargets) continue;
      last = target?.name;
      for (const address of target?.addresses ?? [])
        if (targets.size < mostTargets) targets.add(address.slice(address.indexOf(":") + 1));
    }
  }
  return [
    {
      key: known.key,
      name: task.name,
      source: sourceText(task),
      module: displayName(task.module),
      role: task.role,
      handler: task.handler ?? (known.optional === 1 && task.loadedEarly),
      targets: [...targets],
      durationMs: durationOf(task),
      positions: task.steps.map(({ position }) => position),
    },
  ];
}
