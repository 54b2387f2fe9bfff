import { type Case, repeats } from "../../evidence/case.ts";
import { changedApplies, neverOk, wouldGainFromDiff } from "../../evidence/recall.ts";
import { unusualSteps } from "../../evidence/steps.ts";
import { changedWhenOf } from "../../observe/run.ts";
import { settles } from "../../observe/unit.ts";
import { adviceOf, type Cause, moduleAdvice } from "../cause.ts";
import page from "./page.md?raw";

/** Two may be a first set-up and a repair. */
const appliesNeeded = 3;

interface Values {
  /** Null where it was the second of two applies in a row. */
  readonly applies: number | null;
  readonly hidden: boolean;
  readonly lacksDiff?: boolean;
  /** Its module's description says why. */
  readonly described?: boolean;
  /** It has `changed_when: true`. */
  readonly saysSo?: boolean;
}

export const unexplained = (change: Case, applies: number | null): Values => ({
  applies,
  hidden: Boolean(change.unit.data.censored),
  lacksDiff: wouldGainFromDiff(change),
});

const id = "always-changed";

export default {
  id,
  page,
  traits: { actsWithoutLooking: true, shownBy: "apply" },
  test(change) {
    const { unit } = change;
    if (unit.module.routine(unit) === "report") return { applies: null, hidden: false, described: true };
    const applies = changedApplies(change);
    if (!repeats(change) || !neverOk(change) || applies < appliesNeeded || unusualSteps(change).length > 0) return null;
    const showsWhy = unit.diffs.texts.some(({ before, after }) => before !== after) || unit.diffs.fields.length > 0;
    // Whether a line edit settles depends on its pattern and its line, which only its arguments show.
    const unseen = unit.data.censored || (unit.module.kind === "lines" && !unit.args);
    return showsWhy || (settles(unit) && !unseen) ? null : unexplained(change, applies);
  },
  foresee: (_, task) => (changedWhenOf(task) === "always" ? { applies: null, hidden: false, saysSo: true } : null),
  reason(values) {
    if (values.saysSo) return "It has `changed_when: true`, so it reports a change whenever it runs.";
    const why = values.described && moduleAdvice(values, id)?.why;
    if (why) return `${why}.`;
    if (values.applies === null) return "It changed again straight after an apply, and its output does not show why.";
    return `Judged by frequency alone: it changed in all of its ${values.applies} applies, has never reported ok, and shows no evidence of why.`;
  },
  advise(values) {
    if (values.saysSo) return { fix: "Take `changed_when` out, or have it test what the task did." };
    const described = moduleAdvice(values, id);
    if (described && (values.described || !described.why)) return adviceOf(described);
    const guard = "If the module cannot compare, guard it with a task that can, or with `changed_when` on its result.";
    const look = values.lacksDiff ? "Run with `--diff` to see what it changes. " : "";
    return {
      fix: values.hidden ? "Run it once on a test host without `no_log`, to see what it changes." : look + guard,
      warning: "Until then, drift in what this task manages cannot be seen.",
    };
  },
} satisfies Cause<Values>;
