import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { sharedServer } from "../testing/project.ts";
import { PLAYBOOK, Workspace } from "../testing/workspace.ts";

const connect = sharedServer();

const TASKS = `- name: Configure
  template: src=app.conf.j2 dest={{ root }}/app.conf
  notify: Restart app
  tags: [conf]
- name: Greet
  copy: {src: motd, dest: "{{ root }}/motd", mode: 0644}
  tags: [app, "it's"]
- name: Lock root out
  lineinfile: {path: "{{ root }}/sshd", regexp: ^PermitRootLogin, line: PermitRootLogin no, create: true}
  notify: Restart app
  tags: [app, ssh]
`;

test("hand edits are adopted or reverted, after which a check is quiet and the findings say which", {
  timeout: 300_000,
}, async () => {
  const workspace = new Workspace(["web1", "web$2"]);
  const { api, name } = await connect(workspace);
  workspace.write("site.yml", "- hosts: all\n  vars: {level: info}\n  roles: [app]\n");
  workspace.write("roles/app/tasks/main.yml", TASKS);
  workspace.write("roles/app/handlers/main.yml", "- {name: Restart app, debug: {}}\n");
  workspace.write("roles/app/defaults/main.yml", "workers: 4\n");
  workspace.write("roles/app/templates/app.conf.j2", "workers {{ workers }}\nlog {{ level }}\nsendfile on\n");
  workspace.write("roles/app/files/motd", "Hello\n");
  workspace.write(".gitignore", "/fleet\n/tmp\n/spool\n/.ansible\n");
  const commit = async () =>
    (
      await workspace.shell(
        "git init -q && git add . && git -c user.name=A -c user.email=a@example.org commit -qm Edit && git rev-parse HEAD",
      )
    ).stdout.trim();
  await commit();
  await workspace.cli("run", "--", ...PLAYBOOK);
  workspace.write("fleet/web1/app.conf", "workers 16\nlog debug\nsendfile on\n");
  workspace.write("fleet/web$2/app.conf", "workers 4\nlog info\nsendfile {{ 7 * 7 }}\n");
  workspace.write("fleet/web1/motd", "Hello\nDo not reboot\n");
  chmodSync(workspace.path("fleet/web$2/motd"), 0o600);
  workspace.write("fleet/web$2/sshd", "PermitRootLogin yes\n");
  await workspace.cli("run", "--", ...PLAYBOOK, "--check");
  const findings = async () => {
    const { items } = await api(`/projects/${name}/findings?kind=drift`);
    return Object.fromEntries(items.map((finding: { task: string }) => [finding.task.slice("app : ".length), finding]));
  };
  const { Configure, Greet, "Lock root out": lock } = await findings();
  expect(await workspace.cli("adopt", Greet.id)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("scope `read`"),
  });
  workspace.env.DRIFTSIFT_TOKEN = (await api(`/projects/${name}/tokens`, { name: "me", scope: "read" })).token;

  const printed = await workspace.cli("adopt", Greet.url, "--environment", "default");
  expect([printed.status, (await workspace.shell("git status --porcelain")).stdout], printed.stderr).toEqual([0, ""]);
  expect(await workspace.start(["git", "apply"], Buffer.from(printed.stdout)).done).toMatchObject({ status: 0 });
  const proved = await workspace.cli(
    "adopt",
    Configure.id,
    "--write",
    "--format",
    "json",
    "--",
    ...PLAYBOOK,
    "-t",
    "conf",
  );
  expect(JSON.parse(proved.stdout), proved.stderr).toMatchObject({
    written: true,
    proof: { outcome: "passed", reasons: [] },
  });
  expect(workspace.read("host_vars/web1.yml")).toBe("workers: 16\nlevel_override: debug\n");

  const { stdout: script } = await workspace.cli("revert", lock.id);
  expect(script).toMatch(
    /^ansible-playbook site.yml --diff --limit \S+ --tags ssh .*\n# It sets off.*\n# {3}app : Restart app on web\$2\n# To record the run, put `driftsift run .*\n$/,
  );
  expect(script).toContain((await api(`/findings/${lock.id}/revert`)).command);
  expect(workspace.read("fleet/web$2/sshd")).toBe("PermitRootLogin yes\n");
  expect((await workspace.shell(script)).stdout).toMatch(/PLAY RECAP \**\nweb\$2 +: ok=2 +changed=1 .*\n\s*$/);

  const adoptedIn = await commit();
  workspace.env.DRIFTSIFT_TOKEN = (await api(`/projects/${name}/tokens`, { name: "ci", scope: "upload" })).token;
  expect((await workspace.cli("run", "--", ...PLAYBOOK, "--check")).stdout).toContain(
    "2 hosts, 6 results, nothing changed",
  );
  const adopted = { ending: { how: "adopted", commit: adoptedIn } };
  expect(await findings()).toMatchObject({
    Configure: adopted,
    Greet: adopted,
    "Lock root out": { ending: { how: "reverted" } },
  });
});
