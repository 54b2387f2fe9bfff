// Reports as files. Whatever a playbook's author typed stays text in them.
import type { Finding, NoiseItem, ReviewSummary } from "@driftsift/contract";
import { counted, someOf } from "@driftsift/verdict";
import { stringify } from "csv-stringify/sync";
import { oneLine } from "../notify/message.ts";
import { day, hour, inUtc, minute } from "../time.ts";

export function noiseAsCsv(items: readonly NoiseItem[]): string {
  const columns = [
    "task",
    "source",
    "playbook",
    "environment",
    "role",
    "module",
    "cause",
    "status",
    "since",
    "frequency",
    "hosts",
    "cost",
    "offendingLine",
    "fix",
    "snippet",
    "warning",
  ];
  const rows = items.map((item) => ({ ...item, since: item.since.at, cost: item.cost.summary }));
  // The byte order mark is how Excel knows that the file is UTF-8.
  return stringify(rows, {
    columns,
    header: true,
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    quoted_string: true,
  });
}

/** The zero-width space keeps `@name` from calling anybody where the Markdown is pasted. */
const text = (value: string) =>
  oneLine(value)
    .replace(/[\\`*_[\]<>|~&#!$]/g, "\\$&")
    .replaceAll("@", "@\u200b");

/** Our own sentences quote between backticks. */
const sentence = (value: string) =>
  value
    .split(/(`[^`]+`)/)
    .map((part, index) => (index % 2 ? oneLine(part) : text(part)))
    .join("");

function codeBlock(code: string, language: string): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${code.trimEnd()}\n${fence}`;
}

const streamOf = ({ playbook, environment }: { playbook: string; environment: string }) =>
  text(`${playbook}, ${environment}`);
const document = (blocks: readonly (string | null | false)[]) => `${blocks.filter(Boolean).join("\n\n")}\n`;

export function noiseAsMarkdown(project: string, items: readonly NoiseItem[]): string {
  const sections = items.flatMap((item) => [
    `## ${text(item.task)}`,
    [
      `- Where: ${item.source ? `${text(item.source)} (${streamOf(item)})` : streamOf(item)}`,
      `- Cause: \`${item.cause}\`, ${item.frequency}, on ${counted(item.hosts, "host")}`,
      `- Status: ${item.status} since ${inUtc(item.since.at)}`,
      `- Cost: ${sentence(item.cost.summary)}`,
    ].join("\n"),
    item.offendingLine && codeBlock(item.offendingLine, "text"),
    `Fix: ${sentence(item.fix)}`,
    item.snippet && codeBlock(item.snippet, "yaml"),
    item.warning && `Warning: ${sentence(item.warning)}`,
  ]);
  return document([`# Flaky-changed report: ${text(project)}`, !items.length && "No task matches.", ...sections]);
}

function duration(ms: number): string {
  if (ms >= 2 * day) return counted(Math.round(ms / day), "day");
  return ms >= 2 * hour ? counted(Math.round(ms / hour), "hour") : counted(Math.round(ms / minute), "minute");
}

function findingLine(finding: Finding): string {
  const notes = [
    finding.kind,
    finding.recurrences && "recurring",
    finding.resolution,
    finding.assignee && text(finding.assignee.name),
  ];
  return `- [${text(finding.task)}](${finding.url}) on ${text(someOf(finding.hosts))} (${streamOf(finding)}): ${notes.filter(Boolean).join(", ")}`;
}

export function summaryAsMarkdown(project: string, summary: ReviewSummary): string {
  const section = (title: string, total: number, lines: string[]) => [
    `## ${title}: ${total}`,
    [...lines, ...(total > lines.length ? [`- …and ${total - lines.length} more`] : [])].join("\n"),
  ];
  const findings = (title: string, { total, items }: ReviewSummary["opened"]) =>
    section(title, total, items.map(findingLine));
  const fixed = summary.noiseFixed.map((item) => `- Task ${text(item.task)} (${streamOf(item)}): \`${item.cause}\``);
  return document([
    `# Drift review: ${text(project)}`,
    `From ${inUtc(summary.from)} to ${inUtc(summary.to)}.`,
    summary.medianTimeToCloseMs !== null && `Median time to close: ${duration(summary.medianTimeToCloseMs)}.`,
    ...findings("New", summary.opened),
    ...findings("Closed", summary.closed),
    ...findings("Still open", summary.stillOpen),
    ...section("Noise fixed", fixed.length, fixed),
  ]);
}
