import { counted } from "@driftsift/verdict";
import { diffLines } from "./diff-lines.ts";
import { type Finding, hostsOf, type Report, type RunReport } from "./model.ts";

const VERDICT_ORDER = ["drift", "undecided", "intended", "follow-up", "noise"] as const;

export const minuteOf = (time: string) => `${time.slice(0, 16).replace("T", " ")} UTC`;

export function headingOf(run: RunReport): string {
  const mode = run.mode + (run.modeInferred ? " (inferred)" : "");
  return [run.file, run.playbook, mode, minuteOf(run.startedAt)].filter(Boolean).join(" · ");
}

export function countsOf(run: RunReport): string {
  const verdicts = VERDICT_ORDER.filter((verdict) => run.verdicts[verdict] > 0 || verdict === "drift").map(
    (verdict) => `${run.verdicts[verdict]} ${verdict}`,
  );
  const changes =
    run.changed + run.verdicts.drift > 0 ? `${run.changed} changed: ${verdicts.join(", ")}` : "nothing changed";
  return `${counted(run.hosts, "host")}, ${counted(run.results, "result")}, ${changes}`;
}

/** Why a run without drift is still not plainly clean. */
export function caveatsOf(run: RunReport): string[] {
  const tasks = (kind: string) => run.findings.filter((finding) => finding.kind === kind).length;
  return [
    run.uncommitted === true &&
      "The checkout has uncommitted edits, so this run does not show that a host matches git.",
    run.preview === true &&
      "This is a preview, since the environment does not follow its branch: it opens no finding, and notifies nobody.",
    run.results === 0 && "No host matched, so the run shows nothing.",
    !run.complete && "The run is incomplete: the tasks that it did not reach were not observed.",
    Boolean(run.leftOut) && `The run did not look at ${counted(run.leftOut ?? 0, "task")} of the playbook.`,
    run.failed > 0 && `${counted(run.failed, "result")} failed.`,
    run.unreachable > 0 && `A host was unreachable in ${counted(run.unreachable, "result")}.`,
    tasks("blind") > 0 && `The dry run is blind to ${counted(tasks("blind"), "task")}.`,
    tasks("silenced") > 0 && `Silenced: ${counted(tasks("silenced"), "task")} wrote and reported ok.`,
  ].filter((caveat) => caveat !== false);
}

/** The findings to show in full. A task's known noise is shown once, not again for every run. */
export function shownFindings(report: Report, run: RunReport): Finding[] {
  return run.findings.filter((finding) => {
    if (report.gate.offenders.has(finding)) return true;
    if (finding.muted) return false;
    if (report.detail === "brief") return ["drift", "undecided", "silenced"].includes(finding.kind);
    if (finding.kind === "noise" || finding.kind === "blind") return finding.new || run === report.runs.at(-1);
    // In a first run, every change is undecided for the same reason.
    if (finding.kind === "undecided") return report.runs.length === 1 || run !== report.runs[0];
    return finding.kind !== "intended" && finding.kind !== "follow-up";
  });
}

export function adviceLines({ advice }: Finding): string[] {
  if (!advice) return [];
  const { fix, offendingLine, otherTask, warning } = advice;
  return [
    offendingLine && `Line: ${offendingLine}`,
    otherTask && `Other task: ${otherTask.name} (${otherTask.source ?? otherTask.playbook})`,
    `Fix: ${fix}`,
    warning && `Take care: ${warning}`,
  ].filter((line): line is string => Boolean(line));
}

/** A finding as plain lines, for formats that have one field for it. */
export const describe = (finding: Finding): string[] => [
  `${finding.task} on ${hostsOf(finding)}: ${finding.reason}`,
  ...diffLines(finding.diffs),
  ...adviceLines(finding),
];
