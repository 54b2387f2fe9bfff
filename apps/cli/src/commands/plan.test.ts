import { expect, test } from "vitest";
import { sharedServer } from "../testing/project.ts";
import { PLAYBOOK, Workspace } from "../testing/workspace.ts";

const connect = sharedServer();

const SITE = `- hosts: all
  tasks:
    - name: Configure the app
      template: { src: app.conf.j2, dest: "{{ root }}/app.conf" }
      notify: Reload the app
    - name: Configure mail
      template: { src: mail.cf.j2, dest: "{{ root }}/mail.cf" }
  handlers:
    - name: Reload the app
      command: "true"
`;
const app = (workers: number, timeout: number) =>
  `# Rendered {{ now(utc=true).isoformat() }}\nname {{ inventory_hostname }}\nworkers ${workers}\nroot_login no\ntimeout ${timeout}\n`;

test("a plan shows what its branch brings, gates only that, and moves no finding", async () => {
  const workspace = new Workspace(["web1", "web2"]);
  const { name, api, runs } = await connect(workspace);
  const git = async (...commands: string[]) => {
    const { status, stderr } = await workspace.shell(
      commands.map((each) => `git -c user.name=CI -c user.email=ci@example.org ${each}`).join(" && "),
    );
    expect(status, stderr).toBe(0);
  };
  const findings = async () => (await api(`/projects/${name}/findings`)).items;
  workspace.write(".gitignore", "fleet\nspool\ntmp\n.ansible\n*.md\n*.jsonl\n");
  workspace.write("site.yml", SITE);
  workspace.write("app.conf.j2", app(4, 30));
  workspace.write("mail.cf.j2", "relay = none\n");
  await git("init -qb main", "add -A", "commit -qm Start");
  await workspace.cli("run", "--save", "apply.jsonl", "--", ...PLAYBOOK);
  expect((await workspace.cli("analyze", "apply.jsonl")).stdout).toContain("2 hosts, 6 results");

  const file = "fleet/web2/app.conf";
  workspace.write(file, workspace.read(file).replace("root_login no", "root_login yes"));
  workspace.write("app.conf.j2", app(8, 30));
  await git("commit -qam More");
  expect((await workspace.cli("run", "--fail-on", "new-drift", "--", ...PLAYBOOK, "--check")).status).toBe(10);
  const before = await findings();
  const drift = before.find(({ kind }) => kind === "drift");

  await git("checkout -qb longer-timeout");
  workspace.write("app.conf.j2", app(8, 60));
  workspace.write(
    "mail.cf.j2",
    `# Since ${new Date().toISOString().slice(0, 10)}\nrelay = none\ndb_password = hunter2hunter2\n`,
  );
  await git("commit -qam Longer");
  const gates = ["--fail-on", "drift,new-drift,noise,new-noise,undecided"];
  const harmless = await workspace.cli(
    "plan",
    ...gates,
    "--format",
    "json",
    "--report",
    "markdown=plan.md",
    "--",
    "ansible-playbook",
    "site.yml",
  );
  const { plan } = JSON.parse(harmless.stdout);
  const changed = (entries) =>
    entries.map(({ hosts, lines }) => [hosts, ...lines.filter((line) => /^[-+]/.test(line))]);
  expect(harmless.status, harmless.stdout).toBe(0);
  expect(changed(plan.changes)[0]).toEqual([["web1", "web2"], "-timeout 30", "+timeout 60"]);
  expect(changed(plan.waiting)).toEqual([[["web1", "web2"], "-workers 4", "+workers 8"]]);
  expect(changed(plan.overwrites)).toEqual([[["web2"], "-root_login yes", "+root_login no"]]);
  expect(plan.restarts).toMatchObject([{ task: "Reload the app", hostCount: 2, because: "branch" }]);
  expect(await api(`/projects/${name}/plans/${plan.id}`)).toEqual(plan);
  const markdown = workspace.read("plan.md");
  expect(markdown).toMatch(/```diff\n[^`]*\+timeout 60/);
  expect(markdown).toContain(drift.url);
  expect(markdown).not.toMatch(/Rendered|hunter2/);

  await git("checkout -qb stamped main");
  workspace.write("mail.cf.j2", "# Written {{ now().isoformat() }}\nrelay = none\n");
  workspace.write(
    "site.yml",
    SITE.replace("  handlers:", "    - { name: Reindex, command: app reindex }\n  handlers:"),
  );
  const noisy = await workspace.cli(
    "plan",
    "--fail-on",
    "new-noise",
    "--no-recheck",
    "--",
    "ansible-playbook",
    "site.yml",
  );
  expect(noisy.status).toBe(10);
  expect(noisy.stdout).toContain("gets the time of each run");
  expect(noisy.stdout).toContain("The gate failed: new-noise (2 findings).");

  workspace.write(".driftsift-accepted.yml", "accepted: [{ task: '*' }]\n");
  workspace.write("app.conf.j2", app(8, "{{ nope }}"));
  workspace.write("site.yml", SITE.replace("  tasks:\n", "  tasks:\n    - { name: Reindex, command: app reindex }\n"));
  const broken = await workspace.cli("plan", ...gates, "--no-recheck", "--format", "markdown", "--", ...PLAYBOOK);
  expect(broken.status).toBe(2);
  expect(broken.stdout).toContain("The gate could not be evaluated: a task failed.");
  expect(broken.stdout).toContain("'nope' is undefined");
  expect(broken.stdout).toContain("No gate counts the noise of `Reindex`");

  expect(await findings()).toEqual(before);
  expect(await runs()).toHaveLength(2);
  expect((await api(`/projects/${name}/plans`)).items).toHaveLength(3);
  expect(workspace.read(file)).toContain("root_login yes");
}, 120_000);

test("a command in which --check has no sure place is not run", async () => {
  const workspace = new Workspace();
  await connect(workspace);
  const { status, stderr } = await workspace.cli("plan", "--", "sh", "-c", "touch ran; ansible-playbook site.yml");
  expect([status, (await workspace.shell("test -e ran")).status]).toEqual([1, 1]);
  expect(stderr).toContain("after the word ansible-playbook");
});
