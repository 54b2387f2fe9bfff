import { adviceOf, type Cause, moduleAdvice } from "../cause.ts";
import page from "./page.md?raw";

const id = "cache-refresh";

export default {
  id,
  page,
  traits: { actsWithoutLooking: true },
  test: ({ unit }) => (unit.module.routine(unit) === "refresh-index" ? {} : null),
  foresee: (unit) => (unit.module.routine(unit) === "refresh-index" ? {} : null),
  reason: () => "The task only refreshed the package index, and no package changed.",
  advise: (values) =>
    adviceOf(
      moduleAdvice(values, id) ?? {
        fix: "Delete this task, and refresh the index in the task that installs packages.",
        arguments: { update_cache: true },
      },
    ),
} satisfies Cause;
