import { subject } from "../../evidence/about.ts";
import { repeats } from "../../evidence/case.ts";
import { neverOk } from "../../evidence/recall.ts";
import { ofContent, stepsOf, unusualSteps } from "../../evidence/steps.ts";
import { adviceOf, type Cause } from "../cause.ts";
import page from "./page.md?raw";

export default {
  id: "remote-archive",
  page,
  traits: {},
  test(change) {
    const { unit, past, context } = change;
    if (unit.module.routine(unit) !== "extract") return null;
    if (!repeats(change) || !neverOk(change) || past?.matched === undefined) return null;
    const steps = stepsOf(unit);
    if (steps.some(ofContent) && unusualSteps(change).length > 0) return null;
    // One more extraction may as well have put back a file that someone edited.
    const harmless = steps.length > 0 && !steps.some(ofContent);
    return harmless || (past.sinceOk?.changes ?? 0) >= 2 || context.repeat ? {} : null;
  },
  reason: (values) => `The archive is extracted into ${subject(values)} again on every run.`,
  advise: () =>
    adviceOf({
      fix: "Download each release once and extract from that copy. If a later task changes the files, ask for its owner and mode here, or `exclude` them.",
      warning: "`creates` on this task ends the noise too, but then no edit to an extracted file is ever found.",
    }),
} satisfies Cause;
