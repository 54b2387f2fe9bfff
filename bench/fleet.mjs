// What a team's ordinary week costs: runs that come late, out of order or slowly, and large diffs.
import { createHash, randomUUID } from "node:crypto";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { startPostgres } from "../scripts/postgres-server.mjs";
import { adminToken } from "../scripts/server-process.mjs";
import { median, ms, report, timed } from "./figures.mjs";
import { scaledRun } from "./scaled-run.mjs";
import { startServer } from "./server.mjs";

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

const tasks = 30;
const smallRun = (/** @type {number} */ number) => scaledRun({ hosts: 2, tasks: 7, number });

/**
 * Rounds in which 100 hosts pull, a second apart. They take turns at arriving in order and shuffled.
 * @param {Server} server
 * @param {string} database
 */
async function outOfOrder(server, database) {
  /**
   * @param {number} round
   * @param {number} stride
   */
  function timeRound(round, stride) {
    const hosts = Array.from({ length: 100 }, (_, turn) => (turn * stride) % 100);
    const bodies = hosts.map((host) =>
      scaledRun({ hosts: 1, firstHost: host, tasks, number: round, delayMs: 1000 * host }),
    );
    return timed(async () => {
      for (const body of bodies) await server.call("/projects/pull/runs?mode=apply&commit=a", body);
    });
  }
  // The engine learns the playbook's noise in these.
  for (const round of [5, 6, 7, 8]) await timeRound(round, 1);
  const [ordered, shuffled] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  for (const round of [9, 11, 13]) {
    ordered.push(await timeRound(round, 1));
    shuffled.push(await timeRound(round + 1, 37));
  }
  const measured = `${ms(median(shuffled))} against ${ms(median(ordered))}`;
  report(
    `100 one-host runs out of order, on ${database}`,
    median(shuffled) / median(ordered),
    { atMost: 1.5 },
    measured,
  );
}

/**
 * @param {Server} server
 * @param {string} database
 */
async function besideLateRun(server, database) {
  const night = (/** @type {number} */ number) => scaledRun({ hosts: 10, tasks, number, indented: false });
  for (let number = 1; number <= 400; number++) await server.call("/projects/late/runs", night(number));
  let judging = true;
  const late = timed(() => server.call("/projects/late/runs", night(0))).finally(() => {
    judging = false;
  });
  const waits = [];
  while (judging) {
    const body = smallRun(waits.length);
    waits.push(await timed(() => server.call("/projects/other/runs", body)));
    await sleep(500);
  }
  const slowest = Math.max(...waits);
  const measured = `${ms(slowest)}, the slowest of ${waits.length}; the late run took ${ms(await late)}`;
  report(
    `Another project's upload beside a late run, on ${database}, against a second`,
    slowest / 1000,
    { atMost: 1 },
    measured,
  );
}

async function behindPipes(/** @type {Server} */ server) {
  const options = { method: "POST", headers: { authorization: `Bearer ${adminToken}` } };
  const pipes = Array.from({ length: 24 }, () =>
    request(`${server.api}/projects/piped/runs`, options).on("error", () => {}),
  );
  for (const pipe of pipes) pipe.write("[WARNING]: still running\n");
  await sleep(1000);
  const took = await timed(() =>
    Promise.race([server.call("/projects/piped/runs", smallRun(0)), sleep(10_000, null, { ref: false })]),
  );
  for (const pipe of pipes) pipe.destroy();
  report("A small upload behind 24 slow pipes, against a second", took / 1000, { atMost: 1 }, ms(took));
}

/** One file of 60 KB on 300 hosts, each with an edit of its own if `edited`. */
function largeFileRun(/** @type {boolean} */ edited) {
  const dest = "/etc/large.conf";
  const after = Array.from({ length: 3000 }, (_, line) => `setting_${line} = value\n`).join("");
  const checksum = createHash("sha1").update(after).digest("hex");
  const results = Array.from({ length: 300 }, (_, host) => {
    const diff = edited ? [{ before: `${after}extra = ${host}\n`, after, before_header: dest }] : [];
    return [
      `node${host}`,
      { action: "copy", changed: edited, dest, checksum, diff, invocation: { module_args: { dest } } },
    ];
  });
  const duration = { start: `2026-01-0${edited ? 2 : 1}T00:00:00Z` };
  const task = { id: randomUUID(), name: "Write the file", path: "/infra/site.yml:4", duration };
  const play = { id: randomUUID(), name: "Fleet", path: "/infra/site.yml:1", duration };
  return Buffer.from(
    JSON.stringify({ plays: [{ play, tasks: [{ task, hosts: Object.fromEntries(results) }] }], stats: {} }),
  );
}

async function largeDiffs(/** @type {Server} */ server) {
  await server.call("/projects/large/runs?mode=apply", largeFileRun(false));
  const { runs } = await server.call("/projects/large/runs?mode=apply", largeFileRun(true));
  const { items } = await server.call("/projects/large/findings");
  for (const [page, path] of Object.entries({
    run: `/runs/${runs[0].id}/changes/groups`,
    finding: `/findings/${items[0].id}`,
  })) {
    const kilobytes = JSON.stringify(await server.call(path)).length / 1000;
    report(
      `A ${page}'s answer with 300 edits to 60 KB, against 500 KB`,
      kilobytes / 500,
      { atMost: 1 },
      `${kilobytes.toFixed(0)} KB`,
    );
  }
}

export async function fleet() {
  const onSqlite = await startServer();
  for (const part of [outOfOrder, besideLateRun, behindPipes, largeDiffs]) await part(onSqlite, "SQLite");
  await onSqlite.stop();

  const database = await startPostgres({ durable: true });
  try {
    const onPostgres = await startServer(undefined, { DRIFTSIFT_DATABASE_URL: `${database.url}/postgres` });
    for (const part of [outOfOrder, besideLateRun]) await part(onPostgres, "PostgreSQL");
    await onPostgres.stop();
  } finally {
    database.stop();
  }
}
