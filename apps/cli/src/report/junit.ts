import { printable } from "../terminal.ts";
import { gateSentence } from "./gate.ts";
import { type Finding, type Gate, hostsOf, type Report, titleOf } from "./model.ts";
import { caveatsOf, countsOf, describe, headingOf } from "./wording.ts";

interface Case {
  readonly name: string;
  readonly classname: string;
  readonly outcome?: "failure" | "error" | "skipped";
  readonly lines: readonly string[];
}

/** A test case for each finding. It fails if it fails the gate or, where there is none, if it is drift. */
export function junitReport({ runs, gate }: Report): string {
  const suites = runs.map((run) => {
    const summary = { name: "summary", classname: run.playbook, lines: [countsOf(run), ...caveatsOf(run)] };
    return suite(headingOf(run), [summary, ...run.findings.map((finding) => caseOf(finding, run.playbook, gate))]);
  });
  // No finding stands for these, and the report must not look green.
  if (gate.outcome === "unknown" || (gate.outcome === "failed" && gate.offenders.size === 0)) {
    const outcome = gate.outcome === "unknown" ? "error" : "failure";
    suites.push(suite("gate", [{ name: "gate", classname: "driftsift", outcome, lines: [gateSentence(gate) ?? ""] }]));
  }
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="driftsift">\n${suites.join("")}</testsuites>\n`;
}

function caseOf(finding: Finding, playbook: string, gate: Gate): Case {
  const fails = gate.outcome === "none" ? finding.kind === "drift" : gate.offenders.has(finding);
  return {
    name: `${titleOf(finding)}: ${finding.task} on ${hostsOf(finding)}`,
    classname: finding.source ?? playbook,
    outcome: finding.muted ? "skipped" : fails ? "failure" : undefined,
    lines: describe(finding),
  };
}

function suite(name: string, cases: readonly Case[]): string {
  const count = (outcome: Case["outcome"]) => cases.filter((one) => one.outcome === outcome).length;
  const totals = `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
  return `  <testsuite name="${xml(name)}" ${totals} time="0">\n${cases.map(testCase).join("")}  </testsuite>\n`;
}

function testCase({ name, classname, outcome, lines }: Case): string {
  const text = lines.map(xml).join("\n");
  let body = `<system-out>${text}</system-out>`;
  if (outcome === "skipped") body = `<skipped/>${body}`;
  else if (outcome) body = `<${outcome} type="driftsift" message="${xml(lines[0] ?? "")}">${text}</${outcome}>`;
  return `    <testcase name="${xml(name)}" classname="${xml(classname)}" time="0">${body}</testcase>\n`;
}

const xml = (text: string): string =>
  printable(text.toWellFormed())
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
