import type { JsonObject, Run, Status } from "@driftsift/ansible";
import { expect, test } from "vitest";
import { outlineOf } from "../testing/adopting.ts";
import { proofOf } from "./proof.ts";

const outline = outlineOf([
  { name: "Configure", path: "/ci/site.yml:3", isFinding: true, changes: [{ verdict: "drift", hosts: ["web1"] }] },
  { name: "Other", path: "/ci/site.yml:5" },
  { name: "Noisy", path: "/ci/site.yml:7", changes: [{ verdict: "noise", hosts: ["web1"] }] },
]);
const expectation = {
  host: "web1",
  texts: [{ path: "/etc/app", found: "# 1\nport 81\n", wanted: "# 2\nport 81\n" }],
  fields: [{ path: "/etc/app", name: "mode" }],
};
const wants = (after: string) => ({ diff: [{ before_header: "/etc/app", before: "# 1\nport 81\n", after }] });

test.each<[string, Record<string, [Status, JsonObject?]>, string]>([
  ["the task is ok, beside old noise", { Configure: ["ok"], Noisy: ["changed"] }, "passed"],
  ["only the time stamp differs", { Configure: ["changed", wants("# 3\nport 81\n")] }, "passed"],
  ["the line still differs", { Configure: ["changed", wants("# 3\nport 80\n")] }, "failed"],
  [
    "the mode still differs",
    { Configure: ["changed", { diff: { before: { mode: "0600" }, after: { mode: "0644" } } }] },
    "failed",
  ],
  ["another task now changes", { Configure: ["ok"], Other: ["changed"] }, "failed"],
  ["the task fails", { Configure: ["failed"] }, "failed"],
  ["the task is skipped", { Configure: ["skipped"] }, "unknown"],
  ["the host is unreachable", { Other: ["unreachable"] }, "unknown"],
])("where %s, the proof's outcome is right", (_, results, outcome) => {
  const tasks = Object.entries(results).map(([name, [status, data = {}]]) => ({
    name,
    path: "/home/site.yml:9",
    results: [{ host: "web1", status, data }],
  }));
  expect(proofOf([{ plays: [{ tasks }] } as unknown as Run], outline, [expectation]).outcome).toBe(outcome);
});
