import { expect, test } from "vitest";
import { PLAYBOOK, Workspace } from "../testing/workspace.ts";

const QUIET = '{name: Folder, file: {path: "{{ root }}/app", state: directory}}';
const NOISY = "{name: Look, command: uname}";

test("a playbook that converges passes, also if it cleans out this machine's temporary files", async () => {
  const workspace = new Workspace();
  workspace.write("temporary/other", "");
  workspace.env.TMPDIR = workspace.path("temporary");
  const clean = `{name: Clean, shell: "rm -r ${workspace.env.TMPDIR}/driftsift-*", changed_when: false}`;
  workspace.tasks(QUIET, "{name: Probe, fail: {}, ignore_errors: true}", clean);
  const { status, stdout } = await workspace.cli("idempotence", "--", ...PLAYBOOK);
  expect([status, stdout.match(/PLAY RECAP/g)?.length]).toEqual([0, 2]);
});

test("a baseline excuses known noise, and new noise gets its place, cause and fix", async () => {
  const workspace = new Workspace();
  const withBaseline = (...flags: string[]) =>
    workspace.cli("idempotence", "--baseline", "noise.json", ...flags, "--", ...PLAYBOOK);
  workspace.tasks(NOISY);
  expect(await withBaseline()).toMatchObject({ status: 1, stdout: "" });
  expect(await withBaseline("--update-baseline")).toMatchObject({ status: 0 });
  expect(JSON.parse(workspace.read("noise.json")).known).toEqual([
    { file: "site.yml", task: "Look", cause: "unguarded-command" },
  ]);

  workspace.tasks('{name: Mark, file: {path: "{{ root }}/mark", state: touch}}', NOISY);
  const { status, stdout } = await withBaseline();
  expect([status, stdout]).toEqual([10, expect.stringMatching(/noise \(touch\) {2}Mark {2}site\.yml:3[\s\S]*Fix: /)]);
  expect(stdout).not.toContain("unguarded-command");
});

test.each([
  [
    "a task fails the second time",
    '- {hosts: all, tasks: [{command: "mkdir {{ root }}/once"}]}',
    10,
    "failed in the second run",
  ],
  ["no host matches", "- {hosts: nobody, tasks: [{debug: {}}]}", 10, "no host matched"],
  // An ssh that is `false` fails without opening a connection.
  [
    "a host is unreachable",
    "- {hosts: all, vars: {ansible_connection: ssh, ansible_ssh_executable: 'false'}, tasks: [{ping: {}}]}",
    10,
    "unreachable",
  ],
  ["the playbook is broken", "- {hosts: all, tasks: 3}", 11, "started no play"],
])("does not pass if %s", async (_, playbook, status, reason) => {
  const workspace = new Workspace();
  workspace.write("site.yml", playbook);
  expect(await workspace.cli("idempotence", "--", ...PLAYBOOK)).toMatchObject({
    status,
    stdout: expect.stringContaining(reason),
  });
});
