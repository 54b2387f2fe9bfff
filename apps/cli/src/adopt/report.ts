import type { Finding } from "@driftsift/contract";
import { someOf } from "@driftsift/verdict";
import { type FileChange, patchOf } from "../checkout/patch.ts";
import { fenced, sentence } from "../report/markdown-text.ts";
import { print, printable, warn } from "../terminal.ts";
import type { FindingOptions } from "./finding.ts";
import type { Adoption } from "./plan.ts";
import type { Proof } from "./proof.ts";

interface AdoptionReport {
  readonly finding: Finding;
  readonly adoptions: readonly Adoption[];
  readonly changes: readonly FileChange[];
  readonly proof: Proof | null;
  readonly written: boolean;
}

const LEADS: Record<Adoption["outcome"], string> = { adopted: "", agrees: "Git already agrees.", left: "Not adopted." };

function aboutHosts(adoptions: readonly Adoption[]): string[] {
  const hostsByText = new Map<string, Set<string>>();
  const patched = new Set(adoptions.flatMap(({ host, outcome }) => (outcome === "adopted" ? host : [])));
  for (const { host, outcome, notes } of adoptions) {
    if (outcome === "agrees" && patched.has(host)) continue;
    const text = [LEADS[outcome], ...notes].join(" ").trim();
    hostsByText.set(text, (hostsByText.get(text) ?? new Set()).add(host));
  }
  return [...hostsByText].map(([text, hosts]) => `${someOf([...hosts])}: ${text}`);
}

function aboutProof({ outcome, reasons }: Proof): string {
  if (outcome === "passed")
    return `Proved: the check no longer finds the edit${reasons.map((reason) => `, though ${reason}`).join("")}.`;
  return `${outcome === "failed" ? "The proof failed" : "The patch could not be proved"}, so it was dropped: ${reasons.join("; ")}.`;
}

function sentencesOf({ adoptions, changes, proof, written }: AdoptionReport): string[] {
  return [
    ...(adoptions.length > 0
      ? aboutHosts(adoptions)
      : ["No host has this edit any more, so there is nothing to adopt."]),
    ...(proof ? [aboutProof(proof)] : []),
    ...(written
      ? [
          `Wrote ${changes.map(({ file }) => file).join(", ")}. Commit that, and the next check shows the finding as adopted.`,
        ]
      : []),
  ];
}

export function printAdoption(report: AdoptionReport, format: FindingOptions["format"]): void {
  const { finding, adoptions, changes, proof, written } = report;
  const patch = patchOf(changes);
  if (format === "json") {
    const edits = adoptions.map(({ expectation: _, ...adoption }) => adoption);
    const answer = { finding: finding.id, edits, files: changes.map(({ file }) => file), patch, written, proof };
    print(`${JSON.stringify(answer, null, 2)}\n`);
  } else if (format === "markdown") {
    const blocks = [
      sentencesOf(report)
        .map((text) => `- ${sentence(text)}`)
        .join("\n"),
      fenced("diff", patch.split("\n").slice(0, -1)),
    ];
    print(`${blocks.filter(Boolean).join("\n\n")}\n`);
  } else {
    // A host's text must not drive the terminal, and must reach `git apply` as it is.
    if (!written) print(process.stdout.isTTY ? patch.replace(/[^\r\n]+/g, printable) : patch);
    for (const text of sentencesOf(report)) warn(text);
  }
}
