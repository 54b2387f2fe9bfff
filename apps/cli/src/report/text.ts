import { type Colors, printable } from "../terminal.ts";
import { diffLines } from "./diff-lines.ts";
import { gateSentence } from "./gate.ts";
import { type Finding, type FindingKind, type Gate, hostsOf, type Report, type RunReport, titleOf } from "./model.ts";
import { adviceLines, caveatsOf, countsOf, headingOf, shownFindings } from "./wording.ts";

const KIND_COLORS = {
  drift: "red",
  failed: "red",
  unreachable: "red",
  undecided: "yellow",
  silenced: "yellow",
  blind: "yellow",
  noise: "cyan",
  intended: "green",
  "follow-up": "blue",
} as const satisfies Record<FindingKind, keyof Colors>;

const MAX_BRIEF_FINDINGS = 20;

export function gateLine(gate: Gate, colors: Colors): string[] {
  const sentence = gateSentence(gate);
  return sentence ? [colors.bold(colors[gate.outcome === "passed" ? "green" : "red"](sentence))] : [];
}

const quoted = (line: string, colors: Colors) => `    ${colors.dim("│")} ${line}`;

export function quotedDiff(lines: readonly string[], colors: Colors): string[] {
  const paint = (line: string) => (line[0] === "-" ? colors.red : line[0] === "+" ? colors.green : colors.dim)(line);
  return lines.map((line) => quoted(paint(printable(line)), colors));
}

export function textReport(report: Report, colors: Colors): string {
  const blocks = report.runs.map((run) => runLines(report, run, colors).join("\n"));
  blocks.push(...gateLine(report.gate, colors));
  return blocks.length > 0 ? `${blocks.join("\n\n")}\n` : "";
}

function runLines(report: Report, run: RunReport, colors: Colors): string[] {
  const findings = shownFindings(report, run);
  const muted = run.findings.filter((finding) => finding.muted).length;
  const lines = [colors.bold(printable(headingOf(run)))];
  const shown = report.detail === "brief" ? findings.slice(0, MAX_BRIEF_FINDINGS) : findings;
  for (const finding of shown) lines.push("", ...findingLines(finding, colors));
  if (shown.length < findings.length) lines.push("", `  ${findings.length - shown.length} more are on the run's page.`);
  if (findings.length > 0) lines.push("");
  lines.push(`  ${countsOf(run)}`, ...caveatsOf(run).map((caveat) => `  ${colors.yellow(caveat)}`));
  if (muted > 0) lines.push(`  ${colors.dim(`Findings that are muted, accepted or in the baseline: ${muted}`)}`);
  if (run.url) lines.push(`  ${printable(run.url)}${run.duplicate ? colors.dim(" (already uploaded)") : ""}`);
  return lines;
}

function findingLines(finding: Finding, colors: Colors): string[] {
  const title = colors.bold(colors[KIND_COLORS[finding.kind]](titleOf(finding)));
  // The diff of noise says nothing that its advice does not.
  const diff = finding.kind === "noise" && finding.advice?.offendingLine ? [] : diffLines(finding.diffs);
  return [
    `  ${title}  ${printable(finding.task)}  ${colors.dim(printable(finding.source ?? ""))}`.trimEnd(),
    `    on ${printable(hostsOf(finding))}`,
    `    ${printable(finding.reason)}`,
    ...quotedDiff(diff, colors),
    ...adviceLines(finding).map((line) => `    ${printable(line)}`),
    ...(finding.advice?.snippet?.trimEnd().split("\n") ?? []).map((line) => quoted(printable(line), colors)),
  ];
}
