import { memory, streams } from "@driftsift/store";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { daysAgo, scriptedRun, wanted } from "../testing/fleet.ts";
import { history, uploadAll, verdictsOf } from "../testing/recorded.ts";
import { edit, startStory } from "../testing/story.ts";

describe.each(databases)("judging in order of start, on %s", (kind) => {
  const server = useApp(kind);

  async function outcomeOf(runs, order: number[]) {
    const project = newProjectName();
    const uploaded = await uploadAll(
      server.admin,
      project,
      order.map((index) => runs[index]),
    );
    const byStart = runs.map((_, index) => uploaded[order.indexOf(index)]);
    const lines = async (path: string, pick: (item) => unknown[]) =>
      (await server.admin.all(`/projects/${project}/${path}`)).map((item) => JSON.stringify(pick(item))).sort();
    return {
      verdicts: await Promise.all(byStart.map((run) => verdictsOf(server.admin, run))),
      findings: await lines("findings", (each) => [
        each.task,
        each.kind,
        each.state,
        each.hosts,
        each.conditions,
        each.recurrences,
        each.summary,
      ]),
      noise: await lines("noise?status=all", (each) => [each.task, each.cause, each.status, each.since.at, each.cost]),
      hosts: await lines("hosts", (each) => [
        each.name,
        each.lastSeenAt,
        each.lastCleanAt,
        each.lastDriftAt,
        each.driftCount,
        each.openDrift,
      ]),
    };
  }

  it.each(["web-fleet", "tags-and-branches", "no-diff"])(
    "gives %s the same verdicts, findings and totals in any upload order",
    async (name) => {
      const runs = history(name);
      const inOrder = runs.map((_, index) => index);
      const expected = await outcomeOf(runs, inOrder);
      expect(expected.verdicts.flat().filter(({ verdict }) => verdict === "drift").length).toBeGreaterThan(0);
      const orders = fc.shuffledSubarray(inOrder, { minLength: runs.length });
      await fc.assert(
        fc.asyncProperty(orders, async (order) => void expect(await outcomeOf(runs, order)).toEqual(expected)),
        { seed: kind.length, numRuns: 2, endOnFailure: true },
      );
    },
    180_000,
  );

  it("winds back past thinned checkpoints, across playbooks and hosts that come and go", async () => {
    const start = +daysAgo(5);
    const runs = Array.from({ length: 44 }, (_, n) => {
      const found = { [`host${n % 3}`]: n % 7 === 5 ? edit : wanted, ...(n % 11 ? {} : { rare: n ? edit : wanted }) };
      const { text, params } = scriptedRun({ at: new Date(start + n * 60_000), found, check: n % 5 === 4 });
      return { text, params: { ...params, playbook: n % 4 ? "site.yml" : "other.yml" } };
    });
    const inOrder = runs.map((_, index) => index);
    const late = [41, 36, 3];
    expect(await outcomeOf(runs, [...inOrder.filter((index) => !late.includes(index)), ...late])).toEqual(
      await outcomeOf(runs, inOrder),
    );
  });

  it("keeps a decision when an earlier run gives its task another first name", async () => {
    const project = newProjectName();
    const runs = history("web-fleet");
    await uploadAll(server.admin, project, runs.slice(8));
    const versionCheck = async () =>
      (await server.admin.all(`/projects/${project}/findings?kind=noise`)).find(({ task }) => /version/.test(task));
    const { id } = await versionCheck();
    await server.admin.ok("PATCH", `/findings/${id}`, { state: "muted", reason: "On the backlog" });
    await uploadAll(server.admin, project, runs.slice(6, 8));
    expect(await versionCheck()).toMatchObject({ id, state: "muted", reason: "On the backlog" });
  });

  it("judges stored runs again for a new engine while uploads go on, and keeps decisions", async () => {
    const { store, workers } = server.services;
    const story = await startStory(server.admin);
    const drifted = await story.check({ a: edit });
    const muted = await story.decide({ state: "muted", reason: "Debugging" });
    const expected = await verdictsOf(server.admin, drifted);

    // An old engine that got this run wrong.
    const { environmentId, id } = await store.db
      .selectFrom("runs")
      .selectAll()
      .where("publicId", "=", drifted.id)
      .executeTakeFirstOrThrow();
    await store.write(async (db) => {
      await streams.updateEnvironment(db, environmentId, { engineVersion: 0 });
      await db.updateTable("runs").set({ hasDrift: 0 }).where("id", "=", id).execute();
    });
    const during = await story.check({ a: edit });
    const [stale] = await streams.environmentsJudgedBefore(store.db, 1);
    while (!(await workers.run("rebuildStep", stale)));

    expect(await streams.environmentsJudgedBefore(store.db, 1)).toEqual([]);
    expect(await memory.lastCheckpoint(store.db, { environmentId, generation: stale.generation })).toBe("");
    expect((await server.admin.all(`/projects/${story.project}/runs?has_drift=true`)).map((run) => run.id)).toEqual([
      during.id,
      drifted.id,
    ]);
    expect(await verdictsOf(server.admin, drifted)).toEqual(expected);
    expect(await story.finding()).toMatchObject({ id: muted.id, state: "muted" });
    expect((await story.check({ a: edit })).verdicts.drift).toBe(1);
  });
});
