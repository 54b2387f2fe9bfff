import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, cpSync, existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { sharedServer } from "../testing/project.ts";
import { fromRoot, historyRuns, PLAYBOOK, Workspace } from "../testing/workspace.ts";

const connect = sharedServer();

const TEMPLATE = "# Made at {{ now() }}\nport = {{ port }}\nunlisted\n";

function noisyWorkspace(...more: string[]) {
  const workspace = new Workspace();
  workspace.write("group_vars/all.yml", 'port: "{{ 60000 | random }}"\n');
  workspace.write("templates/app.j2", TEMPLATE);
  workspace.tasks('{name: Configure, template: "src=app.j2 dest={{ root }}/app.conf"}', ...more);
  return workspace;
}

test("a proved patch makes noise quiet, leaves a writer alone, and hides no hand edit", async () => {
  const workspace = noisyWorkspace('{name: Count, raw: "echo ran >> {{ root }}/runs"}');
  const { status, stdout, stderr } = await workspace.cli("fix", "--write", "--", "ansible-playbook", "site.yml");
  expect([status, stdout]).toEqual([0, ""]);
  expect(stderr).toMatch(
    /changes its hosts[\s\S]*Fixed:\n {2}Configure[\s\S]*Left for you:\n {2}Count[\s\S]*1 of 2 noisy/,
  );
  expect(stderr).not.toContain("unlisted");
  expect(workspace.read("templates/app.j2")).toBe("# Made\nport = {{ port }}\nunlisted\n");
  expect(workspace.read("site.yml")).not.toContain("changed_when");

  const configuration = workspace.read("fleet/web1/app.conf");
  workspace.write("fleet/web1/app.conf", `${configuration}debug = on\n`);
  expect((await workspace.start(PLAYBOOK).done).stdout).toMatch(/\n unlisted\n-debug = on\n/);
  expect(workspace.read("fleet/web1/app.conf")).toBe(configuration);
});

test("an archive that is packed anew and a recursive chmod go quiet, and an edit to their files is still found", async () => {
  const workspace = new Workspace();
  workspace.write("tool/conf", "a = 1\n");
  workspace.write("fleet/web1/tree/file", "");
  let packed = 0;
  const server = createServer((_, response) =>
    response.end(execFileSync("tar", ["cz", `--mtime=@${1e9 + packed++}`, "tool"], { cwd: workspace.folder })),
  ).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/tool.tgz`;
  // The copy goes into the home folder, unless root owns the destination.
  if (process.getuid?.() === 0) chownSync(workspace.path("fleet/web1"), 1, 1);
  workspace.tasks(
    `{name: Unpack, unarchive: "src=${url} dest={{ root }} remote_src=yes"}`,
    '{name: Close, command: "chmod -R go-rwx {{ root }}/tree"}',
  );
  const { stderr } = await workspace.cli("fix", "--write", "--", ...PLAYBOOK);
  expect(stderr).toMatch(/fixes 2 of 2 noisy tasks.* A run has proved it/);

  workspace.write("fleet/web1/tool/conf", "a = 2\n");
  chmodSync(workspace.path("fleet/web1/tree/file"), 0o666);
  expect((await workspace.start(PLAYBOOK).done).stdout).toContain("changed=2 ");
  expect(workspace.read("fleet/web1/tool/conf")).toBe("a = 1\n");
});

test("Ctrl-C during the proof leaves the checkout as it was", async () => {
  const workspace = noisyWorkspace();
  // Stands in for Ansible once the patch is in place.
  const script = 'grep -q seed group_vars/all.yml || exec "$@"; touch trying; exec sleep 50';
  const { pid, done } = workspace.startCli(["fix", "--write", "--", "sh", "-c", script, "sh", ...PLAYBOOK]);
  await vi.waitUntil(() => existsSync(workspace.path("trying")), { timeout: 50_000 });
  process.kill(-pid, "SIGINT");
  expect(await done).toMatchObject({ status: 130, stdout: "" });
  expect([workspace.read("templates/app.j2"), workspace.read("group_vars/all.yml")]).toEqual([
    TEMPLATE,
    expect.not.stringContaining("seed"),
  ]);
});

test("saved runs and the server give one patch, and accepted noise passes a gate that drift still fails", async () => {
  const workspace = new Workspace();
  cpSync(fromRoot("fixtures/histories/web-fleet/playbook"), workspace.folder, { recursive: true });
  const runs = historyRuns("web-fleet", ...Array.from({ length: 13 }, (_, index) => index + 1));
  const { name, api } = await connect(workspace);
  await workspace.cli("upload", "--no-detect", ...runs);
  workspace.env.DRIFTSIFT_TOKEN = (await api(`/projects/${name}/tokens`, { name: "reader", scope: "read" })).token;

  const { status, stdout: patch } = await workspace.cli("fix", ...runs);
  expect([status, patch]).toEqual([0, expect.stringContaining("\n+# Generated\n")]);
  expect(JSON.parse((await workspace.cli("fix", "--format", "json")).stdout).patch).toBe(patch);
  const { items } = await api(`/projects/${name}/noise?cause=touch`);
  const one = await workspace.cli(...items[0].fixCommand.split(" ").slice(1));
  expect(one.stdout.match(/^\+.*/gm)).toEqual([
    "+++ b/site.yml",
    expect.stringContaining("modification_time: preserve"),
  ]);
  expect(await workspace.start(["git", "apply"], Buffer.from(patch)).done).toMatchObject({ status: 0 });

  workspace.write(".driftsift-accepted.yml", "accepted:\n  - task: '*'\n");
  const gated = await workspace.cli("analyze", ...runs, "--fail-on", "noise,drift", "--format", "json");
  expect(JSON.parse(gated.stdout).gate).toEqual({ outcome: "failed", reasons: [expect.stringMatching(/^drift /)] });
});
