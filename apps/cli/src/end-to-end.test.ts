import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { hostname } from "node:os";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { sharedServer } from "./testing/project.ts";
import { fromRoot, Workspace } from "./testing/workspace.ts";

const connect = sharedServer();

const UPLOAD =
  'curl --fail-with-body -sS -H "Authorization: Bearer $DRIFTSIFT_TOKEN" --data-binary @run.json "$DRIFTSIFT_URL/api/v1/projects/$DRIFTSIFT_PROJECT/runs"';

test("the json callback and curl find a hand edit, and nothing else, as drift", { timeout: 120_000 }, async () => {
  const workspace = new Workspace(["web1", "web2"]);
  const { api } = await connect(workspace);
  workspace.tasks(
    '{name: Configure, copy: {dest: "{{ root }}/app.conf", content: "workers=4\\ndebug=off\\n"}}',
    "{name: Look, command: uname}",
  );
  const verdicts = [];
  for (const number of [1, 2, 3, 4]) {
    if (number === 3) workspace.write("fleet/web2/app.conf", "workers=4\ndebug=on\n");
    const { status, stdout, stderr } = await workspace.shell(
      `ANSIBLE_INJECT_INVOCATION=1 ANSIBLE_STDOUT_CALLBACK=ansible.posix.json ansible-playbook site.yml --diff > run.json && ${UPLOAD}`,
    );
    expect(status, stderr).toBe(0);
    const { items } = await api(`/runs/${JSON.parse(stdout).runs[0].id}/changes`);
    verdicts.push(...items.map((change: object) => ({ number, ...change })));
  }
  expect(verdicts.filter(({ verdict }) => verdict === "drift")).toMatchObject([
    { number: 3, host: "web2", task: "Configure", reason: expect.stringContaining("debug=on") },
  ]);
  const noise = { task: "Look", verdict: "noise", cause: "unguarded-command" };
  expect(verdicts.filter(({ number }) => number === 4)).toMatchObject([noise, noise]);
});

test("the server's copy of the plugin works with curl alone", async () => {
  const workspace = new Workspace();
  const { runs } = await connect(workspace);
  workspace.tasks("{name: Look, command: uname}");
  const { status, stdout, stderr } = await workspace.shell(
    `curl -fsS --create-dirs -o callback_plugins/driftsift.py "$DRIFTSIFT_URL/api/v1/callback/driftsift.py" &&
     cmp callback_plugins/driftsift.py "${fromRoot("packages/callback/driftsift.py")}" &&
     DRIFTSIFT_OUTPUT=run.json ansible-playbook site.yml --check && ${UPLOAD}`,
  );
  expect([status, stdout], stderr).toEqual([0, expect.stringContaining("PLAY RECAP")]);
  expect(await runs()).toMatchObject([{ format: "plugin", mode: "check", modeInferred: false, results: 1 }]);
});

test("the README's two lines upload a failed run under bash -e, outlast a 503, and fail the job", async () => {
  const workspace = new Workspace();
  workspace.tasks("{name: Break, fail: {msg: broken}}");
  const bodies: string[] = [];
  const busy = createServer(async (request, response) => {
    bodies.push(await text(request));
    response.writeHead(bodies.length === 1 ? 503 : 201, { "retry-after": "1" }).end();
  }).listen(0, "127.0.0.1");
  await once(busy, "listening");
  onTestFinished(() => void busy.close());
  const lines = /^.*ansible\.posix\.json.*\n.*$/m.exec(readFileSync(fromRoot("README.md"), "utf8"))[0];
  const { status } = await workspace.start(["bash", "-ec", lines.replace(":8420", `:${busy.address().port}`)]).done;
  expect([status, bodies]).toEqual([2, [expect.stringContaining("broken"), expect.stringContaining("broken")]]);
});

test("ansible-pull's runs get the machine's name, and the commit that was pulled", { timeout: 120_000 }, async () => {
  const workspace = new Workspace();
  const { api, name, runs } = await connect(workspace);
  const conf = workspace.path("app.conf");
  workspace.write("repo/local.yml", `- hosts: localhost\n  tasks:\n    - copy: {dest: ${conf}, content: "a\\n"}\n`);
  const { stdout: commit } = await workspace.shell(
    "cd repo && git init -qb live && git add . && git -c user.name=A -c user.email=a@example.org commit -qm Start && git rev-parse HEAD",
  );
  const pull = (...flags: string[]) =>
    workspace.cli(
      "run",
      ...flags,
      "--",
      "ansible-pull",
      "-U",
      `file://${workspace.path("repo")}`,
      "-C",
      "live",
      "--diff",
    );
  expect(await pull()).toMatchObject({ status: 0 });
  workspace.write("app.conf", "b\n");
  expect(await pull("--fail-on", "drift")).toMatchObject({ status: 10 });
  const pulled = { playbook: "local.yml", commit: commit.trim(), branch: "live", hosts: 1 };
  expect(await runs()).toMatchObject([pulled, pulled]);
  expect((await api(`/projects/${name}/findings?kind=drift`)).items).toMatchObject([{ hosts: [hostname()] }]);
});

test("sensitive drift has its own gate, the queue filters by group, and the log names its doubts", {
  timeout: 120_000,
}, async () => {
  const workspace = new Workspace(["web1", "db1"]);
  const { api, name } = await connect(workspace);
  workspace.write("groups.ini", "[web]\nweb1\n[db]\ndb1\n[live:children]\nweb\n");
  workspace.tasks(
    '{name: Configure, copy: {dest: "{{ root }}/app.conf", content: "a\\n"}}',
    '{name: Trust a key, copy: {dest: "{{ root }}/authorized_keys", content: "a\\n"}}',
  );
  const inventory = ["-i", "hosts.ini", "-i", "groups.ini"];
  const run = (...flags: string[]) =>
    workspace.cli(
      "run",
      "--fail-on",
      "sensitive-drift",
      "--",
      "ansible-playbook",
      ...inventory,
      "site.yml",
      "--diff",
      ...flags,
    );
  expect(await run()).toMatchObject({ status: 0, stdout: expect.stringMatching(/undecided +Trust a key/) });
  workspace.write("fleet/db1/app.conf", "b\n");
  expect(await run("--check")).toMatchObject({ status: 0, stdout: expect.stringMatching(/drift +Configure/) });
  workspace.write("fleet/web1/authorized_keys", "b\n");
  expect(await run("--check")).toMatchObject({
    status: 10,
    stdout: expect.stringMatching(/drift \(sensitive\) +Trust a key/),
  });

  expect((await api(`/projects/${name}/facets`)).groups).toEqual(["db", "live", "web"]);
  expect((await api(`/projects/${name}/findings?group=live`)).items).toMatchObject([{ task: "Trust a key" }]);
  expect((await api(`/projects/${name}/hosts?group=db`)).items).toMatchObject([{ name: "db1", groups: ["db"] }]);
});
