import { subject } from "../../evidence/about.ts";
import type { Case } from "../../evidence/case.ts";
import { neverOkInCheck } from "../../evidence/recall.ts";
import { unusualSteps } from "../../evidence/steps.ts";
import { adviceOf, type Cause, moduleAdvice } from "../cause.ts";
import page from "./page.md?raw";

function byDescription({ unit, past, stream }: Case): boolean {
  const prediction = unit.module.falsePrediction(unit);
  // What a new task or host has yet to get is no artifact, unless the module saw it there.
  const yetToBeApplied = past?.matched === undefined && stream.applies > 0;
  return prediction === "target-is-there" || (prediction === "did-not-look" && !yetToBeApplied);
}

function recursesOverLinks(change: Case): boolean {
  const { unit, known, peers } = change;
  if (!unit.module.recurses(unit) || unit.diffs.fields.length > 0 || !neverOkInCheck(change)) return false;
  return Boolean(known.falsePrediction || (known.ok && peers.tally(unit).changed > 1));
}

/** It predicted a change, and the next apply had nothing to do. A difference beside that one has been called drift by now. */
function byExperience(change: Case): boolean {
  const { unit, known, past } = change;
  const learnt = unit.item === undefined ? known.falsePrediction : past?.falsePrediction;
  return learnt === 1 && neverOkInCheck(change) && unusualSteps(change).length === 0;
}

const id = "check-mode-artifact";

export default {
  id,
  page,
  traits: { shownBy: "check" },
  test(change) {
    if (!change.predicted || change.request.kind === "new") return null;
    if (byDescription(change) || recursesOverLinks(change)) return { learned: false };
    return byExperience(change) ? { learned: true } : null;
  },
  reason(values) {
    const described = values.learned ? undefined : moduleAdvice(values, id)?.why;
    const why = described ?? "The task has never reported ok in a check, even where the next apply had nothing to do";
    return `${why}, so the change predicted for ${subject(values)} means nothing.`;
  },
  advise: (values) =>
    adviceOf(
      (values.learned ? undefined : moduleAdvice(values, id)) ?? {
        fix: "The module cannot predict. Leave the task out of checks.",
        keywords: { when: "not ansible_check_mode" },
        warning: "A check cannot see drift in this task until it is fixed. If the task has a `when`, add this to it.",
      },
    ),
} satisfies Cause<{ learned: boolean }>;
