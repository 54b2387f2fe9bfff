import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import picocolors from "picocolors";
import { acceptance } from "../accepted.ts";
import { messageOf, UsageError } from "../exit.ts";
import type { ReportFormat, ReportOptions } from "../options.ts";
import { type Colors, colorsFor, print, warn } from "../terminal.ts";
import { gateSentence } from "./gate.ts";
import { githubAnnotations } from "./github-annotations.ts";
import { junitReport } from "./junit.ts";
import { markdownReport } from "./markdown.ts";
import type { Report } from "./model.ts";
import { sarifReport } from "./sarif.ts";
import { textReport } from "./text.ts";

const jsonReport = ({ runs, gate: { outcome, reasons } }: Report): string =>
  `${JSON.stringify({ runs, gate: { outcome, reasons } }, null, 2)}\n`;

type Writers = Record<ReportFormat, (report: Report, colors: Colors) => string>;

export const usualWriters: Writers = {
  text: textReport,
  json: jsonReport,
  junit: junitReport,
  sarif: sarifReport,
  markdown: markdownReport,
};

/** Finds an unwritable report or unreadable accepted noise before Ansible runs, and leaves no stale report. */
export function prepareReports({ report = [] }: ReportOptions): void {
  acceptance();
  for (const { file } of report) {
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, "");
    } catch (error) {
      throw new UsageError(`The report ${file} cannot be written: ${messageOf(error)}`);
    }
  }
}

export function publish(report: Report, options: ReportOptions, own: Partial<Writers> = {}): void {
  const writers = { ...usualWriters, ...own };
  const plain = picocolors.createColors(false);
  print(writers[options.format](report, colorsFor(process.stdout)));
  const isText = options.format === "text";
  const sentence = gateSentence(report.gate);
  if (!isText && sentence) warn(sentence);
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY } = process.env;
  if (GITHUB_ACTIONS) (isText ? process.stdout : process.stderr).write(githubAnnotations(report));
  try {
    for (const { format, file } of options.report ?? []) {
      writeFileSync(file, writers[format](report, plain));
    }
    if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, writers.markdown(report, plain));
  } catch (error) {
    warn(`A report could not be written: ${messageOf(error)}`);
  }
}
