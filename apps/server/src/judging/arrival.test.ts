import { memory, runs as storedRuns, streams } from "@driftsift/store";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { copied, type MadeTask, madeRun, unguarded } from "../testing/made-run.ts";
import { watchOutbox } from "../testing/outbox.ts";
import { hour } from "../time.ts";
import { catchUp, liveMemory } from "./catch-up.ts";

const hosts = ["a", "b", "c", "d"];
const files = ["/etc/one.conf", "/etc/two.conf"];
const start = Date.now() - 30 * hour;

/** One round of jobs: how the fleet is split, when each part starts, and who edited what before it. */
const round = fc.record({
  check: fc.boolean(),
  rollout: fc.nat(5).map((roll) => roll === 0),
  parts: fc.constantFrom(
    [hosts],
    [hosts.slice(0, 2), hosts.slice(2)],
    hosts.map((host) => [host]),
    hosts.toReversed().map((host) => [host]),
  ),
  // A part takes three minutes, so these overlap.
  delays: fc.uniqueArray(fc.nat(120), { minLength: 4, maxLength: 4 }),
  edits: fc.array(fc.tuple(fc.constantFrom(...hosts), fc.constantFrom(...files), fc.nat(2)), { maxLength: 3 }),
});

function runsOf(rounds, setUps: number) {
  const held = new Map<string, string>();
  let version = 0;
  const wanted = () => `version ${version}\nport 22\n`;
  for (const host of hosts) for (const file of files) held.set(host + file, wanted());
  const setUp = { check: false, rollout: false, parts: [hosts], delays: [0], edits: [] };
  return [...Array(setUps).fill(setUp), ...rounds].flatMap(({ check, rollout, parts, delays, edits }, number) => {
    for (const [host, file, port] of edits)
      held.set(host + file, held.get(host + file)?.replace(/port \d+/, `port 900${port}`) ?? "");
    if (rollout) version++;
    const tasks: MadeTask[] = files.map((file) => [
      `Write ${file}`,
      (host) => copied(file, wanted(), held.get(host + file)),
    ]);
    if (!check) tasks.push(["Read the uptime", () => unguarded("uptime")]);
    const made = parts.map((part, at) => {
      const startsAt = start + number * hour + delays[at] * 1000;
      const params = { mode: check ? "check" : "apply", commit: `c${version}`, branch: "main" };
      return { startsAt, params, text: madeRun({ start: startsAt, hosts: part, tasks, secondsEach: 60 }) };
    });
    if (!check) for (const key of held.keys()) held.set(key, wanted());
    return made.sort((one, other) => one.startsAt - other.startsAt);
  });
}

describe.each(databases)("runs that arrive in any order, on %s", (kind) => {
  const server = useApp(kind);
  const environmentOf = async (runId: string) =>
    streams.environment(
      server.services.store.db,
      (await storedRuns.byPublicId(server.services.store.db, runId)).environmentId,
    );

  async function stateOf(project: string) {
    const { admin } = server;
    const verdicts = [];
    for (const { id } of await admin.all(`/projects/${project}/runs`)) {
      const changes = await admin.all(`/runs/${id}/changes`);
      verdicts.push(changes.map((each) => [each.task, each.host, each.verdict, each.reason, each.new]));
    }
    const findings = [];
    for (const { id } of await admin.all(`/projects/${project}/findings`)) {
      const { task, kind, state, hosts, conditions, recurrences, summary, ...more } = await admin.get(
        `/findings/${id}`,
      );
      const seen = [more.firstSeen.startedAt, more.lastSeen.startedAt, more.timeline.map(({ at, text }) => [at, text])];
      findings.push(JSON.stringify([task, kind, state, hosts, conditions, recurrences, summary, seen]));
    }
    return { verdicts, findings: findings.sort() };
  }

  async function play(runs) {
    const project = newProjectName();
    await watchOutbox(server, project);
    const { store } = server.services;
    const announced: string[] = [];
    let last: { id: string };
    for (const { text, params } of runs) {
      last = await server.admin.upload(project, text, params);
      // Emptied, since a gathered message names a host once however often it was added.
      const sent = await store.write((db) => db.deleteFrom("deliveries").returning("message").execute());
      for (const { kind, title, hosts } of sent.flatMap(({ message }) => JSON.parse(message).items))
        announced.push(...(kind === "drift" ? hosts.map((host) => `${/\/etc\S+/.exec(title)} ${host}`) : []));
    }
    return { project, last, announced: announced.sort(), state: await stateOf(project) };
  }

  const week = (setUps: number) =>
    fc.array(round, { minLength: 3, maxLength: 5 }).map((rounds) => runsOf(rounds, setUps));

  it("gives the same verdicts and findings, and announces each new drift once, when parallel parts overtake each other", async () => {
    let drifts = 0;
    let judgedAlone = 0;
    // Long enough for the stream to have learnt its noise.
    const finishing = week(10).chain((runs) =>
      fc.tuple(fc.constant(runs), fc.array(fc.nat(50 * 60_000), { minLength: runs.length, maxLength: runs.length })),
    );
    await fc.assert(
      fc.asyncProperty(finishing, async ([runs, lags]) => {
        const arrivalOf = (run) => run.startsAt + lags[runs.indexOf(run)];
        const expected = await play(runs);
        const got = await play(runs.toSorted((one, other) => arrivalOf(one) - arrivalOf(other)));
        expect(got.state).toEqual(expected.state);
        expect(got.announced).toEqual(expected.announced);
        drifts += expected.announced.length;

        // The checkpoints that the late runs passed must hold them too.
        const environment = await environmentOf(got.last.id);
        const checkpoints = server.services.store.db
          .selectFrom("checkpoints")
          .where("environmentId", "=", environment.id);
        judgedAlone +=
          runs.length - Math.max(...(await checkpoints.select("ordinal").execute()).map((each) => each.ordinal));
        const newest = await memory.lastCheckpoint(server.services.store.db, liveMemory(environment));
        await server.services.store.write(async (db) => {
          const project = await db
            .selectFrom("projects")
            .selectAll()
            .where("name", "=", got.project)
            .executeTakeFirst();
          await catchUp({ db, project, environment }, newest);
        });
        expect(await stateOf(got.project)).toEqual(expected.state);
      }),
      { seed: kind.length, numRuns: 5, endOnFailure: true },
    );
    expect(drifts).toBeGreaterThan(5);
    expect(judgedAlone).toBeGreaterThan(0);
  }, 300_000);

  it("gives the same verdicts and findings, and announces each new drift once, in any order at all", async () => {
    const shuffled = week(2).chain((runs) =>
      fc.tuple(fc.constant(runs), fc.shuffledSubarray(runs, { minLength: runs.length })),
    );
    await fc.assert(
      fc.asyncProperty(shuffled, async ([runs, arrivals]) => {
        const [expected, got] = [await play(runs), await play(arrivals)];
        expect(got.state).toEqual(expected.state);
        expect(got.announced).toEqual(expected.announced);
      }),
      { seed: kind.length, numRuns: 4, endOnFailure: true },
    );
  }, 300_000);
});
