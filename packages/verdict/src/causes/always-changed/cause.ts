import { type Case, repeats } from "../../evidence/case.ts";
import { changedApplies, neverOk } from "../../evidence/recall.ts";
import { unusualSteps } from "../../evidence/steps.ts";
import { settles } from "../../observe/unit.ts";
import type { Cause } from "../cause.ts";
import page from "./page.md?raw";

/** Two may be a first set-up and a repair. */
const appliesNeeded = 3;

interface Values {
  /** Null where it was the second of two applies in a row. */
  readonly applies: number | null;
  readonly hidden: boolean;
}

export const unexplained = ({ unit }: Case, applies: number | null): Values => ({
  applies,
  hidden: Boolean(unit.data.censored),
});

export default {
  id: "always-changed",
  page,
  traits: { actsWithoutLooking: true, shownBy: "apply" },
  test(change) {
    const { unit } = change;
    const applies = changedApplies(change);
    if (!repeats(change) || !neverOk(change) || applies < appliesNeeded || unusualSteps(change).length > 0) return null;
    const showsWhy = unit.diffs.texts.some(({ before, after }) => before !== after) || unit.diffs.fields.length > 0;
    // Whether a line edit settles depends on its pattern and its line, which only its arguments show.
    const unseen = unit.data.censored || (unit.module.kind === "lines" && !unit.args);
    return showsWhy || (settles(unit) && !unseen) ? null : unexplained(change, applies);
  },
  reason: ({ applies }) =>
    applies === null
      ? "It changed again straight after an apply, and its output does not show why."
      : `Judged by frequency alone: it changed in all of its ${applies} applies, has never reported ok, and shows no evidence of why.`,
  advise: ({ hidden }) => ({
    fix: hidden
      ? "Run it once on a test host without `no_log`, and with `--diff`, to see what it changes."
      : "Run with `--diff` to see what it changes. If the module cannot compare, guard it with a task that can, or with `changed_when` on its result.",
    warning: "Until then, drift in what this task manages cannot be seen.",
  }),
} satisfies Cause<Values>;
