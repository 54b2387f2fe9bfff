import type { RunTask } from "../identity/layout.ts";
import type { TaskMemory } from "../memory/shapes.ts";
import type { Shards } from "../memory/shards.ts";
import { outputOf } from "../units/commands.ts";
import type { Unit } from "../units/unit.ts";
import { conditionOf } from "./follow-up.ts";

/** `changed_when` covers every item of a loop, but `creates` may be given to only some. */
const showsGuard = ({ status, args }: Unit) => status === "ok" && !args?.creates && !args?.removes;

/** What a task's results on all hosts say of the task, which each host's verdict may already use. */
export function learnBefore(task: RunTask, known: TaskMemory, shards: Shards, isCheck: boolean): void {
  for (const step of task.steps) {
    const { status, host } = step.result;
    const unit = step.units[0];
    if (status === "skipped" && unit?.status === "skipped") known.condition = conditionOf(step) ?? known.condition;
    if (task.module.family === "command" && step.units.some(showsGuard)) known.ok = 1;
    if (unit?.status !== "ok" || (status !== "ok" && status !== "skipped")) continue;
    known.ok = 1;
    if (isCheck) known.okInCheck = 1;
    else if (!known.okInCheck && (!task.module.converges || task.module.family === "path") && unit.item === undefined) {
      const [past] = Object.values(shards.host(host).stream.tasks[known.key] ?? {});
      if (past?.unrest?.pending === "yes" && past.asked === unit.asked?.lines) known.falsePrediction = 1;
    }
  }
}

/** What they say of it for later runs. */
export function learnAfter(task: RunTask, known: TaskMemory, shards: Shards, isCheck: boolean): void {
  let ran = false;
  for (const { result, units } of task.steps) {
    if (result.status === "unreachable") continue;
    const { stream, run } = shards.host(result.host);
    stream.reached = shards.stream.runs;
    const byCondition =
      result.status === "skipped" && units.every(({ data, tell }) => tell === null && data.skip_reason);
    if (byCondition) stream.skips[known.key] = { ...stream.skips[known.key], [isCheck ? "check" : "apply"]: run };
    ran ||= result.status !== "skipped";
  }
  for (const status of ["ok", "changed"] as const) {
    const unit = task.steps.find(({ result }) => result.status === status)?.units[0];
    const output = unit && outputOf(unit);
    if (output) known[status === "ok" ? "okOutput" : "changedOutput"] = output;
  }
  if (!isCheck) known.ranInApply = ran ? 1 : undefined;
}
