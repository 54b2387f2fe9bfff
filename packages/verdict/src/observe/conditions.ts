// What the output shows of why a task ran or was skipped.
import { objectOf } from "@driftsift/ansible";
import { stringOf } from "../modules/values.ts";
import type { HostResult, RunTask } from "./run.ts";

/** What a `when` asks about: whether another task changed, what another task found, or something else. */
export type Condition = "change" | "probe" | "other";

const asksAboutChange = /\bis (not )?changed?\b|\.changed\b|\|\s*changed\b|['"]changed['"]\s*[\])]/;
const asksAboutProbe =
  /\.(rc|std(out|err)\w*|stat|exists|status|json|matched|content|found)\b|is (not )?(failed|succe)/;

/** Of a skipped result. Ansible names the condition that was false. */
export function conditionOf({ data, units }: HostResult): Condition | undefined {
  const text = stringOf(data.false_condition) ?? stringOf(units[0]?.data.false_condition);
  if (!text) return undefined;
  if (asksAboutChange.test(text)) return "change";
  return asksAboutProbe.test(text) ? "probe" : "other";
}

export const skippedByCondition = ({ status, units }: HostResult) =>
  status === "skipped" && units.every(({ data, modeShown }) => modeShown === null && data.skip_reason);

export const isInclude = ({ task, status, data }: HostResult) =>
  task.module.kind === "controller" && status === "ok" && Boolean(data.include_args);

export function includes({ data }: HostResult, task: RunTask): boolean {
  const file = stringOf(data.include);
  if (file) return `/${task.source?.file}`.endsWith(`/${file.slice(file.lastIndexOf("/") + 1)}`);
  return task.role !== null && task.role === objectOf(data.include_args).name;
}
