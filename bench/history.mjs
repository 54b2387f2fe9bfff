// Whether anything slows down as the history grows: 10 runs against 1,000, each of 10,000 results.
import { median, ms, report, timed } from "./figures.mjs";
import { scaledRun } from "./scaled-run.mjs";
import { bytesIn, startServer } from "./server.mjs";

const shape = { hosts: 100, tasks: 100 };
const project = "/projects/fleet";

/** Both servers start afresh on their data, so that neither is the warmer. */
async function serverWith(/** @type {number} */ runs) {
  const filler = await startServer();
  let stored = Promise.resolve();
  for (let number = 0; number < runs; number++) {
    const body = scaledRun({ ...shape, number, indented: false });
    await stored;
    stored = filler.call(
      `${project}/runs?commit=${Math.floor(number / 20)
        .toString(16)
        .padStart(8, "a")}`,
      body,
    );
    if (number % 100 === 99) console.error(`  stored ${number + 1} of ${runs} runs`);
  }
  await stored;
  await filler.stop();
  console.error(
    `  ${runs} runs: ${(bytesIn(filler.dataDir) / (runs * shape.hosts * shape.tasks)).toFixed(0)} bytes a result`,
  );
  return { ...(await startServer(filler.dataDir)), runs };
}

/** What each page asks for, as the dashboard asks for it. */
async function pagesOf(/** @type {Awaited<ReturnType<typeof serverWith>>} */ { call }) {
  const first = async (/** @type {string} */ list) => (await call(`${project}/${list}`)).items[0];
  const run = await call(`/runs/${(await first("runs?has_drift=true")).id}`);
  const [host, finding, { taskId }] = [await first("hosts"), await first("findings?kind=drift"), await first("noise")];
  return {
    Overview: [`${project}/overview`, `${project}/facets`],
    "Run history": [`${project}/runs?limit=50`, `${project}/facets`],
    Run: [`/runs/${run.id}`, `/runs/${run.id}/changes/groups`, `/runs/${run.id}/results`],
    Compare: [`/runs/${run.id}/compare/${run.previous}`],
    "Flaky-changed report": [`${project}/noise`],
    Task: [`${project}/tasks/${taskId}`, `${project}/tasks/${taskId}/grid`],
    Hosts: [`${project}/hosts`],
    Host: [`${project}/hosts/${host.id}`, `${project}/hosts/${host.id}/runs?limit=50`],
    Review: [`${project}/findings?state=unresolved`, `/findings/${finding.id}`],
    Search: [`${project}/search?q=node1`],
  };
}

export async function history() {
  const servers = [await serverWith(10), await serverWith(1000)];
  const pages = await Promise.all(servers.map(pagesOf));
  /**
   * Takes turns between the two servers, and answers each one's median.
   * @param {number} turns
   * @param {(server: (typeof servers)[number], side: number, turn: number) => Promise<number>} measure
   */
  async function sideBySide(turns, measure) {
    const times = servers.map(() => /** @type {number[]} */ ([]));
    for (let turn = 0; turn < turns; turn++) {
      for (const [side, server] of servers.entries()) times[side]?.push(await measure(server, side, turn));
    }
    const [short = 0, long = 0] = times.map((each) => median(each.slice(turns / 3)));
    return { ratio: long / short, measured: `${ms(long)} against ${ms(short)}` };
  }

  for (const name of Object.keys(pages[0] ?? {})) {
    const { ratio, measured } = await sideBySide(60, (server, side) => {
      const paths = new Map(Object.entries(pages[side] ?? {})).get(name) ?? [];
      return timed(() => Promise.all(paths.map((path) => server.call(path))));
    });
    report(`${name} with 10 million results against 100,000`, ratio, { atMost: 2 }, measured);
  }
  const { ratio, measured } = await sideBySide(12, (server, _, turn) =>
    server.timeUpload(scaledRun({ ...shape, number: server.runs + turn })),
  );
  report("Upload after 1,000 runs against after 10", ratio, { atMost: 1.3 }, measured);
  for (const server of servers) await server.stop();
}
