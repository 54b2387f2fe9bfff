import { noiseLeftOut, type PlanItem, type PlanSection, planHeadline, planSections } from "@driftsift/contract";
import { gateSentence } from "../report/gate.ts";
import { escaped, fenced, link, sentence } from "../report/markdown-text.ts";
import type { PlanReport } from "./report.ts";

interface Room {
  readonly items: number;
  readonly lines: number;
}

/** Ever less of each diff, and then of each list, so that no section is lost to a long one above it. */
const rooms: readonly Room[] = [
  { items: 500, lines: 300 },
  { items: 500, lines: 60 },
  { items: 100, lines: 20 },
  { items: 30, lines: 12 },
  { items: 10, lines: 6 },
  { items: 3, lines: 0 },
  { items: 0, lines: 0 },
];

function itemBlock(item: PlanItem, room: Room): string {
  const task = item.task === null ? "" : `**${escaped(item.task).trim() || "(no name)"}**`;
  const where = [
    item.source && `(${escaped(item.source)})`,
    item.hosts && `${task ? "on" : "Hosts"} ${escaped(item.hosts)}`,
  ];
  const findings = item.findings.map(({ url, state }) => `${link("Its finding", url)} is ${state}.`);
  const leftOut = item.linesLeftOut + Math.max(0, item.lines.length - room.lines);
  const lines = [...item.lines.slice(0, room.lines), ...(leftOut > 0 ? [`@@ ${leftOut} more lines @@`] : [])];
  const notes = [...item.notes.map(sentence), ...findings].join(" ");
  const heading = [task, ...where].filter(Boolean).join(" ");
  return [`- ${heading}${notes && `\\\n  ${notes}`}`, fenced("diff", lines)].filter(Boolean).join("\n\n");
}

function sectionBlocks({ title, items, isBackground }: PlanSection, room: Room): string[] {
  const blocks = items.slice(0, room.items).map((item) => itemBlock(item, room));
  if (items.length > room.items) blocks.push(`${items.length - room.items} more are on the plan's page.`);
  if (!isBackground) return [`### ${title}`, ...blocks];
  return [`<details><summary>${title} (${items.length})</summary>`, ...blocks, "</details>"];
}

function render({ plan, caveats, gate }: PlanReport, room: Room): string {
  const verdict = gateSentence(gate);
  const about = plan ? `: ${escaped(plan.playbook)} in ${escaped(plan.environment)}` : "";
  const blocks = [
    `## driftsift plan${about}`,
    [plan ? planHeadline(plan) : "No plan could be made.", verdict && `**${verdict}**`].filter(Boolean).join(" "),
    ...caveats.map((caveat) => `> ${sentence(caveat)}`),
  ];
  if (plan) {
    const commit = plan.commit && `Checked at ${escaped(plan.commit.slice(0, 8))}.`;
    blocks.push(...planSections(plan).flatMap((section) => sectionBlocks(section, room)));
    blocks.push([commit, noiseLeftOut(plan), link("Open the plan", plan.url)].filter(Boolean).join(" "));
  }
  return `${blocks.join("\n\n")}\n`;
}

/** The fullest form that has at most so many bytes. */
export function planMarkdown(report: PlanReport, mostBytes: number): string {
  let text = "";
  for (const room of rooms) {
    text = render(report, room);
    if (Buffer.byteLength(text) <= mostBytes) break;
  }
  return text;
}
