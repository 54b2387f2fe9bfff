import { noiseLeftOut, type PlanItem, planHeadline, planSections } from "@driftsift/contract";
import { gateLine, quotedDiff } from "../report/text.ts";
import { type Colors, printable } from "../terminal.ts";
import type { PlanReport } from "./report.ts";

const mostLines = 60;

function itemLines(item: PlanItem, colors: Colors): string[] {
  const leftOut = item.linesLeftOut + Math.max(0, item.lines.length - mostLines);
  return [
    "",
    ...(item.task === null ? [] : [`  ${printable(item.task)}  ${colors.dim(printable(item.source ?? ""))}`.trimEnd()]),
    ...[item.hosts && `on ${item.hosts}`, ...item.notes].filter(Boolean).map((line) => `    ${printable(line)}`),
    ...quotedDiff([...item.lines.slice(0, mostLines), ...(leftOut > 0 ? [`@@ ${leftOut} more lines @@`] : [])], colors),
    ...item.findings.map(({ url, state }) => `    Its finding is ${state}: ${printable(url)}`),
  ];
}

export function planText({ plan, caveats, gate }: PlanReport, colors: Colors): string {
  const blocks: string[][] = [];
  if (plan) {
    blocks.push([colors.bold(printable(`Plan for ${plan.playbook} in ${plan.environment}`))]);
    for (const { title, items } of planSections(plan))
      blocks.push([colors.bold(title), ...items.flatMap((item) => itemLines(item, colors))]);
  }
  const summary = plan
    ? [planHeadline(plan), noiseLeftOut(plan) ?? "", printable(plan.url)]
    : ["No plan could be made."];
  blocks.push(
    [...caveats.map((caveat) => colors.yellow(printable(caveat))), ...summary].filter(Boolean),
    gateLine(gate, colors),
  );
  return `${blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}
