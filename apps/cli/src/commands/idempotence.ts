import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ReadError, type Run, readRuns } from "@driftsift/ansible";
import { counted } from "@driftsift/verdict";
import { type Ending, record } from "../ansible/record.ts";
import { type BaselineEntry, canBeKnown, entryOf, keyOf, readBaseline, writeBaseline } from "../baseline.ts";
import { UsageError } from "../exit.ts";
import type { ReportOptions } from "../options.ts";
import { evaluateGate, statusOf } from "../report/gate.ts";
import { LocalJudge } from "../report/local-judge.ts";
import type { Finding, Gate, RunReport } from "../report/model.ts";
import { prepareReports, publish } from "../report/publish.ts";
import { warn } from "../terminal.ts";

type IdempotenceOptions = ReportOptions & { readonly baseline?: string; readonly updateBaseline?: boolean };

const NOT_A_DRY_RUN = "A dry run changes nothing, so a second one proves nothing. Leave out --check.";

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
    const { runs, ...ending } = await recordedRuns(command, options);
    if (ending.interrupted) return ending.status;
    if (runs.some((run) => run.hints.mode === "check")) throw new UsageError(NOT_A_DRY_RUN);
    reports = runs.map((run) => judge.judge(run, null, { repeat }));
    const fault = faultOf(reports, ending, repeat);
    if (fault) return conclude(reports, fault);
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

const isChange = ({ kind }: Finding): boolean => kind !== "silenced" && kind !== "blind";

async function recordedRuns(command: string[], { format }: ReportOptions): Promise<Ending & { runs: Run[] }> {
  const folder = mkdtempSync(join(tmpdir(), "driftsift-"));
  const output = join(folder, "run.jsonl");
  try {
    const ending = await record({ command, output, format });
    return { ...ending, runs: existsSync(output) ? runsIn(readFileSync(output)) : [] };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function runsIn(bytes: Buffer): Run[] {
  try {
    return readRuns(bytes).runs;
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    warn(error.message);
    return [];
  }
}

/** What ends the test at once. After a first run that failed, a second would only touch the hosts again. */
function faultOf(reports: readonly RunReport[], { status }: Ending, repeat: boolean): Gate | undefined {
  const which = repeat ? "the second run" : "the first run";
  const findings = reports.flatMap((report) => report.findings);
  const broken = findings.filter((finding) => finding.kind !== "drift" && !canBeKnown(finding));
  const gate = (outcome: Gate["outcome"], reason: string) => ({
    outcome,
    reasons: [reason],
    offenders: new Set(repeat ? findings.filter(isChange) : broken),
  });
  if (broken.some(({ kind }) => kind === "unreachable")) return gate("failed", `a host was unreachable in ${which}`);
  if (broken.length > 0) return gate("failed", `a task failed in ${which}`);
  if (reports.length === 0) return gate("unknown", `Ansible started no play in ${which} (exit status ${status})`);
  if (reports.some(({ complete }) => !complete)) return gate("unknown", `${which} is incomplete`);
  if (reports.every(({ results }) => results === 0)) return gate("failed", "no host matched");
  return status === 0 ? undefined : gate("unknown", `${which} ended with exit status ${status}`);
}

/** Each entry excuses one finding, so a second noisy task of the same name is new. */
function withBaseline(reports: readonly RunReport[], known: readonly BaselineEntry[]): RunReport[] {
  const unused = known.map(keyOf);
  const excused = reports.map((report) => ({
    ...report,
    findings: report.findings.map((finding) => {
      const index = canBeKnown(finding) ? unused.indexOf(keyOf(entryOf(finding))) : -1;
      if (index >= 0) unused.splice(index, 1);
      return { ...finding, muted: index >= 0, new: index < 0 };
    }),
  }));
  if (unused.length > 0) {
    warn(
      `The baseline lists ${counted(unused.length, "offender")} that this run did not show. --update-baseline drops them.`,
    );
  }
  return excused;
}
