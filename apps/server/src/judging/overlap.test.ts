import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { copied, type MadeTask, madeRun } from "../testing/made-run.ts";
import { hour } from "../time.ts";

const hosts = ["a", "b"];
const files = ["/etc/one.conf", "/etc/two.conf", "/etc/three.conf"];
const start = Date.now() - 30 * hour;
const contentAt = (version: number) => `version ${version}\nport 22\n`;

/** A deploy and a check on the same hosts, each at its own pace, after an edit or none. */
const race = fc.record({
  deployStarts: fc.nat(200).map((seconds) => seconds + 0.5),
  checkStarts: fc.nat(200),
  paces: fc.constantFrom([300, 2], [2, 300], [97, 61]),
  checkHasNewCommit: fc.boolean(),
  edit: fc.option(fc.tuple(fc.constantFrom(...hosts), fc.constantFrom(...files)), { freq: 2 }),
});

/** Plays the races against the hosts' files. `edited` has the results that found an edit. */
function runsOf(races) {
  const held = new Map(hosts.flatMap((host) => files.map((file) => [host + file, contentAt(0)])));
  const play = (jobs) => {
    const looks = jobs.flatMap((job) =>
      files.map((file, at) => ({ job, file, at: job.start + (at + 0.5) * job.pace * 1000 })),
    );
    const found = new Map(jobs.map((job) => [job, new Map()]));
    for (const { job, file } of looks.sort((one, other) => one.at - other.at)) {
      for (const host of hosts) {
        found.get(job).set(host + file, held.get(host + file));
        if (job.mode === "apply") held.set(host + file, contentAt(job.version));
      }
    }
    return jobs.map((job) => {
      const tasks: MadeTask[] = files.map((file) => [
        file,
        (host) => copied(file, contentAt(job.version), found.get(job).get(host + file)),
      ]);
      return {
        text: madeRun({ start: job.start, hosts, tasks, secondsEach: job.pace }),
        params: { mode: job.mode, commit: `c${job.version}` },
        edited: [...found.get(job)].flatMap(([place, content]) => (content.includes("root") ? [place] : [])).sort(),
      };
    });
  };
  const runs = play([{ start, pace: 1, mode: "apply", version: 0 }]);
  for (const [done, { deployStarts, checkStarts, paces, checkHasNewCommit, edit }] of races.entries()) {
    if (edit) held.set(edit.join(""), `${held.get(edit.join(""))}root yes\n`);
    const from = start + (done + 1) * hour;
    const deploy = { start: from + deployStarts * 1000, pace: paces[0], mode: "apply", version: done + 1 };
    const check = {
      start: from + checkStarts * 1000,
      pace: paces[1],
      mode: "check",
      version: done + Number(checkHasNewCommit),
    };
    runs.push(...play([deploy, check]));
  }
  return runs;
}

describe.each(databases)("runs that overlap on the same hosts, on %s", (kind) => {
  const server = useApp(kind);

  async function driftIn(id: string) {
    const changes = await server.admin.all(`/runs/${id}/changes`);
    return changes.flatMap(({ verdict, host, task }) => (verdict === "drift" ? [host + task] : [])).sort();
  }

  it("have drift just where a task found an edit, in whatever order they arrive", async () => {
    const arrivals = fc
      .array(race, { minLength: 3, maxLength: 4 })
      .map(runsOf)
      .chain((runs) => fc.shuffledSubarray(runs, { minLength: runs.length }));
    let edits = 0;
    await fc.assert(
      fc.asyncProperty(arrivals, async (runs) => {
        const project = newProjectName();
        const ids = [];
        for (const { text, params } of runs) ids.push((await server.admin.upload(project, text, params)).id);
        expect(await Promise.all(ids.map(driftIn))).toEqual(runs.map(({ edited }) => edited));
        edits += runs.filter(({ edited }) => edited.length).length;
      }),
      { seed: kind.length, numRuns: 16, endOnFailure: true },
    );
    expect(edits).toBeGreaterThan(5);
  }, 300_000);

  it("open a finding only while no apply accounts for what a check found", async () => {
    const [first, deploy, check] = runsOf([
      { deployStarts: 10, checkStarts: 0, paces: [2, 300], checkHasNewCommit: false, edit: null },
    ]);
    const project = newProjectName();
    const upload = ({ text, params }) => server.admin.upload(project, text, params);
    const findings = async () => (await server.admin.all(`/projects/${project}/findings`)).length;
    await upload(first);
    await upload(check);
    expect(await findings()).toBe(files.length);
    const { id } = await upload(deploy);
    expect(await findings()).toBe(0);
    await server.admin.ok("DELETE", `/runs/${id}`);
    expect(await findings()).toBe(files.length);
  });
});
