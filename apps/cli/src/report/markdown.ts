import { diffLines } from "./diff-lines.ts";
import { gateSentence } from "./gate.ts";
import { escaped, fenced, link, sentence } from "./markdown-text.ts";
import { type Finding, hostsOf, type Report, titleOf } from "./model.ts";
import { adviceLines, caveatsOf, countsOf, headingOf, shownFindings } from "./wording.ts";

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_LENGTH = 60_000;

export function markdownReport(report: Report): string {
  const verdict = gateSentence(report.gate);
  const blocks = ["## driftsift", ...(verdict ? [`**${verdict}**`] : [])];
  for (const run of report.runs.toReversed()) {
    const page = run.url ? ` · ${link("Open the run", run.url)}` : "";
    blocks.push(
      `### ${escaped(headingOf(run))}`,
      countsOf(run) + page,
      ...caveatsOf(run).map((caveat) => `> ${caveat}`),
    );
    blocks.push(...shownFindings(report, run).map(findingBlock));
  }
  let length = 0;
  const kept = blocks.filter((block) => {
    length += block.length + 2;
    return length <= MAX_LENGTH;
  });
  if (kept.length < blocks.length) kept.push("The rest is left out for length.");
  return `${kept.join("\n\n")}\n`;
}

function findingBlock(finding: Finding): string {
  const place = finding.source ? ` (${escaped(finding.source)})` : "";
  return [
    `#### ${titleOf(finding)}: ${escaped(finding.task)}${place}`,
    `On ${escaped(hostsOf(finding))}. ${sentence(finding.reason)}`,
    fenced("diff", diffLines(finding.diffs)),
    ...adviceLines(finding).map(sentence),
    fenced("yaml", finding.advice?.snippet?.trimEnd().split("\n") ?? []),
  ]
    .filter(Boolean)
    .join("\n\n");
}
