import { createHash } from "node:crypto";
import { gateSentence } from "./gate.ts";
import { type Finding, findingKinds, type Gate, levelOf, locationOf, type Report } from "./model.ts";
import { describe } from "./wording.ts";

const ruleIdOf = ({ kind, cause }: Finding): string => (cause ? `${kind}/${cause}` : kind);

function digestOf(finding: Finding, hosts: readonly string[]): string {
  const facts = [ruleIdOf(finding), locationOf(finding)?.file, finding.task, hosts];
  return createHash("sha256").update(JSON.stringify(facts)).digest("hex").slice(0, 32);
}

/**
 * The only fingerprint that GitHub reads, in its form: a hash, and a count that tells equal ones apart. Noise is the
 * task's, on any hosts. Drift on other hosts is another alert, which dismissing this one must not hide.
 */
function lineHashes(): (finding: Finding) => string {
  const counts = new Map<string, number>();
  return (finding) => {
    const hash = digestOf(finding, finding.kind === "noise" ? [] : finding.hosts).slice(0, 16);
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
    return `${hash}:${counts.get(hash)}`;
  };
}

export function sarifReport({ runs, gate }: Report): string {
  // The same finding in several runs is one alert, with its latest evidence.
  const alerts = new Map<string, { finding: Finding; playbook: string }>();
  for (const { findings, playbook } of runs) {
    for (const finding of findings) {
      // That leaves out what is muted: GitHub ignores `suppressions`, and would open an alert.
      if (levelOf(finding, gate) === "none") continue;
      const fingerprint = digestOf(finding, finding.hosts);
      const isNoise = finding.kind === "noise";
      const key = isNoise ? fingerprint : `${fingerprint} ${finding.reason}`;
      if (!isNoise || !alerts.has(key) || !gate.offenders.has(alerts.get(key)?.finding ?? finding)) {
        alerts.set(key, { finding, playbook });
      }
    }
  }
  const rules = new Map([...alerts.values()].map(({ finding }) => [ruleIdOf(finding), findingKinds[finding.kind]]));
  const isUnknown = gate.outcome === "unknown";
  const notifications = isUnknown ? [{ level: "error", message: { text: gateSentence(gate) } }] : [];
  const lineHashOf = lineHashes();
  const results = [...alerts].map(([key, { finding, playbook }]) => ({
    ...resultOf(finding, playbook, gate),
    partialFingerprints: { primaryLocationLineHash: lineHashOf(finding), "driftsift/v1": key.slice(0, 32) },
  }));
  const run = {
    tool: {
      driver: { name: "driftsift", rules: [...rules].map(([id, text]) => ({ id, shortDescription: { text } })) },
    },
    invocations: [{ executionSuccessful: !isUnknown, toolExecutionNotifications: notifications }],
    results,
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function resultOf(finding: Finding, playbook: string, gate: Gate): object {
  // Code scanning drops a result that has no location.
  const { file, line } = locationOf(finding) ?? { file: playbook, line: 1 };
  const path = file.toWellFormed().split("/").map(encodeURIComponent).join("/");
  const artifactLocation = { uri: path.startsWith("/") ? `file://${path}` : path };
  return {
    ruleId: ruleIdOf(finding),
    level: levelOf(finding, gate),
    // SARIF reads brackets as links.
    message: {
      text: describe(finding)
        .join("\n")
        .replace(/[\\[\]]/g, "\\$&"),
    },
    locations: [{ physicalLocation: { artifactLocation, region: { startLine: line } } }],
  };
}
