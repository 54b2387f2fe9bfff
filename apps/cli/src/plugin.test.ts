import { statSync } from "node:fs";
import { placedResults, readRuns } from "@driftsift/ansible";
import { expect, test } from "vitest";
import { recordingWorkspace } from "./testing/recording-workspace.ts";

const SITE = `
- hosts: all
  roles: [web]
  tasks:
    - {name: Predicted, copy: {dest: "{{ root }}/never", content: x}, check_mode: true}
    - {name: Ignored, fail: {}, ignore_errors: true}
    - {name: Delegated, debug: {}, delegate_to: web2, changed_when: "1 > 2"}
    - {name: Hidden, debug: {msg: HiddenByNoLog}, no_log: true, loop: [HiddenByNoLog]}
    - {name: No diff, file: {path: "{{ root }}/d", state: directory}, diff: false, notify: changes}
    - {name: Tagged, debug: {}, tags: [slow]}
  handlers:
    - {name: Audit, debug: {}, listen: changes}
`;

const runIn = (text: string) => readRuns(Buffer.from(text)).runs[0];
const rowsOf = (text: string) => {
  const run = runIn(text);
  return run ? placedResults(run) : [];
};

test("records what the json callback does, and what it leaves out", async () => {
  const workspace = recordingWorkspace(["web1", "web2"]);
  workspace.write("site.yml", SITE);
  workspace.write("roles/web/tasks/main.yml", "- {name: Change, debug: {}, changed_when: true, notify: Restart}\n");
  workspace.write("roles/web/handlers/main.yml", "- {name: Restart, debug: {}}\n");
  const { status, stdout } = await workspace.shell(
    "ANSIBLE_STDOUT_CALLBACK=ansible.posix.json ansible-playbook site.yml --diff --limit web1 --skip-tags slow -e unused=FromTheCommandLine",
  );
  expect(status).toBe(0);
  const recorded = workspace.read("run.jsonl");
  const outline = (text: string) =>
    rowsOf(text).map(({ task, result }) => [task.id, task.name, task.path, result.status, result.data.action]);
  expect(outline(recorded)).toEqual(outline(stdout));
  expect(runIn(recorded)).toMatchObject({
    complete: true,
    stats: runIn(stdout)?.stats,
    hints: { mode: "apply", limit: "web1", skipTags: ["slow"], ansibleVersion: expect.stringMatching(/^2\./) },
  });

  const rows = Object.fromEntries(rowsOf(recorded).map(({ task, result }) => [task.name, { task, result }]));
  const handler = (trigger: string) => ({
    task: { hints: { handler: true } },
    result: { hints: { notifiedBy: [rows[trigger]?.task.id] } },
  });
  expect(rows).toMatchObject({
    "web : Change": { task: { hints: { role: "web", handler: false } }, result: { hints: { checkMode: false } } },
    Predicted: { result: { hints: { checkMode: true }, data: { diff: [{ after: "x" }] } } },
    Ignored: { result: { status: "failed", hints: { ignoreErrors: true } } },
    Delegated: { task: { hints: { changedWhen: ["1 > 2"] } }, result: { hints: { delegatedTo: "web2" } } },
    "web : Restart": handler("web : Change"),
    Audit: handler("No diff"),
  });
  expect(rows["No diff"]?.result.data).not.toHaveProperty("diff");
  expect(recorded).not.toMatch(/HiddenByNoLog|FromTheCommandLine/);
  expect(statSync(workspace.path("run.jsonl")).mode & 0o777).toBe(0o600);
});

test("keeps each host's results under the free strategy, and over two playbooks", async () => {
  const workspace = recordingWorkspace(["web1", "web2"]);
  workspace.write("site.yml", "- {hosts: all, strategy: free, tasks: [{name: Look, debug: {}}]}\n");
  await workspace.shell("ansible-playbook site.yml site.yml");
  const entries = runIn(workspace.read("run.jsonl"))?.plays.flatMap((play) => play.tasks);
  expect(entries?.map(({ results }) => results.map(({ host }) => host))).toEqual([
    ["web1"],
    ["web2"],
    ["web1"],
    ["web2"],
  ]);
});

test.each(["missing/run.jsonl", "/dev/full"])(
  "warns once, and the play passes, if it cannot write %s",
  async (output) => {
    const workspace = recordingWorkspace(["web1"]);
    workspace.tasks("debug: {}", "debug: {}");
    const { status, stderr } = await workspace.shell(`DRIFTSIFT_OUTPUT=${output} ansible-playbook site.yml`);
    expect([status, stderr.match(/WARNING\]: (?:driftsift|Failure|Callback)/g)]).toEqual([0, ["WARNING]: driftsift"]]);
  },
);
