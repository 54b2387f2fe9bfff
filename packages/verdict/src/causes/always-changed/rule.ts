import { unusualCorrections } from "../../evidence/corrections.ts";
import { changedApplies, neverOk } from "../../evidence/sighting.ts";
import { settles } from "../../units/claims.ts";
import { type Cause, repeats } from "../cause.ts";
import page from "./page.md?raw";

const appliesNeeded = 3;

export const alwaysChanged: Cause = {
  id: "always-changed",
  page,
  explain(change) {
    const { unit } = change;
    const applies = changedApplies(change);
    if (!repeats(change) || !neverOk(change) || applies < appliesNeeded || unusualCorrections(change).length > 0)
      return null;
    const shows = unit.diffs.texts.some(({ before, after }) => before !== after) || unit.diffs.fields.length > 0;
    // Whether a line edit settles depends on its pattern and its line, which only its arguments show.
    const unseen = unit.data.censored || (unit.module.family === "edit" && !unit.args);
    if (shows || (settles(unit) && !unseen)) return null;
    return `Judged by frequency alone: it changed in all of its ${applies} applies, has never reported ok, and shows no evidence of why.`;
  },
  advise: ({ unit }) => ({
    fix: unit.data.censored
      ? "Run it once on a test host without `no_log`, and with `--diff`, to see what it changes."
      : "Run with `--diff` to see what it changes. If the module cannot compare, guard it with a task that can, or with `changed_when` on its result.",
    warning: "Until then, drift in what this task manages cannot be seen.",
  }),
};
