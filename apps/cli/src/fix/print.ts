import { writeFileSync } from "node:fs";
import picocolors from "picocolors";
import type { ReportFormat, ReportOptions } from "../options.ts";
import { gateSentence } from "../report/gate.ts";
import { escaped, fenced, sentence } from "../report/markdown-text.ts";
import type { Gate, Report } from "../report/model.ts";
import { usualWriters } from "../report/publish.ts";
import { colorsFor, print, printable, warn } from "../terminal.ts";
import { closingSentence, headings, type TaskSummary } from "./summary.ts";

interface FixReport {
  readonly patch: string;
  readonly written: boolean;
  readonly tasks: readonly TaskSummary[];
}

const sectionsOf = (tasks: readonly TaskSummary[]) =>
  Object.entries(headings)
    .map(([outcome, heading]) => ({ heading, members: tasks.filter((task) => task.outcome === outcome) }))
    .filter(({ members }) => members.length > 0);

/** On standard error, so that the patch can go straight into `git apply`. */
function printNotes({ tasks, written }: FixReport): void {
  const { bold, dim } = colorsFor(process.stderr);
  const lines = sectionsOf(tasks).flatMap(({ heading, members }) => [
    "",
    bold(`${heading}:`),
    ...members.flatMap(({ task, source, cause, notes, installed }) => [
      `  ${printable(task)}  ${dim(printable(`${source ?? ""} (${cause})`))}`,
      ...notes.map((note) => `    ${printable(note)}`),
      ...(installed?.patch?.trimEnd().split(/\r?\n/) ?? []).map((line) => `      ${printable(line)}`),
    ]),
  ]);
  if (lines.length > 0) process.stderr.write(`${lines.join("\n")}\n\n`);
  warn(closingSentence(tasks, written));
}

const diffBlock = (patch: string) => fenced("diff", patch.trimEnd().split(/\r?\n/));

function asMarkdown({ patch, tasks, written }: FixReport): string {
  const sections = sectionsOf(tasks).flatMap(({ heading, members }) => [
    `### ${escaped(heading)}`,
    ...members.flatMap(({ task, source, notes, installed }) => [
      `- **${escaped(task)}** (${escaped(source ?? "no source")}). ${notes.map(sentence).join(" ")}`,
      ...(installed?.patch ? [diffBlock(installed.patch)] : []),
    ]),
  ]);
  return `${["## driftsift fix", closingSentence(tasks, written), ...(patch ? [diffBlock(patch)] : []), ...sections].join("\n\n")}\n`;
}

/** JUnit and SARIF have no place for a patch. They list what is left. */
function inFormat(format: ReportFormat, report: FixReport, left: Report): string {
  const { outcome, reasons } = left.gate;
  if (format === "text") return report.patch;
  if (format === "json") return `${JSON.stringify({ ...report, gate: { outcome, reasons } }, null, 2)}\n`;
  return format === "markdown" ? asMarkdown(report) : usualWriters[format](left, picocolors.createColors(false));
}

/** `fault` is what kept the hosts' runs from proving anything. */
export function printFixReport(report: FixReport, left: Report, options: ReportOptions, fault: Gate | undefined): void {
  if (options.format !== "text" || !report.written) print(inFormat(options.format, report, left));
  for (const { format, file } of options.report ?? []) writeFileSync(file, inFormat(format, report, left));
  if (fault) {
    for (const { task, reason } of fault.offenders) warn(`${task}: ${reason}`);
    warn(`No patch was made, since ${fault.reasons.join(", ")}.`);
    return;
  }
  printNotes(report);
  const aboutGate = gateSentence(left.gate);
  if (aboutGate) warn(aboutGate);
}
