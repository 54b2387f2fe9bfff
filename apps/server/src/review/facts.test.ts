import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { databases } from "../testing/databases.ts";
import { startStory } from "../testing/story.ts";

const one = "workers 64\nlog_level info\n";
const two = "workers 64\nlog_level debug\n";
const lostToo = "workers 64\n";

describe.each(databases)("a decision covers facts, on %s", (kind) => {
  const shared = useApp(kind);
  const changeOf = async (run: { id: string }) => (await shared.admin.all(`/runs/${run.id}/changes`))[0];

  it.each([
    ["a second edit", two],
    ["a line that is lost as well", lostToo],
  ])("a mute does not cover %s", async (_, further) => {
    const story = await startStory(shared.admin);
    await story.check({ a: one });
    await story.decide({ state: "muted", reason: "known" });
    expect(await changeOf(await story.check({ a: one }))).toMatchObject({ muted: true, rule: "not-as-left" });
    expect(await changeOf(await story.check({ a: further }))).toMatchObject({ muted: false, new: true });
    expect((await story.finding()).state).toBe("open");
  });

  it("a mute covers what is left once a part is put right, and the whole again after that", async () => {
    const story = await startStory(shared.admin);
    await story.check({ a: two });
    await story.decide({ state: "muted", reason: "known" });
    for (const found of [one, two]) {
      expect(await changeOf(await story.check({ a: found }))).toMatchObject({ muted: true, new: false });
      expect(await shared.admin.get(`/findings/${(await story.finding()).id}`)).toMatchObject({
        state: "muted",
        groups: [{ muted: true }],
      });
    }
  });

  it("a correction covers a part of its evidence, and no more than it", async () => {
    const story = await startStory(shared.admin);
    await story.check({ a: two });
    await story.decide({ state: "closed", verdict: "intended" });
    expect((await changeOf(await story.check({ a: one }))).verdict).toBe("intended");
    expect((await changeOf(await story.check({ a: `${two}debug on\n` }))).verdict).toBe("drift");
  });

  it.each([
    ["a pattern", { redactionPatterns: ["^workers (\\d+)"] }],
    ["no longer storing contents", { storeFileContents: false }],
  ])("a mute holds through %s, once that is saved and once it is applied", async (_, settings) => {
    const story = await startStory(shared.admin);
    await story.check({ a: one });
    await story.decide({ state: "muted", reason: "known" });
    await shared.admin.ok("PATCH", `/projects/${story.project}`, settings);
    expect(await changeOf(await story.check({ a: one }))).toMatchObject({
      muted: true,
      reason: expect.stringContaining("[redacted:"),
    });
    await shared.admin.ok("POST", `/projects/${story.project}/redact`);
    expect((await changeOf(await story.check({ a: one }))).muted).toBe(true);
    expect((await story.finding()).state).toBe("muted");
  });

  it("a later pattern reaches what the sentences of pruned runs quote", async () => {
    const story = await startStory(shared.admin, { start: new Date(Date.now() - 60 * 86_400_000) });
    await story.check({ a: "workers ZEBRA\nlog_level info\n" });
    await story.decide({ state: "acknowledged" });
    await shared.admin.ok("POST", `/projects/${story.project}/prune`, { keepDetailsDays: 30, confirm: true });
    const detail = async () => JSON.stringify(await shared.admin.get(`/findings/${(await story.finding()).id}`));
    expect(await detail()).toContain("`workers ZEBRA`");
    await shared.admin.ok("PATCH", `/projects/${story.project}`, { redactionPatterns: ["^workers (\\S+)"] });
    await shared.admin.ok("POST", `/projects/${story.project}/redact`);
    expect(await detail()).toContain("became `workers [redacted:");
    expect(await detail()).not.toContain("ZEBRA");
  });
});
