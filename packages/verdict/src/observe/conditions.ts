// What the output shows of why a task ran or was skipped.

import { objectOf } from "@driftsift/ansible";
import { stringOf } from "../modules/values.ts";
import { asksAboutChange, asksAboutProbe } from "./definition.ts";
import type { HostResult, RunTask } from "./run.ts";

/** What a `when` asks about: whether another task changed, what another task found, or something else. */
export type Condition = "change" | "probe" | "other";

/** Of a skipped result. Ansible names the condition that was false. */
export function conditionOf({ data, units }: HostResult): Condition | undefined {
  const text = stringOf(data.false_condition) ?? stringOf(units[0]?.data.false_condition);
  if (!text) return undefined;
  if (asksAboutChange.test(text)) return "change";
  return asksAboutProbe.test(text) ? "probe" : "other";
}

/** ansible-runner gives no reason for a skip. In an apply, there is no other. */
export const skippedByCondition = ({ status, units }: HostResult, isCheck: boolean) =>
  status === "skipped" &&
  units.every(
    (unit) =>
      unit.status === "skipped" &&
      unit.modeShown === null &&
      (unit.data.skip_reason || (!isCheck && !unit.data.msg && !unit.data.skipped_reason && !unit.data.censored)),
  );

export const hadNoItems = ({ status, data }: HostResult) =>
  status === "skipped" && Array.isArray(data.results) && data.results.length === 0;

export const isInclude = ({ task, status }: HostResult) => task.module.includesTasks && status === "ok";

/** `first` is the task that the host ran next. From ansible-core 2.21 nothing else says what was included. */
export function includes({ data, task: include }: HostResult, first: RunTask | undefined, task: RunTask): boolean {
  if (include.definition && task.definition)
    return include.definition.when.every((each) => task.definition?.when.includes(each));
  const file = stringOf(data.include);
  if (file) return `/${task.source?.file}`.endsWith(`/${file.slice(file.lastIndexOf("/") + 1)}`);
  const role = objectOf(data.include_args).name;
  if (role) return task.role === role;
  const next = first ?? task;
  if (next.source?.file === include.source?.file) return false;
  return task.source?.file === next.source?.file || (next.role !== include.role && task.role === next.role);
}
