import type { Mode, Run } from "@driftsift/ansible";
import type { RunTask } from "../identity/layout.ts";
import type { RunContext } from "../model.ts";

export interface RunMode {
  readonly mode: Mode;
  readonly inferred: boolean;
  /** No result gave it away, so it is taken for an apply. */
  readonly guessed: boolean;
}

/** Tasks vote, since `check_mode:` lets one go against the run. */
export function modeOf(run: Run, tasks: readonly RunTask[], context: RunContext): RunMode {
  const declared = context.mode ?? run.hints.mode;
  if (declared) return { mode: declared, inferred: false, guessed: false };
  const votes = { check: 0, apply: 0 };
  for (const task of tasks) {
    const units = task.steps.flatMap((step) => step.units);
    const telling = units.find(({ tell, status }) => tell && status === "changed") ?? units.find(({ tell }) => tell);
    if (!telling?.tell) continue;
    // Authors let commands that only read run in a check, and ask for a prediction in an apply; nobody skips on purpose.
    const weights = { check: telling.status === "skipped" ? 4 : 2, apply: telling.status === "changed" ? 3 : 0.5 };
    votes[telling.tell] += weights[telling.tell];
  }
  return {
    mode: votes.check > votes.apply ? "check" : "apply",
    inferred: true,
    guessed: votes.check + votes.apply === 0,
  };
}
