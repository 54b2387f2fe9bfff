import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { invite, newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { daysAgo } from "../testing/fleet.ts";
import { copied, madeRun, unguarded } from "../testing/made-run.ts";
import { storedText } from "../testing/stored-text.ts";
import { edit, otherEdit, startStory } from "../testing/story.ts";

describe.each(databases)("decisions in a row on %s", (kind) => {
  const server = useApp(kind);
  const changesOf = (run) => server.admin.all(`/runs/${run.id}/changes`);
  const detailOf = (finding) => server.admin.get(`/findings/${finding.id}`);
  const undo = (project, { editId }) =>
    server.admin.call("POST", `/projects/${project}/findings/undo`, { editIds: [editId] });

  async function drifted() {
    const story = await startStory(server.admin);
    return { ...story, run: await story.check({ a: edit }) };
  }

  /** A project whose runs are an hour apart. */
  function playbook(start = daysAgo(3), hosts = ["web1"]) {
    const project = newProjectName();
    let hours = 0;
    const run = (mode, ...tasks) =>
      server.admin.upload(project, madeRun({ start: +start + hours++ * 3_600_000, hosts, tasks }), { mode });
    return { project, run, list: (path) => server.admin.all(`/projects/${project}/${path}`) };
  }

  it.each([
    ["closed", { state: "closed" }],
    ["muted", { state: "muted", reason: "Second" }],
    ["corrected", { state: "closed", verdict: "intended" }],
  ])("keeps a mute when another edit is %s", async (_, decision) => {
    const story = await drifted();
    await story.decide({ state: "muted", reason: "First" });
    await story.check({ a: edit, b: otherEdit });
    await story.decide(decision);
    expect(await changesOf(await story.check({ a: edit }))).toMatchObject([
      { verdict: "drift", muted: true, new: false },
    ]);
    expect(await story.finding()).toMatchObject({ state: "muted", recurrences: 0 });
  });

  it("lists each mute with its own hosts, reason and end, and takes one back alone", async () => {
    const story = await drifted();
    const until = daysAgo(-5).toISOString();
    await story.decide({ state: "muted", reason: "First", hosts: ["a"] });
    await story.check({ a: edit, b: otherEdit });
    await story.decide({ state: "muted", reason: "Second", until });
    const { mutes } = await detailOf(await story.finding());
    expect(mutes).toMatchObject([
      { reason: "First", hosts: ["a"], until: null, change: expect.stringContaining("log_level debug") },
      { reason: "Second", hosts: null, until, change: expect.stringContaining("workers 64") },
    ]);
    expect(await story.decide({ takeBack: mutes[0].id })).toMatchObject({ state: "open", until });
    expect((await changesOf(await story.check({ a: edit, b: otherEdit }))).map(({ muted }) => muted)).toEqual([
      false,
      true,
    ]);
    expect(
      (await server.admin.call("PATCH", `/findings/${(await story.finding()).id}`, { takeBack: mutes[0].id })).status,
    ).toBe(404);
  });

  it("says so when closing a muted finding ends its mute", async () => {
    const story = await drifted();
    await story.decide({ state: "muted", reason: "Known" });
    await story.decide({ state: "closed", resolution: "reverted" });
    expect((await detailOf(await story.finding())).timeline.at(-1).text).toBe(
      "Closed as reverted, which ends its mute.",
    );
    await story.check({ a: edit });
    expect(await story.finding()).toMatchObject({ state: "open", recurrences: 1 });
  });

  it.each(["reopening", "taking back", "undoing"])(
    "ends a correction by %s, and invents no recurrence",
    async (how) => {
      const story = await drifted();
      const made = await story.decide({ state: "closed", verdict: "noise", reason: "The app writes it" });
      const between = await story.check({ a: edit });
      const noise = () => server.admin.all(`/projects/${story.project}/noise`);
      expect(await noise()).toMatchObject([{ task: "Write app.conf", status: "noisy", hosts: 1 }]);
      const { corrections, condition } = await detailOf(made);
      expect([condition, corrections]).toMatchObject([
        "present",
        [{ verdict: "noise", engineVerdict: "drift", hosts: ["a"] }],
      ]);

      if (how === "undoing") await undo(story.project, made);
      else await story.decide(how === "reopening" ? { state: "open" } : { takeBack: corrections[0].id });
      for (const run of [between, await story.check({ a: edit })])
        expect(await changesOf(run)).toMatchObject([{ verdict: "drift", correction: null, new: false }]);
      expect(await detailOf(made)).toMatchObject({
        state: "open",
        recurrences: 0,
        condition: "present",
        corrections: [],
      });
      expect(await noise()).toEqual([]);
    },
  );

  it("keeps the correction of an edit when that of a larger one is undone", async () => {
    const { project, run, list } = playbook(daysAgo(3), ["a", "b"]);
    const task = (finds) => ["Write", (host) => copied("/etc/a", "a\n", `a\n${finds[host] ?? ""}`)];
    const correct = async () =>
      server.admin.ok("PATCH", `/findings/${(await list("findings"))[0].id}`, { state: "closed", verdict: "intended" });
    await run("apply", task({}));
    await run("check", task({ a: "one\n" }));
    await correct();
    await run("check", task({ a: "one\n", b: "one\ntwo\n" }));
    expect((await undo(project, await correct())).body.items).toMatchObject([{ state: "open", hosts: ["b"] }]);
  });

  it("moves noise that is called drift into the queue and out of the report, and back", async () => {
    const { project, run, list } = playbook();
    for (const _ of [1, 2, 3]) await run("apply", ["Sync", () => unguarded("appctl sync")]);
    const [noisy] = await list("findings?kind=noise");
    const made = await server.admin.ok("PATCH", `/findings/${noisy.id}`, { state: "closed", verdict: "drift" });
    const overview = () => server.admin.get(`/projects/${project}/overview`);
    expect(await overview()).toMatchObject({
      noisiest: [],
      openDrift: [{ task: "Sync" }],
      latest: { verdicts: { drift: 1 } },
    });
    await undo(project, made);
    expect(await overview()).toMatchObject({
      noisiest: [{ task: "Sync" }],
      openDrift: [],
      latest: { verdicts: { noise: 1 } },
    });
  });

  it("undoes one edit after another, a correction and its end among them", async () => {
    const story = await drifted();
    const reviewer = await invite(server.admin, story.project, "reviewer");
    const made = [];
    for (const body of [
      { assignee: reviewer.user.id },
      { state: "acknowledged" },
      { state: "closed", verdict: "noise" },
      { state: "open" },
    ])
      made.push(await story.decide(body));
    expect((await undo(story.project, made[0])).status).toBe(409);
    const states = [];
    for (const each of made.toReversed()) {
      const [{ state, assignee }] = (await undo(story.project, each)).body.items;
      states.push([state, assignee?.name, (await changesOf(story.run))[0].verdict]);
    }
    expect(states).toEqual([
      ["closed", "reviewer", "noise"],
      ["acknowledged", "reviewer", "drift"],
      ["open", "reviewer", "drift"],
      ["open", undefined, "drift"],
    ]);
    expect((await undo(story.project, made[0])).status).toBe(409);
  });

  it("keeps a finding's id and decisions when it turns out to be about several things", async () => {
    const project = newProjectName();
    // An include in a loop lists its task once for each item, with the hosts that have that item.
    const upload = (hours, mode, items) => {
      const document = JSON.parse(
        madeRun({ start: +daysAgo(3) + hours * 3_600_000, hosts: ["a", "b"], tasks: [["Write", () => ({})]] }),
      );
      const [{ task }] = document.plays[0].tasks;
      document.plays[0].tasks = items.map(([host, file]) => ({
        task: { ...task, name: `Write ${file}` },
        hosts: { [host]: copied(`/etc/${file}`, "a\n", mode === "check" ? "b\n" : "a\n") },
      }));
      return server.admin.upload(project, JSON.stringify(document), { mode });
    };
    const oneEach = [
      ["a", "one"],
      ["b", "two"],
    ];
    await upload(1, "apply", oneEach);
    await upload(2, "check", oneEach);
    const findings = () => server.admin.all(`/projects/${project}/findings?kind=drift`);
    const [whole] = await findings();
    expect(whole.hosts).toEqual(["a", "b"]);
    await server.admin.ok("PATCH", `/findings/${whole.id}`, { state: "acknowledged" });

    await upload(0, "apply", [...oneEach, ["a", "three"]]);
    expect(await findings()).toMatchObject([
      { id: whole.id, task: "Write one", hosts: ["a"], state: "acknowledged" },
      { task: "Write two", hosts: ["b"], state: "acknowledged" },
    ]);
  });

  it("tells of a colleague's mute, though they commented after it", async () => {
    const story = await drifted();
    const { id, version } = await story.finding();
    const colleague = await invite(server.admin, story.project, "reviewer", "Night");
    await story.decide({ state: "muted", reason: "Mine" }, colleague);
    await colleague.ok("POST", `/findings/${id}/comments`, { text: "Looking" });
    const { body } = await server.admin.call("PATCH", `/findings/${id}`, { state: "closed", version });
    expect(body.detail).toMatch(/^Night changed .*\(Muted: Mine\)\. Nothing was saved/);
  });

  it("keeps in the queue what a late run brings under another host's mute", async () => {
    const story = await drifted();
    await story.check({ a: edit, b: undefined }, { hours: 2 });
    await story.decide({ state: "muted", reason: "Known" });
    await story.check({ a: undefined, b: otherEdit, c: undefined }, { at: new Date(+story.start + 3.5 * 3_600_000) });
    expect((await story.finding()).state).toBe("open");
    expect((await server.admin.get(`/projects/${story.project}/summary`)).stillOpen.total).toBe(1);
    expect((await changesOf(await story.check({ a: edit, b: otherEdit }))).map((change) => change.new)).toEqual([
      false,
      false,
    ]);
  });

  it.each([
    ["that spans lines", "\\[vault\\]\\n(\\S+)", false],
    ["that spans lines, after pruning", "\\[vault\\]\\n(\\S+)", true],
    ["that reaches only the edit, after pruning", "WOMBAT\\d", true],
  ])("keeps a mute, and no secret, through a pattern %s", async (_, pattern, prunes) => {
    const { project, run, list } = playbook(daysAgo(50));
    const task = (finds) => ["Write", () => copied("/etc/a", "[vault]\nplain\n", finds)];
    await run("apply", task("[vault]\nplain\n"));
    await run("check", task("[vault]\nWOMBAT7\n"));
    await server.admin.ok("PATCH", `/findings/${(await list("findings"))[0].id}`, { state: "muted", reason: "Known" });
    if (prunes) await server.admin.ok("POST", `/projects/${project}/prune`, { keepDetailsDays: 30, confirm: true });
    await server.admin.ok("PATCH", `/projects/${project}`, { redactionPatterns: [pattern] });
    await server.admin.ok("POST", `/projects/${project}/redact`);
    expect(await changesOf(await run("check", task("[vault]\nWOMBAT7\n")))).toMatchObject([
      { muted: true, new: false },
    ]);
    expect((await storedText(server.services.store.db, server.dataDir)).match(/.{0,80}WOMBAT7/g)).toBeNull();
  });

  it("warns that a mute cannot tell edits apart without a diff", async () => {
    const { run, list } = playbook();
    const task = (finds) => ["Write app.conf", () => ({ ...copied("/etc/app.conf", "a\n", finds), diff: [] })];
    await run("apply", task("a\n"));
    await run("check", task("b\n"));
    const [blind] = await list("findings");
    const mute = { state: "muted", reason: "Known" };
    expect((await server.admin.ok("PATCH", `/findings/${blind.id}`, mute)).warnings).toEqual([
      expect.stringContaining("--diff"),
    ]);
    expect((await detailOf(blind)).groups).toMatchObject([{ indistinct: true }]);
    expect((await (await drifted()).decide(mute)).warnings).toEqual([]);
  });

  it("leaves no trace of a secret in a line or a path once pruned runs are redacted, and keeps the mute", async () => {
    const { project, run, list } = playbook(daysAgo(50));
    const task = (finds) => ["Write the licence", () => copied("/srv/OKAPI77/app.conf", "alpha ZEBRA-1\n", finds)];
    await run("apply", task("alpha ZEBRA-1\n"));
    await run("check", task("alpha ZEBRA-2\n"));
    await server.admin.ok("PATCH", `/findings/${(await list("findings"))[0].id}`, { state: "muted", reason: "Known" });
    await server.admin.ok("POST", `/projects/${project}/prune`, { keepDetailsDays: 30, confirm: true });
    await server.admin.ok("PATCH", `/projects/${project}`, {
      redactionPatterns: ["^alpha (\\S+)", "^/srv/(\\w+)", "[0-9a-f]{16}", "20\\d\\d"],
    });
    await server.admin.ok("POST", `/projects/${project}/redact`);
    expect(
      (await storedText(server.services.store.db, server.dataDir)).match(/.{0,80}(ZEBRA|OKAPI).{0,40}/g),
    ).toBeNull();
    expect(await detailOf((await list("findings"))[0])).toMatchObject({ state: "muted", mutes: [{ reason: "Known" }] });
  });
});
