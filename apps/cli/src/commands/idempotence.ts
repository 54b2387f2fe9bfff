import { counted } from "@driftsift/verdict";
import { faultOf, isChange, NOT_A_DRY_RUN, recordedRuns } from "../ansible/recorded-runs.ts";
import { type BaselineEntry, canBeKnown, entryOf, keyOf, readBaseline, writeBaseline } from "../baseline.ts";
import { UsageError } from "../exit.ts";
import type { ReportOptions } from "../options.ts";
import { evaluateGate, statusOf } from "../report/gate.ts";
import { LocalJudge } from "../report/local-judge.ts";
import type { Gate, RunReport } from "../report/model.ts";
import { prepareReports, publish } from "../report/publish.ts";
import { warn } from "../terminal.ts";

type IdempotenceOptions = ReportOptions & { readonly baseline?: string; readonly updateBaseline?: boolean };

export async function idempotence(command: string[], options: IdempotenceOptions): Promise<number> {
  if (command.includes("--check")) throw new UsageError(NOT_A_DRY_RUN);
  if (options.updateBaseline && !options.baseline) throw new UsageError("--update-baseline needs --baseline FILE.");
  let known = options.baseline && !options.updateBaseline ? readBaseline(options.baseline) : [];
  prepareReports(options);
  const judge = new LocalJudge();
  const conclude = (runs: RunReport[], gate: Gate) => {
    publish({ runs, gate, detail: "full" }, options);
    return statusOf(gate);
  };

  let reports: RunReport[] = [];
  for (const repeat of [false, true]) {
    const { runs, ...ending } = await recordedRuns({ command, format: options.format });
    if (ending.interrupted) return ending.status;
    if (runs.some((run) => run.hints.mode === "check")) throw new UsageError(NOT_A_DRY_RUN);
    reports = runs.map((run) => judge.judge(run, null, { repeat }));
    const fault = faultOf(reports, ending, repeat ? "the second run" : "the first run");
    const changes = reports.flatMap((report) => report.findings).filter(isChange);
    if (fault) return conclude(reports, repeat ? { ...fault, offenders: new Set(changes) } : fault);
  }

  const findings = reports.flatMap((report) => report.findings);
  if (options.baseline && options.updateBaseline) {
    known = findings.filter((finding) => canBeKnown(finding) && (isChange(finding) || options.failOn)).map(entryOf);
    writeBaseline(options.baseline, known);
    warn(`Wrote ${counted(known.length, "known offender")} to ${options.baseline}.`);
  }
  reports = withBaseline(reports, known);
  const asked = evaluateGate(options.failOn, reports, []);
  const changes = reports.flatMap((report) => report.findings).filter((finding) => isChange(finding) && !finding.muted);
  const reasons = [
    ...(changes.length > 0 ? [`${counted(changes.length, "task")} changed in the second run`] : []),
    ...asked.reasons,
  ];
  const offenders = new Set([...changes, ...asked.offenders]);
  return conclude(reports, { outcome: reasons.length > 0 ? "failed" : "passed", reasons, offenders });
}

/** Each entry excuses one finding, so a second noisy task of the same name is new. */
function withBaseline(reports: readonly RunReport[], known: readonly BaselineEntry[]): RunReport[] {
  const unused = known.map(keyOf);
  const excused = reports.map((report) => ({
    ...report,
    findings: report.findings.map((finding) => {
      const index = canBeKnown(finding) ? unused.indexOf(keyOf(entryOf(finding))) : -1;
      if (index >= 0) unused.splice(index, 1);
      return { ...finding, muted: finding.muted || index >= 0, new: index < 0 };
    }),
  }));
  if (unused.length > 0) {
    warn(
      `The baseline lists ${counted(unused.length, "offender")} that this run did not show. --update-baseline drops them.`,
    );
  }
  return excused;
}
