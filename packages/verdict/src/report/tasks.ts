import type { ReadOnly, TaskMemory } from "../memory/shapes.ts";
import type { JudgedTask } from "../model.ts";
import { displayName } from "../modules/index.ts";
import { nameIn } from "../modules/target.ts";
import { durationOf, type RunTask, sourceText } from "../observe/run.ts";
import { subjectOf } from "../observe/subject.ts";

const mostTargets = 50;

function targetsOf(task: RunTask): string[] {
  const targets = new Set<string>();
  let last: string | undefined;
  for (const { units } of task.results) {
    for (const { target } of units) {
      if (target?.name === last) continue;
      last = target?.name;
      for (const address of target?.addresses ?? [])
        if (targets.add(nameIn(address)).size >= mostTargets) return [...targets];
    }
  }
  return [...targets];
}

export const judgedTask = (task: RunTask, known: ReadOnly<TaskMemory>): JudgedTask => ({
  key: known.key,
  name: task.name,
  source: sourceText(task),
  module: displayName(task.module.action),
  role: task.role,
  handler: task.handler ?? (known.optional === 1 && task.loadedEarly),
  guardShowsHost: known.guardShowsHost === 1,
  targets: targetsOf(task),
  durationMs: durationOf(task),
  positions: task.results.map(({ position }) => position),
  subjects: known.severalSubjects ? task.results.map((result) => subjectOf(result)) : null,
});
