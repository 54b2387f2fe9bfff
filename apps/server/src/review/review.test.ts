import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { invite, newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { daysAgo, scriptedRun, wanted } from "../testing/fleet.ts";
import { history, uploadAll } from "../testing/recorded.ts";
import { edit, otherEdit, startStory } from "../testing/story.ts";

describe.each(databases)("the review queue on %s", (kind) => {
  const server = useApp(kind);
  const changesOf = (run) => server.admin.all(`/runs/${run.id}/changes`);
  const detailOf = (finding) => server.admin.get(`/findings/${finding.id}`);
  const conditions = (present: number, corrected: number, gone: number) => ({
    conditions: { present, corrected, gone },
  });

  async function drifted(options = {}) {
    const story = await startStory(server.admin, options);
    return { ...story, run: await story.check({ a: edit, b: edit }) };
  }

  it("does not flood the queue with a stream's first run", async () => {
    const project = newProjectName();
    const [first] = await uploadAll(server.admin, project, history("nightly-check").slice(0, 1));
    expect(first.verdicts.undecided).toBeGreaterThan(20);
    expect(await server.admin.all(`/projects/${project}/findings?kind=needs-review`)).toEqual([]);
  });

  it("makes one finding of many sightings, with its hosts grouped by their evidence", async () => {
    const story = await drifted();
    const again = await story.check({ a: edit, b: edit, c: otherEdit });
    expect(await story.findings()).toMatchObject([
      { task: "Write app.conf", hosts: ["a", "b", "c"], state: "open", recurrences: 0 },
    ]);
    const { groups } = await detailOf(await story.finding());
    expect(groups.map(({ hosts }) => hosts.map(({ name }) => name))).toEqual([["a", "b"], ["c"]]);
    expect(groups[1].evidence.units[0].diffs[0].before).toBe(otherEdit);
    expect((await changesOf(story.run)).map((change) => change.new)).toEqual([true, true]);
    expect((await changesOf(again)).map((change) => change.new)).toEqual([false, false, true]);
  });

  it("lets runs set each host's condition, and keeps it for a host that was not observed", async () => {
    const story = await drifted();
    await story.check({ a: null, b: undefined });
    expect(await story.finding()).toMatchObject(conditions(2, 0, 0));
    await story.apply({ a: edit });
    expect(await story.finding()).toMatchObject({ state: "open", ...conditions(0, 1, 1) });
    await story.check();
    expect(await story.finding()).toMatchObject({ state: "open", ...conditions(0, 0, 2) });
  });

  it("closes an acknowledged finding once no host has it, and counts its return", async () => {
    const story = await drifted();
    await story.decide({ state: "acknowledged" });
    await story.check({ a: edit });
    expect((await story.finding()).state).toBe("acknowledged");
    await story.check();
    expect(await story.finding()).toMatchObject({ state: "closed", resolution: "gone" });
    await story.check({ c: edit });
    expect(await story.finding()).toMatchObject({ state: "open", recurrences: 1, hosts: ["c"] });
    const { timeline } = await detailOf(await story.finding());
    expect(timeline.map((entry) => entry.kind)).toEqual(["opened", "state", "closed-itself", "recurred"]);
  });

  it("closes drift that Ansible corrected as soon as it is acknowledged, in either order", async () => {
    const story = await drifted();
    await story.decide({ state: "acknowledged" });
    await story.apply({ a: edit, b: edit });
    expect(await story.finding()).toMatchObject({ state: "closed", ...conditions(0, 2, 0) });
    await story.apply({ c: edit });
    expect((await story.finding()).state).toBe("open");
    expect(await story.decide({ state: "acknowledged" })).toMatchObject({ state: "closed", resolution: "gone" });
  });

  it("reopens an acknowledged finding for new evidence", async () => {
    const story = await drifted();
    await story.decide({ state: "acknowledged" });
    await story.check({ a: otherEdit, b: edit });
    expect(await story.finding()).toMatchObject({ state: "open", recurrences: 0 });
  });

  it("counts the quiet period in the runs' time", async () => {
    const story = await drifted({ start: daysAgo(60) });
    await server.admin.ok("PATCH", `/projects/${story.project}`, { quietDays: 2 });
    await story.check();
    await story.check({}, { hours: 47 });
    expect((await story.finding()).state).toBe("open");
    await story.check();
    expect((await story.finding()).state).toBe("closed");
  });

  it("says when drift returns after every apply", async () => {
    const story = await startStory(server.admin);
    await story.apply({ a: edit });
    expect((await story.finding()).keepsReturning).toBe(false);
    await story.apply({ a: edit });
    await story.apply({ a: edit });
    expect((await story.finding()).keepsReturning).toBe(true);
  });

  it("mutes only the evidence that the mute was set on", async () => {
    const story = await drifted();
    await story.decide({ state: "muted", reason: "Debugging" });
    const same = await story.check({ a: edit, b: edit, c: edit });
    expect((await story.finding()).state).toBe("muted");
    expect((await changesOf(same)).map(({ muted }) => muted)).toEqual([true, true, true]);
    const different = await story.check({ a: edit, b: otherEdit });
    expect((await story.finding()).state).toBe("open");
    expect(await changesOf(different)).toMatchObject([
      { muted: true, new: false },
      { muted: false, new: true },
    ]);
  });

  it("keeps a finding in the queue while hosts outside the mute have it", async () => {
    const story = await drifted();
    expect(await story.decide({ state: "muted", reason: "Canary", hosts: ["a"] })).toMatchObject({
      state: "open",
      mutedHosts: ["a"],
    });
    expect((await changesOf(story.run)).map(({ muted }) => muted)).toEqual([true, false]);
    expect((await story.decide({ state: "muted", reason: "Canaries", hosts: ["a", "b"] })).state).toBe("muted");
    await story.check({ a: edit, b: edit, c: edit });
    expect((await story.finding()).state).toBe("open");
  });

  it("adds a second host's mute to the first", async () => {
    const story = await drifted();
    await story.decide({ state: "muted", reason: "One", hosts: ["a"] });
    expect(await story.decide({ state: "muted", reason: "Two", hosts: ["b"] })).toMatchObject({
      state: "muted",
      mutedHosts: ["a", "b"],
    });
    expect((await changesOf(story.run)).map(({ muted }) => muted)).toEqual([true, true]);
  });

  it("takes drift that comes back to a host seen clean as news", async () => {
    const story = await drifted();
    await story.decide({ state: "acknowledged" });
    await story.check({ b: edit });
    expect((await changesOf(await story.check({ a: edit, b: edit }))).map((change) => change.new)).toEqual([
      true,
      false,
    ]);
    expect((await story.finding()).state).toBe("open");
  });

  it("keeps a finding for each thing of a task that runs twice on a host", async () => {
    const project = newProjectName();
    const upload = (days: number, first: string, second: string) => {
      const [document, other] = [first, second].map((found) =>
        JSON.parse(scriptedRun({ at: daysAgo(days), found: { a: found } }).text),
      );
      document.plays[0].tasks.push(
        JSON.parse(JSON.stringify(other.plays[0].tasks[0]).replaceAll("/etc/app.conf", "/etc/b.conf")),
      );
      return server.admin.upload(project, JSON.stringify(document), { mode: "apply" });
    };
    await upload(3, wanted, wanted);
    await upload(2, edit, otherEdit);
    const findings = await server.admin.all(`/projects/${project}/findings`);
    expect(findings.map(({ summary }) => /\/etc\/\w+\.conf/.exec(summary)?.[0])).toEqual([
      "/etc/app.conf",
      "/etc/b.conf",
    ]);
    await server.admin.ok("PATCH", `/findings/${findings[0].id}`, { state: "muted", reason: "Known" });
    expect((await changesOf(await upload(1, edit, otherEdit))).map(({ muted }) => muted)).toEqual([true, false]);
  });

  it("does not anchor a decision to a preview", async () => {
    const project = newProjectName();
    const upload = (days: number, found: string, mode: string, branch: string) =>
      server.admin.upload(
        project,
        scriptedRun({ at: daysAgo(days), found: { a: found }, check: mode === "check" }).text,
        { mode, branch },
      );
    await upload(5, wanted, "apply", "main");
    await upload(4, edit, "check", "main");
    await upload(1, edit, "check", "feature");
    const [{ id }] = await server.admin.all(`/projects/${project}/findings`);
    await server.admin.ok("PATCH", `/findings/${id}`, { state: "closed" });
    await upload(2, otherEdit, "check", "main");
    expect((await detailOf({ id })).state).toBe("open");
  });

  it("ends a mute at its date", async () => {
    const story = await drifted();
    const until = new Date(Date.now() + 2000);
    expect(await story.decide({ state: "muted", reason: "For now", until })).toMatchObject({
      state: "muted",
      until: until.toISOString(),
    });
    await sleep(+until - Date.now() + 10);
    expect(await story.finding()).toMatchObject({ state: "open", until: null });
    await story.check({ a: edit });
    expect((await story.finding()).state).toBe("open");
  });

  it("lets only runs that started after a decision's anchor reopen it", async () => {
    const story = await drifted();
    expect(await story.decide({ state: "closed", reason: "reverted" })).toMatchObject({
      state: "closed",
      resolution: "reverted",
    });
    await story.check({ c: otherEdit }, { at: new Date(+story.start + 90 * 60_000) });
    expect(await story.finding()).toMatchObject({ state: "closed", recurrences: 0 });
    await story.check({ a: edit });
    expect(await story.finding()).toMatchObject({ state: "open", recurrences: 1, resolution: null });
  });

  it("keeps a person's verdict apart, applies it to the same evidence only, and lets them take it back", async () => {
    const story = await drifted();
    const reviewer = await invite(server.admin, story.project, "reviewer", "Reviewer");
    await story.decide({ state: "closed", verdict: "intended", reason: "Agreed change" }, reviewer);
    const theirs = {
      verdict: "intended",
      engineVerdict: "drift",
      correction: { by: "Reviewer", reason: "Agreed change" },
    };
    expect(await changesOf(story.run)).toMatchObject([theirs, theirs]);
    const later = await story.check({ a: edit });
    await story.check({}, { at: new Date(+story.start + 90 * 60_000) });
    expect(await changesOf(later)).toMatchObject([theirs]);
    expect(await story.finding()).toMatchObject({ state: "closed", resolution: "wrong-verdict" });

    const different = await story.check({ a: otherEdit });
    expect(await changesOf(different)).toMatchObject([{ verdict: "drift", correction: null }]);
    const { editId } = await story.decide({ state: "closed", verdict: "noise" }, reviewer);
    expect((await server.admin.get(`/runs/${different.id}`)).verdicts).toMatchObject({ drift: 0, noise: 1 });
    await reviewer.ok("POST", `/projects/${story.project}/findings/undo`, { editIds: [editId] });
    expect((await server.admin.get(`/runs/${different.id}`)).verdicts).toMatchObject({ drift: 1, noise: 0 });
    expect((await story.finding()).state).toBe("open");
  });

  it("never lets two people overwrite each other in silence", async () => {
    const story = await drifted();
    const [first, second] = [
      await invite(server.admin, story.project, "reviewer", "Day"),
      await invite(server.admin, story.project, "reviewer", "Night"),
    ];
    const { id, version } = await story.finding();
    const { editId } = await first.ok("PATCH", `/findings/${id}`, { assignee: second.user.id, version });
    await second.ok("POST", `/findings/${id}/comments`, { text: "Looking" });
    const stale = await second.call("PATCH", `/findings/${id}`, { state: "closed", version });
    expect(stale).toMatchObject({ status: 409, body: { detail: expect.stringMatching(/^Day changed/) } });
    expect(await second.all(`/projects/${story.project}/findings?assignee=me`)).toMatchObject([{ id, state: "open" }]);
    expect(await second.all(`/projects/${story.project}/findings?assignee=none`)).toEqual([]);

    const undo = (who) => who.call("POST", `/projects/${story.project}/findings/undo`, { editIds: [editId] });
    expect((await undo(second)).status).toBe(404);
    await story.decide({ state: "acknowledged" }, second);
    expect((await undo(first)).status).toBe(409);
  });

  it("edits several findings all at once or not at all", async () => {
    const project = newProjectName();
    await uploadAll(server.admin, project, history("nightly-check").slice(0, 8));
    const drift = () => server.admin.all(`/projects/${project}/findings?kind=drift`);
    const findings = (await drift()).map(({ id, version }) => ({ id, version }));
    const acknowledge = (which) =>
      server.admin.call("PATCH", `/projects/${project}/findings`, { findings: which, edit: { state: "acknowledged" } });
    expect((await acknowledge([findings[0], { ...findings[1], version: 99 }])).status).toBe(409);
    expect(new Set((await drift()).map(({ state }) => state))).toEqual(new Set(["open"]));
    expect((await acknowledge(findings)).status).toBe(200);
    expect(new Set((await drift()).map(({ state }) => state))).toEqual(new Set(["acknowledged"]));
  });

  it.each([
    [{ state: "muted" }, /reason/],
    [{ state: "muted", reason: "x", until: "2001-01-01" }, /past/],
    [{ state: "muted", reason: "x", until: "next week" }, /`until`.*date/],
    [{ state: "muted", reason: "x", hosts: ["elsewhere"] }, /not on elsewhere/],
    [{ state: "open", resolution: "expected" }, /closed/],
    [{ assignee: "999999" }, /members/],
    [{}, /nothing to change/],
  ])("refuses the edit %j with its cause", async (body, detail) => {
    const { id } = await (await drifted()).finding();
    expect(await server.admin.call("PATCH", `/findings/${id}`, body)).toMatchObject({
      status: 400,
      body: { detail: expect.stringMatching(detail) },
    });
  });

  it("lets a preview touch no finding", async () => {
    const project = newProjectName();
    const runs = history("tags-and-branches");
    await uploadAll(server.admin, project, runs.slice(0, 8));
    const before = await server.admin.all(`/projects/${project}/findings`);
    const [preview] = await uploadAll(server.admin, project, runs.slice(8, 9));
    expect((await server.admin.get(`/runs/${preview.id}`)).preview).toBe(true);
    expect(await server.admin.all(`/projects/${project}/findings`)).toEqual(before);
  });

  it("starts a rebuilt host anew, and stops reporting a retired one as silent", async () => {
    const story = await startStory(server.admin, { start: daysAgo(10) });
    const hosts = (query = "") => server.admin.all(`/projects/${story.project}/hosts?sort=name&${query}`);
    const [a, , c] = await hosts();
    await server.admin.ok("PATCH", `/projects/${story.project}/hosts/${a.id}`, { rebuilt: true });
    await server.admin.ok("PATCH", `/projects/${story.project}/hosts/${c.id}`, { retired: true });
    const changes = await changesOf(await story.apply({ a: edit, b: edit, c: undefined }));
    expect(changes.map(({ verdict }) => verdict === "drift")).toEqual([false, true]);
    expect((await changesOf(await story.apply({ a: edit, c: undefined })))[0].verdict).toBe("drift");
    expect((await hosts("show=silent")).map(({ name }) => name)).toEqual(["a", "b"]);
  });

  it("sums a period up, with names as text in the Markdown", async () => {
    const story = await drifted({ taskName: "[x](https://example.org) <b> @team" });
    await story.decide({ state: "closed", resolution: "adopted" });
    const summary = await server.admin.get(`/projects/${story.project}/summary`);
    expect(summary).toMatchObject({ opened: { total: 1 }, closed: { total: 1 }, stillOpen: { total: 0 } });
    expect(summary.medianTimeToCloseMs / 3_600_000).toBeCloseTo(70, 0);
    expect(await server.admin.get(`/projects/${story.project}/summary/markdown`)).toContain(
      "- [\\[x\\](https://example.org) \\<b\\> @\u200bteam](",
    );
    expect((await server.admin.get(`/projects/${story.project}/summary?to=2020-01-01`)).opened.total).toBe(0);
  });
});
