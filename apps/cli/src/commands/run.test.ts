import { existsSync, readFileSync, statSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { startServerProcess } from "../../../../scripts/server-process.mjs";
import { connect as connectTo, sharedServer } from "../testing/project.ts";
import { PLAYBOOK, Workspace } from "../testing/workspace.ts";

const connect = sharedServer();
const CONFIGURE = '{name: Configure, copy: {dest: "{{ root }}/app.conf", content: "debug=off\\n"}}';
const OWN_CALLBACK = `
from ansible.plugins.callback import CallbackBase
class CallbackModule(CallbackBase):
    CALLBACK_VERSION, CALLBACK_TYPE, CALLBACK_NEEDS_ENABLED = 2.0, "aggregate", True
    def v2_playbook_on_stats(self, stats):
        self._display.display("own callback ran")
`;

test("a noisy task is fixed and goes quiet, and a hand edit still fails the gate", { timeout: 120_000 }, async () => {
  const workspace = new Workspace();
  const { runs } = await connect(workspace);
  const run = (gates: string, ...flags: string[]) =>
    workspace.cli("run", "--fail-on", gates, "--", ...PLAYBOOK, ...flags);

  workspace.tasks(CONFIGURE, "{name: Look, command: uname}");
  expect(await run("drift")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/PLAY RECAP[\s\S]*gate passed/),
  });
  expect(await run("noise")).toMatchObject({ status: 10, stdout: expect.stringContaining("unguarded-command") });

  workspace.tasks(CONFIGURE, "{name: Look, command: uname, changed_when: false}");
  expect(await run("drift,noise,silenced")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("nothing changed"),
  });

  workspace.write("fleet/web1/app.conf", "debug=on\n");
  const { status, stdout } = await run("drift", "--check");
  const [latest] = await runs();
  expect([status, latest.mode, latest.verdicts.drift]).toEqual([10, "check", 1]);
  for (const text of ["drift  Configure  site.yml:3", "│ -debug=on", "│ +debug=off", latest.url])
    expect(stdout).toContain(text);
  expect(workspace.spooled()).toEqual([]);
});

test("keeps the user's callbacks, reports a silenced write, and passes on Ansible's status", async () => {
  const workspace = new Workspace();
  await connect(workspace);
  workspace.write("plugins/own.py", OWN_CALLBACK);
  workspace.write(
    "ansible.cfg",
    "[defaults]\ninventory = hosts.ini\ngathering = explicit\ncallback_plugins = plugins\ncallbacks_enabled = own\n",
  );
  workspace.tasks(
    '{name: Hush, copy: {dest: "{{ root }}/stamp", content: new}, changed_when: false}',
    "{fail: {msg: \"token is [{{ lookup('env', 'DRIFTSIFT_TOKEN') }}]\"}}",
  );
  const { status, stdout, stderr } = await workspace.cli(
    "run",
    "--fail-on",
    "silenced",
    "--format",
    "json",
    "--",
    ...PLAYBOOK,
  );
  expect([status, stderr]).toEqual([2, expect.stringMatching(/token is \[\][\s\S]*own callback ran/)]);
  expect(JSON.parse(stdout)).toMatchObject({
    runs: [{ failed: 1, findings: [{ kind: "silenced", task: "Hush" }] }],
    gate: { outcome: "failed" },
  });
});

test("an outage fails no deploy and passes no gate, and the runs arrive afterwards", { timeout: 120_000 }, async () => {
  const workspace = new Workspace();
  const dataDir = workspace.path("data");
  let server = await startServerProcess({ dataDir });
  const { runs } = await connectTo(workspace, server);
  await server.stop();
  workspace.tasks("debug: {}");
  workspace.env.DRIFTSIFT_RETRIES = "1";

  expect(await workspace.cli("run", "--", ...PLAYBOOK)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("spool"),
  });
  expect(await workspace.cli("run", "--fail-on", "drift", "--", ...PLAYBOOK)).toMatchObject({ status: 11 });
  expect(workspace.spooled().map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600, 0o600, 0o600]);
  for (const file of workspace.spooled())
    expect(readFileSync(file, "utf8")).not.toContain(workspace.env.DRIFTSIFT_TOKEN);

  server = await startServerProcess({ dataDir, env: { PORT: new URL(server.url).port } });
  try {
    expect(await workspace.cli("run", "--", ...PLAYBOOK)).toMatchObject({ status: 0 });
    expect([(await runs()).length, workspace.spooled()]).toEqual([3, []]);
  } finally {
    await server.stop();
  }
});

test.each([
  ["Ctrl-C", "SIGINT", -1],
  ["SIGTERM to driftsift alone", "SIGTERM", 1],
  ["kill -9 of the whole job", "SIGKILL", -1],
] as const)("%s in the middle of a play keeps what was done", async (_, signal, sign) => {
  const workspace = new Workspace();
  const { runs } = await connect(workspace);
  workspace.tasks("debug: {}", '{shell: "touch {{ root }}/started; sleep 2"}', '{command: "touch {{ root }}/never"}');
  const job = workspace.startCli(["run", "--fail-on", "drift", "--", ...PLAYBOOK]);
  await vi.waitUntil(() => existsSync(workspace.path("fleet/web1/started")), { timeout: 30_000 });
  expect(job.output.stdout).toContain("ok: [web1]");
  process.kill(sign * job.pid, signal);

  expect([0, 10, 11]).not.toContain((await job.done).status);
  if (signal === "SIGKILL")
    await vi.waitUntil(async () => (await workspace.cli("upload")).stderr.includes("Sent 1 run"), 20_000);
  expect(await runs()).toMatchObject([{ complete: false, results: 1 }]);
  expect([existsSync(workspace.path("fleet/web1/never")), workspace.spooled()]).toEqual([false, []]);
});

test("wrong usage is refused before anything runs, and a command that records nothing passes no gate", async () => {
  const workspace = new Workspace();
  const touch = ["--", "touch", "ran"];
  expect(await workspace.cli("run", "--project", "p", ...touch)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("DRIFTSIFT_URL"),
  });
  await connect(workspace);
  expect(await workspace.cli("run", "--fail-on", "drfit", ...touch)).toMatchObject({ status: 1 });
  expect(existsSync(workspace.path("ran"))).toBe(false);
  expect(await workspace.cli("run", "--", "no-such-program")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("not found"),
  });
  expect(await workspace.cli("run", "--fail-on", "drift", ...touch)).toMatchObject({ status: 11 });
  expect(workspace.spooled()).toEqual([]);
});
