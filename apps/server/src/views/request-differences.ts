import type { Differences } from "@driftsift/contract";
import { blocks, type Db, everything, hosts, memory, type runBodies, runs, streams, tasks } from "@driftsift/store";
import {
  differencesIn,
  haveSameContents,
  hostKey,
  type Placed,
  pairsOf,
  Requests,
  type ShownText,
  streamKey,
  textsShownIn,
} from "@driftsift/verdict";
import type { WorkerContext } from "../jobs/worker-context.ts";
import { liveMemory } from "../judging/catch-up.ts";
import { found } from "../problem.ts";

const most = { hostsAtOnce: 200, runsSearched: 100, items: 500 };

interface Side {
  readonly environment: string;
  readonly host: string | null;
}

async function loadSide(db: Db, projectId: number, { environment: name, host }: Side) {
  const environments = await streams.environmentsOf(db, projectId);
  const environment = found(
    environments.find((each) => each.name === name),
    "environment",
  );
  const filter = {
    environment: name,
    name: host ?? undefined,
    show: host ? "all" : "active",
    silentBefore: "",
  } as const;
  const fleet = await hosts.list(db, projectId, filter, "name", everything);
  if (host) found(fleet[0], "host");
  const own = (await streams.inEnvironment(db, environment.id)).filter(({ retired }) => !retired);
  const playbooks = own.map(({ playbook }) => playbook);
  const ref = liveMemory(environment);
  const requests = new Requests(await memory.load(db, ref, playbooks.map(streamKey)), playbooks);
  for (let from = 0; from < fleet.length; from += most.hostsAtOnce) {
    const names = fleet.slice(from, from + most.hostsAtOnce).map((each) => each.name);
    const shards = await memory.load(db, ref, names.map(hostKey));
    for (const each of names) requests.add(shards, each);
  }
  const taskIds = new Map<string, Map<string, number>>();
  for (const { id, playbook } of own) taskIds.set(playbook, await tasks.idsByKey(db, id));
  return { requests, taskIds, hostIds: new Map(fleet.map((each) => [each.name, each.id])) };
}
type LoadedSide = Awaited<ReturnType<typeof loadSide>>;

/** Memory has a file's digest only. Its lines are in the diff of the run that last changed it on such a host. */
async function findTexts(db: Db, side: LoadedSide, { task, unit }: Placed, texts: Map<string, ShownText>) {
  const taskId = side.taskIds.get(task.playbook)?.get(task.key);
  if (taskId === undefined) return;
  for (const run of await runs.thatChanged(db, taskId, most.runsSearched)) {
    const missing = [...unit.variants.values()].filter(({ digest }) => digest && !texts.has(digest));
    if (missing.length === 0) return;
    const wanted = new Set(missing.flatMap((variant) => variant.hosts.map((host) => side.hostIds.get(host))));
    const column = (await tasks.columns(db, taskId, [run.id])).get(run.id);
    const positions = column?.positions.filter((_, at) => wanted.has(column.hostIds[at])) ?? [];
    for (const [data] of new Set(
      (await blocks.readLines<runBodies.ResultLine>(db, run.id, "results", positions)).values(),
    ))
      for (const [digest, shown] of textsShownIn(data, run.startedAt)) texts.set(digest, shown);
  }
}

export function compareRequests(
  { store }: WorkerContext,
  order: { projectId: number; left: Side; right: Side },
): Promise<Differences> {
  return store.snapshot(async (db) => {
    const left = await loadSide(db, order.projectId, order.left);
    const right = await loadSide(db, order.projectId, order.right);
    const pairs = pairsOf(left.requests, right.requests);
    const texts = new Map<string, ShownText>();
    for (const pair of pairs) {
      if (!pair.left || !pair.right || haveSameContents(pair.left, pair.right)) continue;
      await findTexts(db, left, pair.left, texts);
      await findTexts(db, right, pair.right, texts);
    }
    const all = differencesIn(pairs, [...left.hostIds.keys(), ...right.hostIds.keys()], texts);
    return {
      left: { ...order.left, hostCount: left.requests.hosts.size },
      right: { ...order.right, hostCount: right.requests.hosts.size },
      compared: pairs.filter((pair) => pair.left && pair.right).length,
      items: all.slice(0, most.items),
      total: all.length,
    };
  });
}
