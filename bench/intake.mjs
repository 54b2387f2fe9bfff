// What taking in one run costs.
import { setTimeout as sleep } from "node:timers/promises";
import { startPostgres } from "../scripts/postgres-server.mjs";
import { measureAra } from "./ara.mjs";
import { median, megabytes, ms, percentile, report, timed } from "./figures.mjs";
import { scaledRun } from "./scaled-run.mjs";
import { bytesIn, startServer } from "./server.mjs";

const tasks = 100;
const [usualHosts, runs, warmUp] = [200, 10, 3];

/**
 * Times one stream's first runs, each beside `JSON.parse` of its bytes, and stops the server.
 * @param {string} what
 * @param {Awaited<ReturnType<typeof startServer>>} server
 * @param {number} atMost
 */
async function timeUploads(what, server, atMost, varied = false) {
  const [uploads, parses] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  let size = 0;
  for (let number = 0; number < runs; number++) {
    const body = scaledRun({ hosts: usualHosts, tasks, number, varied });
    const text = body.toString();
    size = body.length;
    parses.push(await timed(() => JSON.parse(text)));
    uploads.push(await server.timeUpload(body));
  }
  await server.stop();
  const [took, floor] = [median(uploads.slice(warmUp)), median(parses.slice(warmUp))];
  const measured = `${ms(took)} against ${ms(floor)}, for ${megabytes(size)}; the first took ${ms(uploads[0] ?? 0)}`;
  report(`${what} against JSON.parse`, took / floor, { atMost }, measured);
  return took;
}

export async function postgres() {
  const database = await startPostgres({ durable: true });
  try {
    const settings = { DRIFTSIFT_DATABASE_URL: `${database.url}/postgres` };
    await timeUploads("Upload to PostgreSQL", await startServer(undefined, settings), 10);
  } finally {
    database.stop();
  }
}

export async function upload() {
  const server = await startServer();
  const took = await timeUploads("Upload", server, 8);

  const ara = await measureAra(scaledRun({ hosts: 20, tasks, number: 0 }));
  const perSecond = (1000 * usualHosts * tasks) / took;
  const bytesEach = bytesIn(server.dataDir) / (runs * usualHosts * tasks);
  report(
    "Results a second against ARA",
    perSecond / ara.perSecond,
    { atLeast: 100 },
    `${perSecond.toFixed(0)} against ${ara.perSecond.toFixed(0)}`,
  );
  report(
    "Bytes a result against ARA",
    bytesEach / ara.bytesEach,
    { atMost: 0.2 },
    `${bytesEach.toFixed(0)} against ${ara.bytesEach.toFixed(0)}`,
  );
}

/** The dearest kind of run, from which the docs' sizing is calculated. */
export async function varied() {
  const server = await startServer();
  const took = await timeUploads("Upload with facts and no two answers alike,", server, 12, true);
  const results = usualHosts * (tasks + 1);
  const bytesEach = bytesIn(server.dataDir) / (runs * results);
  console.log(
    `       That is ${((1000 * results) / took).toFixed(0)} results a second, and ${bytesEach.toFixed(0)} bytes on disk for each.`,
  );
}

/** Five uploads in a row, to a server that has just started so that its peak is theirs. */
async function costOf(/** @type {number} */ hosts) {
  const filler = await startServer();
  for (const number of [0, 1])
    await filler.call("/projects/fleet/runs", scaledRun({ hosts, tasks, number, indented: false }));
  await filler.stop();
  const server = await startServer(filler.dataDir);
  await server.call("/projects/small/runs", scaledRun({ hosts: 1, tasks: 7, number: 0 }));
  await sleep(1000);
  const idle = server.residentBytes();
  const times = [];
  let size = 0;
  for (let number = 2; number < 7; number++) {
    const body = scaledRun({ hosts, tasks, number });
    size = body.length;
    times.push(await server.timeUpload(body));
  }
  const memory = server.peakBytes() - idle;
  await server.stop();
  return { hosts, size, took: median(times.slice(2)), memory, idle };
}

export async function scaling() {
  const [small, usual, large] = [await costOf(100), await costOf(usualHosts), await costOf(1000)];
  report(
    "Time for ten times the hosts",
    large.took / small.took,
    { atMost: 12 },
    `${ms(large.took)} for 1,000 against ${ms(small.took)} for 100`,
  );
  report(
    "Memory for ten times the hosts",
    large.memory / small.memory,
    { atMost: 12 },
    `${megabytes(large.memory)} against ${megabytes(small.memory)}`,
  );
  for (const { hosts, size, memory, idle } of [usual, large]) {
    report(
      `Peak memory against the size, ${hosts} hosts`,
      memory / size,
      { atMost: 6 },
      `${megabytes(memory)} for ${megabytes(size)}, above ${megabytes(idle)} idle`,
    );
  }
}

export async function reads() {
  const server = await startServer();
  for (let number = 0; number < 3; number++)
    await server.call("/projects/fleet/runs", scaledRun({ hosts: 480, tasks, number, indented: false }));
  const paths = [
    "/projects/fleet/overview",
    "/projects/fleet/runs",
    "/projects/fleet/findings",
    "/projects/fleet/noise",
  ];
  /** @param {(count: number) => boolean} goOn */
  async function slowest(goOn) {
    /** @type {number[]} */
    const times = [];
    while (goOn(times.length)) {
      const path = paths[times.length % paths.length] ?? "";
      times.push(await timed(() => server.call(path)));
      await sleep(5);
    }
    return times;
  }
  await slowest((count) => count < 200);
  const idle = percentile(await slowest((count) => count < 500), 0.99);

  const during = [];
  let size = 0;
  for (const number of [3, 4, 5]) {
    const body = scaledRun({ hosts: 480, tasks, number });
    size = body.length;
    let uploading = true;
    const sent = server.timeUpload(body).finally(() => {
      uploading = false;
    });
    during.push(...(await slowest(() => uploading)));
    await sent;
  }
  await server.stop();
  const busy = percentile(during, 0.99);
  const measured = `${ms(busy)} against ${ms(idle)} idle, over ${during.length} reads and three uploads of ${megabytes(size)}`;
  report("Reads during an upload, 99th percentile", busy / idle, { atMost: Math.max(5, 50 / idle) }, measured);
}
