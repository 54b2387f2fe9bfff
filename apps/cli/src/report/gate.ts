import { counted } from "@driftsift/verdict";
import { exitStatus } from "../exit.ts";
import type { GateName } from "../options.ts";
import type { Finding, Gate, RunReport } from "./model.ts";

const failsOn: Record<GateName, (finding: Finding) => boolean> = {
  drift: ({ kind }) => kind === "drift",
  "new-drift": (finding) => finding.kind === "drift" && finding.new,
  "sensitive-drift": ({ sensitive }) => sensitive === true,
  undecided: ({ kind }) => kind === "undecided",
  "new-noise": (finding) => finding.kind === "noise" && finding.new,
  noise: ({ kind }) => kind === "noise",
  silenced: ({ kind }) => kind === "silenced",
  "blind-spots": ({ kind }) => kind === "blind",
  overdue: ({ overdue }) => overdue === true,
};

/** `obstacles` are reasons why some run could not be judged at all. */
export function evaluateGate(
  names: readonly GateName[] | undefined,
  runs: readonly RunReport[],
  obstacles: readonly string[],
): Gate {
  const offenders = new Set<Finding>();
  if (!names) return { outcome: "none", reasons: [], offenders };
  const findings = runs.flatMap((run) => run.findings).filter(({ muted }) => !muted);
  const reasons = names.flatMap((name) => {
    const found = findings.filter(failsOn[name]);
    for (const finding of found) offenders.add(finding);
    return found.length > 0 ? `${name} (${counted(found.length, "finding")})` : [];
  });
  if (names.includes("blind-spots") && runs.some((run) => run.unreachable > 0)) reasons.push("a host was unreachable");
  if (reasons.length > 0) return { outcome: "failed", reasons, offenders };
  const doubts = new Set([...obstacles, ...runs.flatMap(doubtsAbout)]);
  if (names.includes("overdue") && runs.some((run) => run.overdueAfterDays === null))
    doubts.add("the project sets no time after which a change is overdue");
  if (runs.length === 0 && doubts.size === 0) doubts.add("there is no run to judge");
  return { outcome: doubts.size > 0 ? "unknown" : "passed", reasons: [...doubts], offenders };
}

/** Why finding nothing in this run shows nothing. */
function doubtsAbout(run: RunReport): string[] {
  if (!run.complete) return ["a run is incomplete"];
  if (run.results === 0) return ["a run matched no host"];
  return run.unreachable + run.failed >= run.results ? ["no task succeeded on any host"] : [];
}

export function statusOf({ outcome }: Gate): number {
  if (outcome === "failed") return exitStatus.gateFailed;
  return outcome === "unknown" ? exitStatus.gateUnknown : exitStatus.passed;
}

export function gateSentence({ outcome, reasons }: Gate): string | undefined {
  const sentences = {
    none: undefined,
    passed: "The gate passed.",
    failed: `The gate failed: ${reasons.join(", ")}.`,
    unknown: `The gate could not be evaluated: ${reasons.join(", ")}.`,
  };
  return sentences[outcome];
}
