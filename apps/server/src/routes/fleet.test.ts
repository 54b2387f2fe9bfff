import { outbox, projects } from "@driftsift/store";
import { describe, expect, it } from "vitest";
import { announceOverdue } from "../notify/overdue.ts";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { daysAgo, scriptedRun, wanted } from "../testing/fleet.ts";
import { edit } from "../testing/story.ts";

const more = "workers 8\nlog_level info\n";

describe.each(databases)("the fleet on %s", (kind) => {
  const server = useApp(kind);

  function start() {
    const project = newProjectName();
    const path = `/projects/${project}`;
    function play(days: number, commit: string, found, { wants = wanted, check = false, ...params } = {}) {
      const made = scriptedRun({
        at: daysAgo(days),
        found,
        check,
        wants: typeof wants === "string" ? () => wants : wants,
      });
      return server.admin.upload(project, made.text, { ...made.params, commit, ...params });
    }
    const status = async (query = "") => (await server.admin.get(`${path}/git-status?${query}`)).items;
    const states = async () =>
      Object.fromEntries(
        (await status()).map(({ host, state, unknown }) => [host, unknown ? `${state}, ${unknown}` : state]),
      );
    return { project, path, play, status, states };
  }
  const all = (text: string, hosts = "abc") => Object.fromEntries([...hosts].map((host) => [host, text]));

  it("tells drift, a waiting change and a host in order apart, and takes none that was missed for in order", async () => {
    const { play, status, states, path } = start();
    await play(1.5, "c1", all(wanted, "abcde"));
    await play(1.2, "c2", { c: wanted }, { wants: more });
    await play(1, "c2", { a: wanted, b: edit, c: more, d: null }, { wants: more, check: true });
    await play(0.5, "c3", { a: wanted, b: null, c: more, d: null }, { wants: more, check: true });
    expect(await states()).toEqual({
      a: "waiting",
      b: "drift, unreachable",
      c: "matches",
      d: "unknown, unreachable",
      e: "unknown, commit-moved",
    });
    const [drifted, waiting] = await status();
    const [finding] = await server.admin.all(`${path}/findings?kind=drift`);
    expect(drifted.differences).toMatchObject([{ kind: "drift", findingId: finding.id }, { kind: "waiting" }]);
    expect(waiting.differences).toMatchObject([{ kind: "waiting", commit: "c2", task: "Write app.conf" }]);
    expect(Date.now() - Date.parse(waiting.waitingSince)).toBeGreaterThan(0.9 * 86_400_000);
    expect((await server.admin.get(`${path}/git-status?state=unknown&limit=1`)).counts).toMatchObject({
      unknown: 2,
      matches: 1,
      drift: 1,
    });

    await play(0.2, "c3", { a: wanted, b: edit }, { wants: more });
    expect(await states()).toMatchObject({ a: "matches", b: "matches" });
  });

  it("takes no host for matching git on the word of a checkout with uncommitted edits", async () => {
    const { play, states } = start();
    await play(1.5, "c1", all(wanted));
    const edited = await play(1, "c1", { a: wanted }, { wants: more, uncommitted: "true" });
    expect((await server.admin.get(`/runs/${edited.id}`)).uncommitted).toBe(true);
    expect(await states()).toEqual({ a: "unknown, uncommitted", b: "matches", c: "matches" });
    await play(0.5, "c2", { a: more, b: wanted, c: wanted }, { wants: more });
    expect(await states()).toEqual(all("matches"));
  });

  it("follows deleted runs, previews, rebuilt and silent hosts, and a corrected verdict", async () => {
    const { play, status, states, path } = start();
    await play(3, "c1", all(wanted), { branch: "main" });
    expect(await states()).toEqual(all("unknown, silent"));
    await play(1, "c1", { a: edit, b: wanted }, { check: true, branch: "main" });
    await play(0.9, "c9", all(wanted), { check: true, wants: more, branch: "feature/more" });
    const late = await play(0.8, "c1", { a: edit, c: wanted }, { branch: "main" });
    expect(await states()).toEqual(all("matches"));
    await server.admin.ok("DELETE", `/runs/${late.id}`);
    expect(await states()).toEqual({ a: "drift", b: "matches", c: "unknown, silent" });

    const [{ differences }, , { hostId }] = await status();
    await server.admin.ok("PATCH", `${path}/hosts/${hostId}`, { rebuilt: true });
    await server.admin.ok("PATCH", `/findings/${differences[0].findingId}`, {
      state: "closed",
      resolution: "wrong-verdict",
      verdict: "intended",
    });
    expect(await states()).toEqual({ a: "waiting", b: "unknown, rebuilt", c: "unknown, silent" });
  });

  it("knows an override from a change that is waiting", async () => {
    const { play, states } = start();
    await play(1.5, "c1", all(wanted));
    await play(1.2, "c1", { a: wanted }, { wants: more });
    await play(1, "c1", { ...all(wanted), a: more }, { check: true });
    expect(await states()).toEqual({ a: "override", b: "matches", c: "matches" });
  });

  it("says once that a change has waited too long, and again for the next", async () => {
    const { project, play, status, path } = start();
    const { store } = server.services;
    await play(30, "c1", all(wanted));
    const channel = { kind: "webhook", name: "Hook", events: ["overdue"], url: "https://hooks.example.org/" };
    await server.admin.ok("POST", `${path}/channels`, channel);
    async function told() {
      await Promise.all([
        announceOverdue(store, "https://d.example.org"),
        announceOverdue(store, "https://d.example.org"),
      ]);
      return (await outbox.messages(store.db, (await projects.byName(store.db, project)).id)).map(({ message }) =>
        JSON.parse(message),
      );
    }
    const isOverdue = async ({ id }) => (await server.admin.all(`/runs/${id}/changes/groups`))[0].overdue;

    expect(await isOverdue(await play(12, "c2", all(wanted), { wants: more, check: true }))).toBe(false);
    expect(await told()).toEqual([]);
    expect(await isOverdue(await play(4, "c3", all(wanted), { wants: more, check: true }))).toBe(true);
    expect(await told()).toMatchObject([
      { events: ["overdue"], items: [{ hosts: ["a", "b", "c"], text: expect.stringContaining("commit c2") }] },
    ]);
    await play(3.5, "c3", all(wanted), { wants: more, check: true });
    expect(await told()).toHaveLength(1);

    await play(3, "c3", all(wanted), { wants: more });
    await play(2.5, "c4", all(more), { wants: "workers 16\n", check: true });
    expect([await told(), await status("overdue=true")].map(({ length }) => length)).toEqual([1, 0]);
    await server.admin.ok("PATCH", path, { overdueAfterDays: 2 });
    expect([await told(), await status("overdue=true")].map(({ length }) => length)).toEqual([2, 3]);
    await server.admin.ok("PATCH", path, { overdueAfterDays: null });
    expect(await status("overdue=true")).toEqual([]);
  });

  it("compares environments and hosts, without their names and stamps, and says where no diff has shown the lines", async () => {
    const { play, path } = start();
    const file = (days: number, maxDays: number) => (host: string) =>
      `# Rendered ${daysAgo(days).toISOString()}\nname ${host}\nPASS_MAX_DAYS ${maxDays}\n`;
    const differences = async (query: string) => (await server.admin.get(`${path}/differences?${query}`)).items;
    await play(3, "c1", { stage1: "" }, { wants: file(3, 999), environment: "staging" });
    await play(2, "c1", { web1: "", web2: "" }, { wants: file(2, 180), environment: "production" });
    expect(await differences("left=staging&right=production")).toMatchObject([
      {
        kind: "lines",
        target: "/etc/app.conf",
        lines: [
          { side: "left", text: "PASS_MAX_DAYS 999", hostCount: 1 },
          { side: "right", text: "PASS_MAX_DAYS 180", hostCount: 2 },
        ],
      },
    ]);
    expect(await differences("left=production&left_host=web1&right=production&right_host=web2")).toEqual([]);

    await play(1, "c1", { old1: wanted }, { environment: "legacy" });
    expect(await differences("left=legacy&right=production")).toMatchObject([{ kind: "contents", lines: [] }]);
    expect((await server.admin.call("GET", `${path}/differences?left=staging&right=nowhere`)).status).toBe(404);
  });

  it("makes a plan with an upload token, keeps one for each check, and deletes them with a new redaction", async () => {
    const { play, path } = start();
    await play(1, "c1", all(wanted));
    const uploader = server.admin.withToken(
      (await server.admin.ok("POST", `${path}/tokens`, { name: "ci", scope: "upload" })).token,
    );
    const { text } = scriptedRun({ at: daysAgo(0), found: { a: wanted, b: edit }, check: true, wants: () => more });
    const { plan, doubts } = await uploader.ok("POST", `${path}/plans?branch=main`, text);
    expect(plan).toMatchObject({
      notChecked: { hosts: ["c"] },
      overwrites: [{ hosts: ["b"], findings: [] }],
      counts: { changedHosts: 2 },
    });
    expect(doubts.recheck).toBe(true);
    expect((await uploader.ok("POST", `${path}/plans`, text)).plan.id).toBe(plan.id);
    expect((await server.admin.ok("POST", `${path}/plans`, text)).plan.id).not.toBe(plan.id);
    expect(await server.admin.all(`${path}/findings`)).toEqual([]);

    const elsewhere = await uploader.ok("POST", `${path}/plans?environment=prod`, text);
    expect([elsewhere.plan.baseline, ...elsewhere.warnings]).toEqual([
      null,
      expect.stringContaining("environments are default"),
    ]);
    await server.admin.ok("PATCH", path, { redactionPatterns: ["workers (\\d+)"] });
    await server.admin.ok("POST", `${path}/redact`);
    expect(await server.admin.all(`${path}/plans`)).toEqual([]);
  });
});
