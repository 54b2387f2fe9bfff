import type { Mode, Run } from "@driftsift/ansible";
import type { RunContext } from "../model.ts";
import type { TextDiff } from "../modules/diffs.ts";
import type { RunTask } from "./run.ts";
import type { Unit } from "./unit.ts";

export interface RunMode {
  readonly mode: Mode;
  readonly inferred: boolean;
  /** No result gave it away, so it is taken for an apply. */
  readonly guessed: boolean;
}

/** Whether a change shows on the host afterwards: in the mode that `file` reports, or in the next diff of the file. */
function shownByHost(unit: Unit, written: Map<string, TextDiff>): Mode | null {
  const { text, host, target, status, data, diffs } = unit;
  const mode = status === "changed" ? diffs.fields.find(({ name }) => name === "mode") : undefined;
  if (mode && data.mode) return data.mode === mode.before ? "check" : "apply";
  if (!text || !target) return null;
  const place = `${host} ${target.name}`;
  const earlier = written.get(place);
  if (status === "changed" && text.beforeDigest !== text.afterDigest) written.set(place, text);
  if (text.beforeDigest === earlier?.afterDigest) return "apply";
  return text.beforeDigest === earlier?.beforeDigest ? "check" : null;
}

/** The less likely an author is to ask for it in a run of the other mode, the more a sign counts. */
const weights = {
  /** Nobody has a task skipped on purpose in this way. */
  skippedByCheck: 4,
  appliedChange: 3,
  /** Some ask for a prediction in an apply. */
  prediction: 2,
  shownByHost: 2,
  /** Many let a command that only reads run in a check. */
  ranUnchanged: 0.5,
};

function weightOf({ modeShown, status }: Unit): number {
  if (modeShown === "check") return status === "skipped" ? weights.skippedByCheck : weights.prediction;
  return status === "changed" ? weights.appliedChange : weights.ranUnchanged;
}

/** Tasks vote, since `check_mode:` lets one go against the run. */
export function modeOf(run: Run, tasks: readonly RunTask[], context: RunContext): RunMode {
  const declared = context.mode ?? run.hints.mode;
  if (declared) return { mode: declared, inferred: false, guessed: false };
  const votes = { check: 0, apply: 0 };
  const written = new Map<string, TextDiff>();
  for (const task of tasks) {
    let shown: Mode | null = null;
    let telling: Unit | undefined;
    for (const { units } of task.results) {
      for (const unit of units) {
        const own = shownByHost(unit, written);
        shown ??= own;
        if (unit.modeShown && (!telling || (unit.status === "changed" && telling.status !== "changed"))) telling = unit;
      }
    }
    if (shown) votes[shown] += weights.shownByHost;
    if (!telling?.modeShown) continue;
    votes[telling.modeShown] += weightOf(telling);
  }
  return {
    mode: votes.check > votes.apply ? "check" : "apply",
    inferred: true,
    guessed: votes.check + votes.apply === 0,
  };
}
