import type { RunTask, Step } from "../identity/layout.ts";
import type { TaskMemory } from "../memory/shapes.ts";
import { objectOf, stringOf } from "../units/json.ts";

/** An include that has been skipped before, and ran this time. Its condition is that of each task in it. */
export interface Gate<Before> {
  readonly step: Step;
  readonly known: TaskMemory;
  /** The host's result before it. */
  readonly previous: Before | undefined;
  /** How many hosts skipped it in this run. */
  readonly skipped: number;
}

export function letsThrough({ result }: Step, task: RunTask): boolean {
  const file = stringOf(result.data.include);
  if (file) return `/${task.source?.file}`.endsWith(`/${file.slice(file.lastIndexOf("/") + 1)}`);
  return task.role !== null && task.role === objectOf(result.data.include_args)?.name;
}
