import { printable } from "../terminal.ts";
import { diffLines } from "./diff-lines.ts";
import { gateSentence } from "./gate.ts";
import { type Finding, hostsOf, type Report, titleOf } from "./model.ts";
import { adviceLines, caveatsOf, countsOf, headingOf, shownFindings } from "./wording.ts";

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_LENGTH = 60_000;

export function markdownReport(report: Report): string {
  const sentence = gateSentence(report.gate);
  const blocks = ["## driftsift", ...(sentence ? [`**${sentence}**`] : [])];
  for (const run of report.runs.toReversed()) {
    const link = run.url ? ` · [Open the run](<${encodeURI(run.url)}>)` : "";
    blocks.push(
      `### ${escaped(headingOf(run))}`,
      countsOf(run) + link,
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

/** A zero-width space keeps a name from mentioning a person, or becoming a link. */
const escaped = (text: string): string =>
  printable(text)
    .replace(/[\\`*_[\]<>|~&!#$]/g, "\\$&")
    .replace(/@|:(?=\/\/)|www(?=\.)/g, "$&\u200b");

/** Keeps the engine's code spans, inside which nothing is markup. */
const sentence = (text: string): string =>
  text
    .split(/((?<!`)`[^`]+`(?!`))/)
    .map((part, index) => (index % 2 === 1 ? printable(part) : escaped(part)))
    .join("");

function fenced(language: string, lines: readonly string[]): string {
  if (lines.length === 0) return "";
  const body = lines.map(printable).join("\n");
  const fence = "`".repeat(Math.max(2, ...(body.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${body}\n${fence}`;
}
