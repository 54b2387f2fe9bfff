import { expect, test } from "vitest";
import { plainFinding } from "./run-report.ts";
import { sarifReport } from "./sarif.ts";

const drift = {
  ...plainFinding,
  kind: "drift",
  task: "Render",
  source: "site.yml:4",
  hosts: ["a"],
  hostCount: 1,
  reason: "Edited.",
};
const noise = { ...drift, kind: "noise", cause: "touch" };

/** As GitHub's docs have it: each result is an open alert, known by its rule, its file and one fingerprint. */
function alertsOf(...findings: object[]): string[] {
  const gate = { outcome: "none", reasons: [], offenders: new Set() };
  const { results } = JSON.parse(sarifReport({ runs: [{ playbook: "site.yml", findings }], gate })).runs[0];
  return results.map(({ ruleId, locations, partialFingerprints }) =>
    [ruleId, locations[0].physicalLocation.artifactLocation.uri, partialFingerprints.primaryLocationLineHash].join(),
  );
}

test("a muted finding opens no alert", () => {
  expect(alertsOf({ ...drift, muted: true }, { ...noise, muted: true })).toEqual([]);
});

test("an alert stays the same when its task moves, and two findings of one task are two alerts", () => {
  const moved = { source: "site.yml:40", reason: "Edited before Tuesday." };
  expect(alertsOf({ ...drift, ...moved }, { ...noise, ...moved, hosts: ["a", "b"] })).toEqual(alertsOf(drift, noise));
  const onB = { hosts: ["b"] };
  expect(new Set(alertsOf(drift, { ...drift, ...onB }, noise, { ...noise, ...onB })).size).toBe(4);
  expect(alertsOf({ ...drift, ...onB })).not.toEqual(alertsOf(drift));
});
