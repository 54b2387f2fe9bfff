import { streams } from "@driftsift/store";
import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { daysAgo } from "../testing/fleet.ts";
import { history, uploadAll, verdictsOf } from "../testing/recorded.ts";
import { edit, startStory } from "../testing/story.ts";

/** One run a day, the last of them yesterday. */
const daily = history("nightly-check").map((run, index, all) => ({
  ...run,
  text: run.text.replace(
    /(?<="(?:start|end)": ")[\d-]+T[\d:]+/g,
    daysAgo(all.length - index - 0.5)
      .toISOString()
      .slice(0, 19),
  ),
}));

describe.each(databases)("retention on %s", (kind) => {
  const server = useApp(kind);
  const prune = (project: string, body: object) => server.admin.ok("POST", `/projects/${project}/prune`, body);
  const runsOf = async (project: string) => (await server.admin.all(`/projects/${project}/runs`)).reverse();

  it("deletes nothing until it is set and confirmed", async () => {
    const story = await startStory(server.admin, { start: daysAgo(30) });
    await story.check();
    expect(await prune(story.project, { confirm: true })).toMatchObject({
      details: { runs: 0 },
      summaries: { runs: 0 },
    });
    expect(await prune(story.project, { keepDetailsDays: 7 })).toEqual({
      applied: false,
      details: { runs: 2, results: 6 },
      summaries: { runs: 0 },
    });
    expect((await runsOf(story.project)).map(({ pruned }) => pruned)).toEqual([false, false]);
  });

  it("retires quiet hosts, brings one back that runs, and prunes those without unclosed drift", async () => {
    const story = await startStory(server.admin, { start: daysAgo(30) });
    const { project } = story;
    const names = async (show: string) =>
      (await server.admin.all(`/projects/${project}/hosts?show=${show}&sort=name`)).map(({ name }) => name);
    for (const _ of [1, 2, 3]) await story.apply({}, { noisy: true });
    await story.check({ b: edit });
    await server.admin.ok("PATCH", `/projects/${project}`, { retireHostsAfterDays: 7 });
    expect([await names("retired"), await names("silent")]).toEqual([["a", "b", "c"], []]);
    const onlyA = { b: undefined, c: undefined };
    await story.apply(onlyA, { at: daysAgo(1), noisy: true });
    expect(await names("active")).toEqual(["a"]);

    expect(await prune(project, { keepDetailsDays: 14 })).toMatchObject({ applied: false, hosts: 1 });
    expect(await prune(project, { keepDetailsDays: 14, confirm: true })).toMatchObject({ hosts: 1 });
    await story.apply(onlyA, { at: daysAgo(2), noisy: true });
    expect(await names("all")).toEqual(["a", "b"]);
    const [noise] = await story.findings("kind=noise");
    expect(noise.hosts).toEqual(["a", "b"]);
    expect((await server.admin.get(`/projects/${project}/tasks/${noise.taskId}/grid`)).total).toBe(2);
    expect((await story.check({ c: edit }, { at: daysAgo(0.5) })).verdicts.drift).toBe(0);
  });

  it("leaves the verdicts of new runs, late runs and runs judged again as they would have been", async () => {
    const [whole, pruned] = [newProjectName(), newProjectName()];
    const expected = await Promise.all(
      (await uploadAll(server.admin, whole, daily)).map((run) => verdictsOf(server.admin, run)),
    );
    await uploadAll(server.admin, pruned, [...daily.slice(0, 9), ...daily.slice(10, 16)]);
    expect(await prune(pruned, { keepDetailsDays: 11, keepSummariesDays: 18, confirm: true })).toMatchObject({
      details: { runs: 8 },
      summaries: { runs: 1 },
    });
    await uploadAll(server.admin, pruned, [...daily.slice(16), daily[9]]);

    const kept = await runsOf(pruned);
    expect(kept.map((run) => run.pruned)).toEqual([...Array(7).fill(true), ...Array(11).fill(false)]);
    expect(kept[3].verdicts.drift).toBeGreaterThan(0);
    expect((await server.admin.call("GET", `/runs/${kept[3].id}/changes`)).status).toBe(410);
    const verdicts = () => Promise.all(kept.slice(7).map((run) => verdictsOf(server.admin, run)));
    expect(await verdicts()).toEqual(expected.slice(8));

    const { store, workers } = server.services;
    const { environmentId, projectId } = await store.db
      .selectFrom("runs")
      .selectAll()
      .where("publicId", "=", kept[0].id)
      .executeTakeFirstOrThrow();
    await store.write((db) => streams.updateEnvironment(db, environmentId, { engineVersion: 0 }));
    while (!(await workers.run("rebuildStep", { id: environmentId, projectId })));
    expect(await verdicts()).toEqual(expected.slice(8));
  }, 180_000);

  it("keeps the evidence of a finding until it is closed", async () => {
    const story = await startStory(server.admin, { start: daysAgo(30) });
    await story.apply({ a: edit });
    await story.check();
    const all = { keepDetailsDays: 1, keepSummariesDays: 1, confirm: true };
    await prune(story.project, all);
    const evidence = async () => (await server.admin.get(`/findings/${(await story.finding()).id}`)).groups[0].evidence;
    expect((await evidence()).units[0].diffs[0].before).toBe(edit);
    await story.decide({ state: "closed" });
    await prune(story.project, all);
    expect((await evidence()).units).toEqual([]);
    expect(await runsOf(story.project)).toHaveLength(1);
    expect((await story.check({ b: edit })).verdicts.drift).toBe(1);
  });

  it("takes a run from before what was pruned, and says that it was judged on its own", async () => {
    const project = newProjectName();
    await uploadAll(server.admin, project, daily.slice(1, 3));
    await prune(project, { keepDetailsDays: 1, confirm: true });
    const { body } = await server.admin.call("POST", `/projects/${project}/runs`, daily[0].text);
    expect(body.warnings).toEqual([expect.stringMatching(/judged on its own/)]);
    expect(await verdictsOf(server.admin, body.runs[0])).toHaveLength(daily[0].changes.length);
  });
});
