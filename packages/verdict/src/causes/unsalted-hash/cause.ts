import { subject } from "../../evidence/about.ts";
import { repeats } from "../../evidence/case.ts";
import { neverOk } from "../../evidence/recall.ts";
import { unusualSteps } from "../../evidence/steps.ts";
import { adviceOf, type Cause, moduleAdvice } from "../cause.ts";
import page from "./page.md?raw";

const id = "unsalted-hash";

export default {
  id,
  page,
  traits: {},
  test(change) {
    const { unit, past, peers } = change;
    if (unit.module.routine(unit) !== "set-password" || !repeats(change) || unusualSteps(change).length > 0)
      return null;
    const { ok, changed } = peers.tally(unit);
    // A password that was given its random salt later has been ok, and now changes everywhere, run after run.
    const relapsed =
      ok === 0 && changed > 1 && (past?.sinceOk?.applies ?? 0) >= 1 && past?.sinceOk?.verdict !== "drift";
    const neverAppliedAndAlone = past?.matched === undefined && changed < 2;
    return (neverOk(change) || relapsed) && !neverAppliedAndAlone ? {} : null;
  },
  reason: (values) =>
    `The password of ${subject(values)} is set again on every run, as happens when its hash gets a new salt each time.`,
  advise: (values) => adviceOf(moduleAdvice(values, id) ?? { fix: "Give the password's hash a stable salt." }),
} satisfies Cause;
