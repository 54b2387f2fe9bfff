import { createHash, randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { daysAgo, scriptedRun } from "../testing/fleet.ts";
import { storedText } from "../testing/stored-text.ts";
import { startStory } from "../testing/story.ts";

const command = (line: string) => ({
  ...{ action: "command", changed: true, cmd: line.split(" "), rc: 0 },
  invocation: { module_args: { _raw_params: line } },
});
const stamped = (day: number) => `# ACME-11 rendered on 2020-01-${10 + day} 10:00:${10 + day}\nlicence ACME-11\n`;

/** An apply in which every task is noisy, and has a licence in another place. */
function noisyApply(day: number, licence = "ACME-11") {
  const dest = "/etc/app.conf";
  const results = {
    Register: command(`register ${licence}`),
    "Register each": {
      ...{ action: "command", changed: true },
      results: ["ACME-11", "ACME-12"].map((item) => ({ ...command(`register ${item}`), item })),
    },
    "Announce ACME-11": command("announce"),
    Touch: {
      ...{ action: "file", changed: true, dest: "/run/ACME-11" },
      invocation: { module_args: { path: "/run/ACME-11", state: "touch" } },
    },
    Render: {
      ...{ action: "template", changed: true, dest, invocation: { module_args: { dest } } },
      checksum: createHash("sha1").update(stamped(day)).digest("hex"),
      diff: [{ before: stamped(day - 1), after: stamped(day), before_header: dest }],
    },
  };
  const duration = { start: daysAgo(60 - day).toISOString(), end: daysAgo(60 - day).toISOString() };
  const tasks = Object.entries(results).map(([name, result], at) => ({
    task: { id: randomUUID(), name, path: `/infra/site.yml:${4 * at + 4}`, duration },
    hosts: { a: result, b: result },
  }));
  return JSON.stringify({ plays: [{ play: { id: randomUUID(), name: "Site", duration }, tasks }], stats: { a: {} } });
}

describe.each(databases)("redaction settings, on %s", (kind) => {
  const server = useApp(kind);
  const save = (project: string, redactionPatterns: string[]) =>
    server.admin.ok("PATCH", `/projects/${project}`, { redactionPatterns });

  async function noisyProject() {
    const project = newProjectName();
    let day = 0;
    /** Answers the changes of one more apply that are not noise. */
    async function apply(licence?: string, on = ++day) {
      const run = await server.admin.upload(project, noisyApply(on, licence), { mode: "apply" });
      const changes = await server.admin.all(`/runs/${run.id}/changes`);
      expect(changes).toHaveLength(10);
      return changes.filter(({ verdict }) => verdict !== "noise").map(({ task, verdict }) => `${task}: ${verdict}`);
    }
    for (let run = 0; run < 3; run++) await apply();
    expect(await apply()).toEqual([]);
    return { project, apply };
  }

  it("noise stays noise when a pattern is saved, applied and removed, and a real edit still shows", async () => {
    const { project, apply } = await noisyProject();
    await save(project, ["ACME-\\d+"]);
    expect(await apply()).toEqual([]);
    await server.admin.ok("POST", `/projects/${project}/redact`);
    expect(await apply()).toEqual([]);
    await save(project, []);
    expect(await apply()).toEqual([]);
    await save(project, ["ACME-\\d+"]);
    expect(await apply("ACME-99")).toEqual(["Register: intended", "Register: intended"]);
  });

  it("noise stays noise when a pattern is saved after every run was pruned", async () => {
    const { project, apply } = await noisyProject();
    await server.admin.ok("POST", `/projects/${project}/prune`, { keepDetailsDays: 1, confirm: true });
    await save(project, ["ACME-\\d+"]);
    expect(await apply()).toEqual([]);
  });

  it("a mute holds when the pattern that hid its line is removed, and covers no other value", async () => {
    const story = await startStory(server.admin);
    const isMuted = async (level: string) => {
      const run = await story.check({ a: `workers 4\nlog_level ${level}\n` });
      return (await server.admin.all(`/runs/${run.id}/changes`))[0].muted;
    };
    await save(story.project, ["ACME-\\d+"]);
    await isMuted("ACME-1");
    await story.decide({ state: "muted", reason: "Known" });
    await save(story.project, []);
    expect([await isMuted("ACME-1"), await isMuted("ACME-2")]).toEqual([true, false]);
  });

  it("a mute holds when a newer plugin first says that its line has a value from Vault", async () => {
    const story = await startStory(server.admin);
    const found = { a: "workers 4\nlog_level ACME-482913\n" };
    await story.check(found);
    await story.decide({ state: "muted", reason: "Known" });
    const { text, params } = scriptedRun({ at: daysAgo(1), found, check: true });
    const named = JSON.stringify({ ...JSON.parse(text), driftsift: { vaultValues: ["ACME-482913"] } });
    const run = await server.admin.upload(story.project, named, params);
    expect(await server.admin.all(`/runs/${run.id}/changes`)).toMatchObject([
      { muted: true, reason: expect.stringContaining("log_level [redacted:") },
    ]);
  });

  it("a preview shows what unsaved patterns match and changes nothing, and applying counts the same", async () => {
    const story = await startStory(server.admin);
    const home = `/projects/${story.project}`;
    await story.check({ a: "workers 4\nlog_level ACME-1\n", b: "workers ACME-2\nlog_level ACME-1\n" });
    const newest = await story.check({ c: "workers 4\nlog_level ACME-1\n" });
    const redactionPatterns = ["ACME-(\\d+)", "nowhere"];
    const preview = await server.admin.ok("POST", `${home}/redact/preview`, { redactionPatterns });
    expect(preview).toMatchObject({ runs: 3, searchedRuns: 3, changedRuns: 2, values: 2 });
    const example = { run: newest.id, task: "Write app.conf", host: "c", before: "log_level ACME-1" };
    expect(preview.patterns).toMatchObject([
      { values: 2, examples: [{ ...example, after: expect.stringMatching(/^log_level ACME-\[red/) }, { host: "b" }] },
      { pattern: "nowhere", values: 0, examples: [] },
    ]);
    const refused = await server.admin.call("POST", `${home}/redact/preview`, { redactionPatterns: ["("] });
    expect(refused.status).toBe(400);

    expect(await server.admin.ok("POST", `${home}/redact`)).toEqual({ runs: 3, changedRuns: 0, values: 0 });
    await save(story.project, redactionPatterns);
    expect(await server.admin.ok("POST", `${home}/redact`)).toEqual({ runs: 3, changedRuns: 2, values: 2 });
    expect(await server.admin.ok("POST", `${home}/redact`)).toEqual({ runs: 3, changedRuns: 0, values: 0 });
  });

  it("keeps no credentials of a repository URL", async () => {
    const { project } = await startStory(server.admin);
    const plain = "https://git.example.org/ops/infra.git";
    const given = ["ci:Pl4nted@", "Pl4nted@", "ci:Pl4nted@x@"].map((user) => plain.replace("//", `//${user}`));
    for (const repositoryUrl of [...given, `${plain}?private_token=Pl4nted`, plain]) {
      const { settings } = await server.admin.ok("PATCH", `/projects/${project}`, { repositoryUrl });
      expect(settings.repositoryUrl).toBe(plain);
    }
    expect(await storedText(server.services.store.db, server.dataDir)).not.toContain("Pl4nted");
  });
});
