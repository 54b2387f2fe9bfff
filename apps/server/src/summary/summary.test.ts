import { describe, expect, it } from "vitest";
import { announceWeeklySummaries, withSummary } from "../notify/weekly-summary.ts";
import { useApp } from "../testing/app.ts";
import { invite, newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { daysAgo } from "../testing/fleet.ts";
import { copied, madeRun, unguarded } from "../testing/made-run.ts";
import { watchOutbox } from "../testing/outbox.ts";
import { edit, otherEdit, startStory } from "../testing/story.ts";

describe.each(databases)("the summary on %s", (kind) => {
  const server = useApp(kind);
  const summaryOf = ({ project }, query = "") => server.admin.get(`/projects/${project}/summary?${query}`);
  const dayOf = (date: Date) => date.toISOString().slice(0, 10);

  it("counts every closing, though the finding came back, and none that was undone", async () => {
    const story = await startStory(server.admin);
    for (const _ of [1, 2]) {
      await story.check({ a: edit });
      await story.decide({ state: "closed" });
    }
    await story.check({ a: edit });
    const { editId } = await story.decide({ state: "closed" });
    await server.admin.ok("POST", `/projects/${story.project}/findings/undo`, { editIds: [editId] });
    expect(await summaryOf(story)).toMatchObject({
      found: 1,
      opened: { total: 3 },
      closed: { total: 2 },
      stillOpen: { total: 1 },
    });
  });

  it("tells each host's edit, its window, its fate and who decided what", async () => {
    const story = await startStory(server.admin);
    const reviewer = await invite(server.admin, story.project, "reviewer", "Day");
    const clean = await story.check({ a: edit });
    await story.decide({ state: "muted", reason: "Debugging", hosts: ["a"] }, reviewer);
    await story.apply({ a: undefined, b: otherEdit, c: undefined });
    await story.check({ a: edit, c: otherEdit });

    const { drift, muted, stillOpen } = await summaryOf(story);
    expect([drift.counts, muted.total, stillOpen.total]).toMatchObject([{ live: 1, muted: 1, corrected: 1 }, 0, 1]);
    expect(drift.items).toMatchObject([
      { status: "live", hosts: ["c"], change: expect.stringContaining("workers 64"), window: { fromRun: clean.id } },
      {
        status: "muted",
        hosts: ["a"],
        change: expect.stringContaining("log_level debug"),
        decisions: [{ by: "Day", text: "Muted on a: Debugging" }],
      },
      { status: "corrected", hosts: ["b"], endedAt: expect.any(String) },
    ]);
    // The mute was on another host's edit.
    expect(drift.items[0].decisions).toEqual([]);
    const markdown = await server.admin.get(`/projects/${story.project}/summary/markdown`);
    expect(markdown).toMatch(
      /## Live drift: 1\n.*Hosts: c .*## Muted drift: 1\n.*Day: Muted on a: Debugging.*## Corrected drift: 1/s,
    );
  });

  it("lists a decision under the edit that it was about, and nothing of a correction that was undone", async () => {
    const story = await startStory(server.admin);
    await story.check({ a: edit });
    await story.decide({ state: "muted", reason: "Known" });
    await story.check({ a: edit, b: otherEdit });
    const { editId } = await story.decide({ state: "closed", verdict: "undecided" });
    await server.admin.ok("POST", `/projects/${story.project}/findings/undo`, { editIds: [editId] });
    await story.decide({ state: "closed", resolution: "reverted" });
    const { drift, opened, closed } = await summaryOf(story);
    expect([opened.total, closed.total]).toEqual([1, 1]);
    expect(drift.items.map(({ status, decisions }) => [status, decisions.at(-1).text])).toEqual([
      ["muted", "Muted: Known"],
      ["closed", "Closed as reverted."],
    ]);
  });

  it("knows drift to be muted once the run that opened its finding is gone", async () => {
    const story = await startStory(server.admin);
    const first = await story.check({ a: edit });
    await story.decide({ state: "muted", reason: "Known" });
    await story.check({ a: edit });
    await server.admin.ok("DELETE", `/runs/${first.id}`);
    expect(await summaryOf(story)).toMatchObject({
      muted: { total: 1 },
      drift: { items: [{ status: "muted", decisions: [{ text: "Muted: Known" }] }] },
    });
  });

  it("says which hosts were checked on which days, what the checks missed, and how the period before went", async () => {
    const project = newProjectName();
    const blind = {
      action: "command",
      changed: false,
      skipped: true,
      msg: "Command would have run if not in check mode",
    };
    const run = (days, mode, hosts, finds = "a\n", environment = "prod") => {
      const file = (host) =>
        host === "web10" && days === 2
          ? { action: "copy", unreachable: true, changed: false }
          : copied("/etc/a", "a\n", finds);
      const tasks = [
        ["Write", file],
        ["Sync", () => (mode === "check" ? blind : unguarded("sync"))],
      ];
      return server.admin.upload(project, madeRun({ start: +daysAgo(days), hosts, tasks }), { mode, environment });
    };
    await run(12, "apply", ["web2", "web10", "db1"]);
    await run(10, "apply", ["web2", "web10", "db1"], "b\n");
    await run(3, "check", ["web2", "web10"]);
    await run(2, "check", ["web2", "web10"], "c\n");
    await run(2, "apply", ["stage1"], "a\n", "staging");

    const { coverage, found, before, trend } = await summaryOf({ project }, "environment=prod");
    expect(coverage).toMatchObject({
      ...{ runs: 2, hostCount: 3, checkedHostCount: 2 },
      hosts: [
        { names: ["db1"], checked: [] },
        { names: ["web10"], checked: [dayOf(daysAgo(3))], unreachable: [dayOf(daysAgo(2))] },
        { names: ["web2"], checked: [dayOf(daysAgo(3)), dayOf(daysAgo(2))] },
      ],
      blind: [{ task: "Sync", runs: 2 }],
    });
    expect([found, before.found]).toEqual([1, 3]);
    expect(trend.map((point) => `${point.found}/${point.foundBefore}`).join(" ")).toBe("0/0 0/0 0/0 0/3 1/0 0/0 0/0");
  });

  it("sends a channel last week's summary once", async () => {
    const story = await startStory(server.admin, { start: new Date("2026-03-03T10:00:00Z") });
    await story.check({ a: edit });
    const messages = await watchOutbox(server, story.project);
    const channel = { kind: "slack", name: "Audit", events: ["weekly-summary"], url: "https://hooks.example.org/" };
    await server.admin.ok("POST", `/projects/${story.project}/channels`, channel);
    const { store, workers } = server.services;
    for (const now of ["2026-03-09T00:00:01Z", "2026-03-15T23:59:00Z", "2026-03-16T08:00:00Z"])
      await announceWeeklySummaries(store, "https://drift.example.org", now);
    const sent = await messages();
    expect(sent.map(({ title }) => title.split(", ")[1])).toEqual([
      "2026-03-02 to 2026-03-08",
      "2026-03-09 to 2026-03-15",
    ]);
    const { id } = await store.db
      .selectFrom("projects")
      .select("id")
      .where("name", "=", story.project)
      .executeTakeFirstOrThrow();
    const { markdown, items } = await withSummary(workers, id, sent[0]);
    expect(items[0].text).toBe(
      "1 edit found, against 0 in the period before. At its end: 1 live, 0 muted, 0 corrected. 3 of 3 hosts checked, in 2 runs.",
    );
    expect(markdown).toContain("### [Write app.conf](https://drift.example.org/projects/");
  });

  it("exports findings and the audit log as CSV in which a name stays text", async () => {
    const story = await startStory(server.admin, { taskName: "=cmd()\u001b[2J" });
    await story.check({ a: edit }, { noisy: false });
    const { id } = await story.decide({ state: "acknowledged" });
    const [findings, audit] = await Promise.all(
      ["findings", "audit"].map((what) => server.admin.get(`/projects/${story.project}/${what}/export`)),
    );
    expect(findings).toContain(`"${id}","drift","'=cmd()\ufffd[2J"`);
    expect(audit).toContain(`"'=cmd()\ufffd[2J (${id}): Acknowledged."`);
  });

  it("keeps control characters out of the noise exports", async () => {
    const project = newProjectName();
    for (const days of [3, 2, 1]) {
      const tasks = [["Sync\u001b]0;x\u0007\u202e", () => unguarded("sync \u001b[2J")]];
      await server.admin.upload(project, madeRun({ start: +daysAgo(days), hosts: ["a"], tasks }), { mode: "apply" });
    }
    for (const format of ["csv", "markdown"]) {
      const text = await server.admin.get(`/projects/${project}/noise/export?format=${format}`);
      expect(text).toContain("Sync");
      expect(text).not.toMatch(/[^\P{Cc}\r\n]|\p{Bidi_Control}/u);
    }
  });
});
