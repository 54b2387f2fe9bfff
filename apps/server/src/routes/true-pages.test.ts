import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { daysAgo } from "../testing/fleet.ts";
import { copied, madeRun } from "../testing/made-run.ts";
import { edit, otherEdit, startStory } from "../testing/story.ts";

describe.each(databases)("what the pages state on %s", (kind) => {
  const server = useApp(kind);

  function playbook(hosts = ["web1"]) {
    const project = newProjectName();
    let hours = 0;
    const run = (mode, tasks, file = "/infra/site.yml") =>
      server.admin.upload(project, madeRun({ start: +daysAgo(3) + hours++ * 3_600_000, hosts, tasks, file }), { mode });
    const list = (path) => server.admin.all(`/projects/${project}/${path}`);
    return {
      project,
      run,
      list,
      detail: async () => server.admin.get(`/findings/${(await list("findings?kind=drift"))[0].id}`),
    };
  }
  const file = (name, finds = "a\n", wants = "a\n") => [name, () => copied(`/etc/${name}`, wants, finds)];

  it("gives each host its own edit and window", async () => {
    const story = await startStory(server.admin);
    const first = await story.check({ a: edit });
    const last = await story.check({ a: edit, b: edit, c: otherEdit });
    const onHost = async (host) => (await story.findings(`host=${host}`))[0].summary;
    expect(await onHost("a")).toContain("log_level debug");
    expect(await onHost("c")).toContain("workers 64");
    expect(await onHost("a")).not.toBe(await onHost("b"));
    expect((await story.finding()).summary).toMatch(/^On (a, b|c): .* Something else differs on (c|a, b)\.$/);
    const [{ windows }] = await server.admin.all(`/runs/${last.id}/changes/groups`);
    expect(windows).toMatchObject([{ hosts: ["a"] }, { hosts: ["b"], fromRun: first.id }]);
  });

  it.each([
    ["noise", (night) => `# made 2026-03-0${night} 02:00:00\nport 80\n`],
    ["a waiting rollout", (night) => (night < 3 ? "# made\nport 80\n" : "# made\nport 81\n")],
  ])("narrows the window in a file that has %s", async (_, wants) => {
    const { run, detail } = playbook();
    await run("apply", [file("app", wants(1), wants(1))]);
    await run("apply", [file("app", wants(1), wants(2))]);
    await run("check", [file("app", wants(2), wants(3))]);
    const clean = await run("check", [file("app", wants(2), wants(4))]);
    for (const night of [5, 6]) await run("check", [file("app", `${wants(2)}debug on\n`, wants(night))]);
    expect((await detail()).groups[0].hosts[0].window.fromRun).toBe(clean.id);
  });

  it("shows a new edit to one of 300 items", async () => {
    const { run, detail } = playbook();
    const loop = (finds) => {
      const results = Array.from({ length: 300 }, (_, item) => ({
        ...copied(`/etc/site/${item}`, "a\n", finds(item)),
        item,
        ansible_loop_var: "item",
      }));
      return ["Write sites", () => ({ action: "copy", changed: results.some(({ changed }) => changed), results })];
    };
    await run("apply", [loop(() => "a\n")]);
    await run("check", [loop(() => "b\n")]);
    await run("check", [loop((item) => (item === 277 ? "planted\n" : "b\n"))]);
    const { summary, groups } = await detail();
    expect([summary, groups[0].evidence.units[0].item]).toEqual([expect.stringContaining("planted"), "277"]);
  });

  it("calls a host clean only once its drift has been looked at, whichever playbook runs", async () => {
    const { run, list } = playbook();
    const cleanAt = async () => (await list("hosts"))[0].lastCleanAt;
    await run("apply", [file("ntp"), file("app")]);
    const before = await cleanAt();
    await run("check", [file("ntp"), file("app", "b\n")]);
    await run("check", [file("ntp"), file("app", "b\n")]);
    const tagged = await run("check", [file("ntp")]);
    await run("apply", [file("motd")], "/infra/motd.yml");
    expect(await server.admin.get(`/runs/${tagged.id}`)).toMatchObject({ leftOut: 1, caveats: ["left-out"] });
    expect(await list("hosts")).toMatchObject([{ lastCleanAt: before, driftCount: 1 }]);
    await run("check", [file("ntp"), file("app")]);
    expect((await cleanAt()) > before).toBe(true);
  });

  it("sorts what differs between two runs", async () => {
    const hosts = Array.from({ length: 60 }, (_, at) => `web${at + 1}`);
    const { run } = playbook(hosts);
    const stamp = (night) => `# made 2026-03-0${night} 02:00:00\n`;
    const failing = ["flaky", () => ({ action: "copy", failed: true, changed: false, msg: "No space" })];
    const sync = (changed) => ["sync", () => ({ ...copied("/etc/sync", "a\n", "b\n"), changed })];
    const others = ["one", "two", "three"].map((name) => file(name));
    await run("apply", [file("app", stamp(1), stamp(1)), sync(true), file("flaky"), file("last"), ...others]);
    await run("apply", [file("app", stamp(1), stamp(2)), sync(true), file("flaky"), file("last"), ...others]);
    const before = await run("apply", [file("app", stamp(2), stamp(3)), sync(true), failing, file("last"), ...others]);
    const app = ["app", (host) => copied("/etc/app", stamp(4), stamp(3) + (host === "web2" ? "debug on\n" : ""))];
    const last = [
      "last",
      (host) => (host === "web3" ? { action: "copy", unreachable: true, changed: false } : copied("/etc/last", "a\n")),
    ];
    const after = await run("apply", [app, sync(false), file("flaky"), last]);

    const compare = (query = "") => server.admin.get(`/runs/${after.id}/compare/${before.id}${query}`);
    const names = (list) => list.map(({ task, results }) => `${task.name} ${results}`);
    const lists = Object.entries(await compare()).flatMap(([name, list]) =>
      Array.isArray(list) && list.length ? [[name, names(list)]] : [],
    );
    expect(Object.fromEntries(lists)).toEqual({
      newlyChanged: ["app 1"],
      changedInBoth: ["app 59"],
      nowSilenced: ["sync 60"],
      newlyUnreachable: ["last 1"],
      noLongerFailing: ["flaky 60"],
      notObserved: ["one 60", "two 60", "three 60"],
    });
    expect((await compare("?all_hosts=true")).nowSilenced[0].hosts).toEqual(hosts);
  });

  it("sorts web2 before web10, and finds a playbook by its name", async () => {
    const { project, run, list } = playbook(["web10", "web2", "web1"]);
    await run("apply", [file("app")], "/infra/webservers.yml");
    expect((await list("hosts?sort=name")).map(({ name }) => name)).toEqual(["web1", "web2", "web10"]);
    expect((await server.admin.get(`/projects/${project}/search?q=Servers`)).items).toMatchObject([
      { kind: "playbook", title: "webservers.yml" },
    ]);
  });

  it("marks a host rebuilt once, and shows the drift that the mark hid when it is undone", async () => {
    const { project, run, list } = playbook();
    await run("apply", [file("app")]);
    const mark = async (rebuilt) =>
      server.admin.ok("PATCH", `/projects/${project}/hosts/${(await list("hosts"))[0].id}`, { rebuilt });
    await Promise.all([mark(true), mark(true)]);
    await run("check", [file("app", "b\n")]);
    expect(await list("findings?kind=drift")).toEqual([]);
    expect((await mark(false)).rebuiltAt).toBeNull();
    expect(await list("findings?kind=drift")).toMatchObject([{ state: "open" }]);
  });
});
