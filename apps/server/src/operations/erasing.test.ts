import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { daysAgo } from "../testing/fleet.ts";
import { input, verdictsOf } from "../testing/recorded.ts";
import { blockSamples, storedText } from "../testing/stored-text.ts";
import { edit, startStory } from "../testing/story.ts";

describe.each(databases)("keeping secrets out, on %s", (kind) => {
  const server = useApp(kind);
  const stored = () => storedText(server.services.store.db, server.dataDir);

  async function expectErased(text: string, erase: () => Promise<unknown>) {
    const { db } = server.services.store;
    expect(await stored()).toContain(text);
    const before = await blockSamples(db);
    await erase();
    const kept = new Set(await blockSamples(db));
    const removed = before.filter((sample) => !kept.has(sample));
    const now = await stored();
    expect(removed.length).toBeGreaterThan(0);
    expect([text, ...removed].filter((trace) => now.includes(trace))).toEqual([]);
  }

  it("stores none of the planted secrets, and the rest readably", async () => {
    await server.admin.upload(newProjectName(), input("secrets.json"));
    const text = await stored();
    expect(text).not.toContain("Pl4nted");
    expect(text).toContain("pool: 12");
  });

  it("stores no file contents where the project says so, and still finds the drift", async () => {
    const story = await startStory(server.admin);
    await server.admin.ok("PATCH", `/projects/${story.project}`, { storeFileContents: false });
    expect((await story.check({ a: "workers 4\nlog_level unheard-of\n" })).verdicts.drift).toBe(1);
    expect(await stored()).not.toContain("unheard-of");
  });

  it("erases a deleted run, and judges the later ones without it", async () => {
    const story = await startStory(server.admin);
    const leaked = await story.apply({ a: "workers 4\nlog_level first-leak\n" });
    const later = await story.check({ b: edit });
    await story.decide({ state: "acknowledged" });
    await expectErased("first-leak", () => server.admin.ok("DELETE", `/runs/${leaked.id}`));
    expect((await server.admin.call("GET", `/runs/${leaked.id}`)).status).toBe(404);
    expect(await story.finding()).toMatchObject({ hosts: ["b"], state: "acknowledged", firstSeen: { id: later.id } });
    expect((await server.admin.all(`/projects/${story.project}/hosts?name=a`))[0].driftCount).toBe(0);
  });

  it("lets later runs reopen a finding after the run that a decision was anchored to is deleted", async () => {
    const story = await startStory(server.admin);
    await story.check({ a: edit });
    const wrongClock = await story.check({ a: edit }, { at: daysAgo(-400) });
    await story.decide({ state: "closed" });
    await server.admin.ok("DELETE", `/runs/${wrongClock.id}`);
    expect((await story.finding()).state).toBe("closed");
    await story.check({ a: edit });
    expect((await story.finding()).state).toBe("open");
  });

  it("erases what only the deleted run said of its task, and keeps a mute that was set on its evidence", async () => {
    const story = await startStory(server.admin);
    const first = await story.check({ a: edit });
    const { id } = await story.decide({ state: "muted", reason: "Known" });
    await story.check({ a: edit });
    const renamed = await story.check({ a: edit }, { taskName: "Write second-leak" });
    await expectErased("second-leak", () => server.admin.ok("DELETE", `/runs/${renamed.id}`));
    await server.admin.ok("DELETE", `/runs/${first.id}`);
    expect(await story.finding()).toMatchObject({ id, task: "Write app.conf", state: "muted" });
  });

  it("forgets a stream whose only run is deleted", async () => {
    const project = newProjectName();
    await server.admin.ok("DELETE", `/runs/${(await server.admin.upload(project, input("clean.json"))).id}`);
    expect(await server.admin.get(`/projects/${project}/overview`)).toMatchObject({ streams: [], hosts: { total: 0 } });
  });

  it("applies a new pattern to stored runs, and keeps their verdicts and decisions", async () => {
    const story = await startStory(server.admin);
    const found = { a: "workers 4\nlog_level ACME-482913\n" };
    const run = await story.check(found);
    const { id } = await story.decide({ state: "acknowledged" });
    const patch = (pattern: string) =>
      server.admin.call("PATCH", `/projects/${story.project}`, { redactionPatterns: [pattern] });
    expect(await patch("(?<=a)b(")).toMatchObject({
      status: 400,
      body: { detail: expect.stringMatching(/pattern 1/) },
    });
    await patch("ACME-\\d+");
    await expectErased("ACME-482913", () => server.admin.ok("POST", `/projects/${story.project}/redact`));
    expect(await verdictsOf(server.admin, run)).toMatchObject([
      { verdict: "drift", reason: expect.stringMatching(/log_level \[redacted:/) },
    ]);
    await story.check(found);
    expect(await story.finding()).toMatchObject({ id, state: "acknowledged" });
  });
});
