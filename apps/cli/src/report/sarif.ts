import { createHash } from "node:crypto";
import { gateSentence } from "./gate.ts";
import { type Finding, findingKinds, type Gate, levelOf, locationOf, type Report } from "./model.ts";
import { describe } from "./wording.ts";

const ruleIdOf = ({ kind, cause }: Finding): string => (cause ? `${kind}/${cause}` : kind);

export function sarifReport({ runs, gate }: Report): string {
  // The same finding in several runs is one alert, with its latest evidence.
  const alerts = new Map<string, { finding: Finding; playbook: string }>();
  for (const { findings, playbook } of runs) {
    for (const finding of findings) {
      if (levelOf(finding, gate) === "none" && !finding.muted) continue;
      const facts = [ruleIdOf(finding), locationOf(finding)?.file, finding.task, finding.hosts];
      const fingerprint = createHash("sha256").update(JSON.stringify(facts)).digest("hex").slice(0, 32);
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
  const run = {
    tool: {
      driver: { name: "driftsift", rules: [...rules].map(([id, text]) => ({ id, shortDescription: { text } })) },
    },
    invocations: [{ executionSuccessful: !isUnknown, toolExecutionNotifications: notifications }],
    results: [...alerts].map(([key, { finding, playbook }]) => resultOf(finding, playbook, key.slice(0, 32), gate)),
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function resultOf(finding: Finding, playbook: string, fingerprint: string, gate: Gate): object {
  // Code scanning drops a result that has no location.
  const { file, line } = locationOf(finding) ?? { file: playbook, line: 1 };
  const path = file.toWellFormed().split("/").map(encodeURIComponent).join("/");
  const artifactLocation = { uri: path.startsWith("/") ? `file://${path}` : path };
  return {
    ruleId: ruleIdOf(finding),
    level: finding.muted ? "note" : levelOf(finding, gate),
    // SARIF reads brackets as links.
    message: {
      text: describe(finding)
        .join("\n")
        .replace(/[\\[\]]/g, "\\$&"),
    },
    locations: [{ physicalLocation: { artifactLocation, region: { startLine: line } } }],
    partialFingerprints: { "driftsift/v1": fingerprint },
    ...(finding.muted && { suppressions: [{ kind: "external" }] }),
  };
}
