import { expect, test } from "vitest";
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
