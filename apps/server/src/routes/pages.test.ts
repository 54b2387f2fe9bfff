import { api } from "@driftsift/contract";
import { beforeAll, describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { daysAgo } from "../testing/fleet.ts";
import { copied, madeRun } from "../testing/made-run.ts";
import { history, input, uploadAll } from "../testing/recorded.ts";
import { startStory } from "../testing/story.ts";

describe.each(databases)("what the pages read, on %s", (kind) => {
  const server = useApp(kind);
  const recorded = history("web-fleet");
  const project = "/projects/web";
  const get = (path: string) => server.admin.get(path);
  const all = (path: string) => server.admin.all(path);
  const names = (entries) => entries.map(({ task, hosts }) => `${task.name} ${hosts}`);
  let runs: { id: string }[];
  beforeAll(async () => {
    runs = await uploadAll(server.admin, "web", recorded);
  });

  it("keeps the answers behind a page under 500 KB, and gives large diffs on demand", async () => {
    const project = newProjectName();
    const wanted = Array.from({ length: 3000 }, (_, line) => `setting_${line} = value\n`).join("");
    const hosts = Array.from({ length: 30 }, (_, number) => `web${number}`);
    const send = (days: number, finds: (host: string) => string) => {
      const tasks = [["Write", (host: string) => copied("/etc/big.conf", wanted, finds(host))]] as const;
      return server.admin.upload(project, madeRun({ start: +daysAgo(days), hosts, tasks }), { mode: "apply" });
    };
    await send(2, () => wanted);
    const run = await send(1, (host) => `${wanted}extra = ${hosts.indexOf(host)}\n`);
    const [finding] = await server.admin.all(`/projects/${project}/findings`);
    for (const path of [`/runs/${run.id}/changes/groups`, `/findings/${finding.id}`]) {
      const { text, body } = await server.admin.call("GET", path);
      const [first, last] = [0, 29].map((at) => (body.items ?? body.groups)[at].evidence);
      expect(text.length).toBeLessThan(500_000);
      expect([first.omitted, first.units[0].diffs.length, last.units[0].diffs]).toEqual([undefined, 1, []]);
      const whole = await server.admin.get(`/runs/${last.omitted.run}/evidence/${last.omitted.line}`);
      expect([whole.reason, whole.units[0].diffs[0].after]).toEqual([last.reason, wanted]);
    }
    expect((await server.admin.call("GET", `/runs/${run.id}/evidence/30`)).status).toBe(404);
  });

  it("lists runs newest first, in pages, under each filter", async () => {
    const numbers = async (query: string) =>
      (await all(`${project}/runs?limit=4&${query}`)).map(({ id }) => runs.findIndex((run) => run.id === id) + 1);
    const { startedAt } = await get(`/runs/${runs[2].id}`);
    expect(await numbers("")).toEqual([13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
    expect(await numbers("has_drift=true")).toEqual([11, 10, 9, 8, 7, 5]);
    expect(await numbers("host=web4&playbook=site.yml&environment=default&mode=apply")).toEqual([13, 12]);
    expect(await numbers(`from=${startedAt}&to=${startedAt}`)).toEqual([3]);
    expect(await numbers(`commit=${recorded[5].params.commit.slice(0, 7)}`)).toEqual([7, 6]);
    expect(await numbers("mode=check")).toEqual([]);
    expect(await server.admin.call("GET", `${project}/runs?cursor=nonsense`)).toMatchObject({ status: 400 });
    expect(await server.admin.call("GET", `${project}/runs?limit=501`)).toMatchObject({ status: 400 });
  });

  it("gives a run's changes in its order, with the paths of the upload", async () => {
    const where = ({ host, task, path }) => ({ host, task, path });
    expect((await all(`/runs/${runs[4].id}/changes?limit=7`)).map(where)).toEqual(recorded[4].changes.map(where));
  });

  it("groups a run's changes with drift first and one diff for the hosts that share it", async () => {
    const groups = await all(`/runs/${runs[8].id}/changes/groups`);
    expect(groups[0]).toMatchObject({ kind: "drift", hosts: ["web3"], findingId: expect.any(String) });
    expect(groups.find(({ task }) => /Rotate/.test(task.name))).toMatchObject({ kind: "intended", hostCount: 3 });
    expect(groups.find(({ task }) => /Reload nginx/.test(task.name)).trigger.id).toBe(groups[0].task.id);
    expect(groups.at(-1)).toMatchObject({ kind: "noise", advice: { fix: expect.any(String) } });
  });

  it("finds results by their JSON, and opens one with its evidence", async () => {
    const hits = await all(`/runs/${runs[4].id}/results?q=SERVER_TOKENS on`);
    expect(hits).toMatchObject([{ host: "web2", status: "changed", verdict: "drift" }]);
    const { data, evidence } = await get(`/runs/${runs[4].id}/results/${hits[0].position}`);
    expect(data.dest).toBe("/etc/nginx/nginx.conf");
    expect(evidence.window.fromRun).toBe(runs[3].id);
    expect(await all(`/runs/${runs[4].id}/results?limit=9`)).toHaveLength((await get(`/runs/${runs[4].id}`)).results);
  });

  it("gives failures their message, and a dry run its blind spots", async () => {
    const failed = await server.admin.upload(newProjectName(), input("failures.log"));
    const messages = (await all(`/runs/${failed.id}/results?status=failed`)).map(({ message }) => message);
    expect(messages.join()).toMatch(/non-zero return code/);
    const dry = await server.admin.upload(newProjectName(), input("dry-run.json"));
    expect(await get(`/runs/${dry.id}`)).toMatchObject({
      mode: "check",
      modeInferred: true,
      caveats: ["blind"],
      proofs: { blind: 1, verified: 2 },
    });
    expect(await all(`/runs/${dry.id}/changes/blind-spots`)).toContainEqual(
      expect.objectContaining({ kind: "blind", task: expect.objectContaining({ name: "Blind spot" }) }),
    );
  });

  it("compares two runs, through renames", async () => {
    const comparison = await get(`/runs/${runs[8].id}/compare/${runs[7].id}`);
    expect(names(comparison.newlyChanged)[0]).toBe("web : Render the main nginx configuration web3");
    expect(comparison.tasksAdded.map(({ name }) => name)).toEqual(["Rotate application logs", "web : Reload nginx"]);
    expect(comparison.tasksGone).toEqual([]);
    const fixed = await get(`/runs/${runs[11].id}/compare/${runs[10].id}`);
    expect(names(fixed.nowQuiet)).toContain("Show which version is installed web1,web2,web3");
    expect(fixed.hostsAdded.hosts).toEqual(["web4"]);
  });

  it("tells not observed from ok in a task's grid", async () => {
    const [hit] = (await get(`${project}/search?q=/etc/ssh/`)).items;
    expect(hit).toMatchObject({ kind: "target", title: "/etc/ssh/sshd_config" });
    const grid = await get(`${project}/tasks/${hit.id}/grid`);
    expect(grid.items[0].host).toBe("web3");
    expect(grid.items[0].cells.slice(3, 6)).toEqual(["ok", "drift", "not-observed"]);
    expect(await get(`/runs/${grid.runs[4].id}/results/${grid.items[0].positions[4]}`)).toMatchObject({
      host: "web3",
      verdict: "drift",
    });
    expect((await get(`${project}/search?q=%25`)).items).toEqual([]);
  });

  it("ranks noise by its cost, and says what was fixed", async () => {
    const report = await get(`${project}/noise`);
    expect(report.items[0].cost.score).toBe(Math.max(...report.items.map(({ cost }) => cost.score)));
    expect(report.items.find(({ task }) => /Render the site/.test(task)).cost.handlers).toEqual([
      { name: "web : Purge the page cache", hosts: 4 },
    ]);
    expect(await all(`${project}/noise?status=fixed`)).toMatchObject([
      { task: "Show which version is installed", since: { run: runs[11].id } },
    ]);
  });

  it("keeps a formula as text in the CSV", async () => {
    const name = newProjectName();
    const text = input("odd-values.json").toString();
    for (const day of [20, 21, 22, 23])
      await server.admin.upload(name, text.replaceAll("2026-12-25", `2026-12-${day}`));
    expect(await get(`/projects/${name}/noise/export?format=csv`)).toContain(`\r\n"'=1+2 @channel",`);
    expect(await get(`/projects/${name}/noise/export?format=markdown`)).toContain("## \\<img src=x");
  });

  it("sums up the overview, the hosts and a host's timeline", async () => {
    const overview = await get(`${project}/overview`);
    expect(overview).toMatchObject({
      latest: { changed: recorded[12].changes.length },
      hosts: { total: 4, unreachable: 0 },
    });
    expect(overview.trend).toHaveLength(13);
    const labelled = recorded.flatMap((run) => run.changes).filter(({ verdict }) => verdict === "drift");
    const hosts = await all(`${project}/hosts?limit=3`);
    for (const host of hosts)
      expect(host.driftCount).toBe(labelled.filter((change) => change.host === host.name).length);
    const web3 = hosts.find(({ name }) => name === "web3");
    const timeline = await all(`${project}/hosts/${web3.id}/runs?has_drift=true&limit=2`);
    expect(timeline.map(({ run }) => run.id)).toEqual([10, 8, 7, 4].map((index) => runs[index].id));
    expect(timeline[3].driftTasks).toEqual(["base : Forbid root login"]);
  });

  it("reports what has gone silent or unreachable", async () => {
    const story = await startStory(server.admin);
    await story.apply({ b: null, c: undefined }, { hours: 70 });
    const { missingHosts, streams } = await get(`/projects/${story.project}/overview`);
    expect(missingHosts).toMatchObject([
      { name: "b", unreachable: true },
      { name: "c", silent: true },
    ]);
    expect(streams).toMatchObject([{ silent: false, lastRun: { caveats: ["unreachable"] } }]);
  });

  it("describes every route in the OpenAPI document", async () => {
    const { paths } = await get("/openapi.json");
    for (const name of Object.keys(api)) {
      const [method, path] = name.split(" ");
      expect(paths[`/api/v1${path.replace(/:(\w+)/g, "{$1}")}`][method.toLowerCase()].summary).toBe(api[name].summary);
    }
    const upload = paths["/api/v1/projects/{project}/runs"].post;
    expect(upload.requestBody).toBeDefined();
    expect(upload.parameters.find(({ name }) => name === "mode").schema.enum).toEqual(["check", "apply"]);
  });
});
