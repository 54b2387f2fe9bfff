import {
  type Coverage,
  driftEndings,
  driftSections,
  type Finding,
  type ReportedDrift,
  type ReviewSummary,
} from "@driftsift/contract";
import { counted, someOf } from "@driftsift/verdict";
import { day, hour, inUtc, minute, shifted } from "../time.ts";
import { codeBlock, document, sentence, streamOf, text } from "../views/markdown.ts";

const longestBar = 30;

function duration(ms: number | null): string {
  if (ms === null) return "none closed";
  if (ms >= 2 * day) return counted(Math.round(ms / day), "day");
  return ms >= 2 * hour ? counted(Math.round(ms / hour), "hour") : counted(Math.round(ms / minute), "minute");
}

const table = ([head = [], ...rows]: readonly (readonly (string | number)[])[]) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

export function headlineOf({ found, before, drift: { counts }, coverage }: ReviewSummary): string {
  return (
    `${counted(found, "edit")} found, against ${before.found} in the period before. ` +
    `At its end: ${counts.live} live, ${counts.muted} muted, ${counts.corrected + counts.gone} corrected. ` +
    `${coverage.checkedHostCount} of ${counted(coverage.hostCount, "host")} checked, in ${counted(coverage.runs, "run")}.`
  );
}

function chart({ trend }: ReviewSummary): string {
  const most = Math.max(longestBar, ...trend.flatMap(({ found, foundBefore }) => [found, foundBefore]));
  const bar = (block: string, count: number) =>
    `${block.repeat(Math.ceil((count / most) * longestBar))} ${count}`.trimStart();
  const bars = trend.map(({ found }) => bar("█", found));
  const width = Math.max("This period".length, ...bars.map(({ length }) => length));
  const lines = trend.map(
    ({ from, foundBefore }, index) => `${inUtc(from)}  ${bars[index]?.padEnd(width)}  ${bar("░", foundBefore)}`,
  );
  return codeBlock(
    [`${"From".padEnd(20)}  ${"This period".padEnd(width)}  The period before`, ...lines].join("\n"),
    "text",
  );
}

function driftBlock({
  finding,
  hosts,
  status,
  sensitive,
  change,
  window,
  foundAt,
  endedAt,
  decisions,
}: ReportedDrift): string {
  const lines = [
    `Hosts: ${text(hosts.join(", "))} (${streamOf(finding)})`,
    `What changed: ${sentence(change)}`,
    window ? `When: after ${inUtc(window.from)}, and by ${inUtc(window.to)}` : `Found: ${inUtc(foundAt)}`,
    ...(endedAt && driftEndings[status] ? [`${driftEndings[status]} ${inUtc(endedAt)}`] : []),
    ...decisions.map(
      ({ at, by, kind, text: words }) =>
        `${inUtc(at)}, ${text(by ?? "the clock")}${kind === "comment" ? " wrote" : ""}: ${text(words)}`,
    ),
    ...(decisions.length ? [] : ["No decision."]),
  ];
  return `### [${text(finding.task)}](${finding.url})${sensitive ? " (sensitive)" : ""}\n\n${lines.map((line) => `- ${line}`).join("\n")}`;
}

/** Days in a row become "2027-01-04 to 2027-01-08". */
function dayRanges(days: readonly string[]): string {
  const ranges: [first: string, last: string][] = [];
  for (const each of days) {
    const open = ranges.at(-1);
    if (open && shifted(open[1], day).startsWith(each)) open[1] = each;
    else ranges.push([each, each]);
  }
  return ranges.map(([first, last]) => (first === last ? first : `${first} to ${last}`)).join(", ");
}

function coverageBlocks({ hosts, blind, partialRuns, runs }: Coverage): (string | false)[] {
  const rows = hosts.map(({ names, environment, checked, unreachable }) => {
    return [text(names.join(", ")), text(environment), dayRanges(checked) || "**Not checked**", dayRanges(unreachable)];
  });
  const gaps = [
    ...blind.map(
      (each) => `${text(each.task)} (${streamOf(each)}) cannot be predicted in a dry run: ${counted(each.runs, "run")}`,
    ),
    partialRuns.leftOut > 0 && `${counted(partialRuns.leftOut, "run")} left tasks out`,
    partialRuns.incomplete > 0 && `${counted(partialRuns.incomplete, "run")} stopped before the recap`,
    partialRuns.failures > 0 &&
      `${counted(partialRuns.failures, "run")} had a failed task, after which a host may go unchecked`,
    "Whatever no task manages",
  ];
  return [
    "## Coverage",
    runs === 0 && "No run started in this period.",
    rows.length > 0 && table([["Hosts", "Environment", "Checked on (UTC)", "Unreachable on"], ...rows]),
    "### What the checks were blind to",
    gaps.flatMap((gap) => (gap ? `- ${gap}` : [])).join("\n"),
  ];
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
  const { from, to, environment, before, drift } = summary;
  const list = (title: string, total: number, lines: string[]) => [
    `## ${title}: ${total}`,
    [...lines, ...(total > lines.length ? [`- …and ${total - lines.length} more`] : [])].join("\n"),
  ];
  const findings = (title: string, { total, items }: ReviewSummary["opened"]) =>
    list(title, total, items.map(findingLine));
  const fixed = summary.noiseFixed.map((item) => `- Task ${text(item.task)} (${streamOf(item)}): \`${item.cause}\``);
  const ofDrift = driftSections.flatMap(([title, statuses]) => {
    const items = drift.items.filter(({ status }) => statuses.includes(status));
    const count = statuses.reduce((sum, status) => sum + drift.counts[status], 0);
    return count || statuses.includes("live") ? [`## ${title}: ${count}`, ...items.map(driftBlock)] : [];
  });
  return document([
    `# Drift review: ${text(project)}`,
    `From ${inUtc(from)} to ${inUtc(to)}, in ${environment ? text(environment) : "every environment"}. An edit counts once for each host.`,
    headlineOf(summary),
    table([
      ["", "This period", "The period before"],
      ["Edits found", summary.found, before.found],
      ["Findings opened", summary.opened.total, before.opened],
      ["Findings closed", summary.closed.total, before.closed],
      ["Median time to close", duration(summary.medianTimeToCloseMs), duration(before.medianTimeToCloseMs)],
    ]),
    chart(summary),
    ...ofDrift,
    ...coverageBlocks(summary.coverage),
    ...findings("New", summary.opened),
    ...findings("Closed", summary.closed),
    ...findings("Still open", summary.stillOpen),
    ...findings("Muted", summary.muted),
    ...list("Noise fixed", fixed.length, fixed),
  ]);
}
