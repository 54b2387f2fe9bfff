// Judges an environment's runs in order of start. Every caller holds the project's lock.

import type { Run } from "@driftsift/ansible";
import {
  type Db,
  type EnvironmentRow,
  knownEvidence,
  memory,
  type ProjectRow,
  type RunRow,
  runBodies,
  runs,
  type StreamRow,
  streams,
} from "@driftsift/store";
import type { News } from "@driftsift/verdict";
import { engineVersion } from "@driftsift/verdict";
import { type Published, publish } from "../review/publish.ts";
import { judge } from "./judge.ts";
import { record } from "./record.ts";
import { dropUnusedTasks, handOverFindings } from "./successors.ts";

export interface Scope {
  readonly db: Db;
  readonly project: ProjectRow;
  readonly environment: EnvironmentRow;
}

export const liveMemory = ({ id, generation }: EnvironmentRow) => ({ environmentId: id, generation });
export const nextMemory = ({ id, generation }: EnvironmentRow) => ({ environmentId: id, generation: generation + 1 });

export async function bodyOf(db: Db, row: RunRow): Promise<Run> {
  const run = await runBodies.load(db, row.id);
  if (!run) throw new Error(`Run ${row.publicId} is to be judged, but its results are not stored`);
  return run;
}

/** For a run from before what retention has left: the memory of that time is gone. */
export async function judgeAlone({ db, project }: Scope, row: RunRow, run: Run): Promise<void> {
  await record(db, row, await judge(db, project, row, run, async () => new Map()));
}

/** Judges, one at a time, the runs that the memory has not seen. `inHand` spares loading a run that was just read. */
export async function* judgeOnward(
  { db, project, environment }: Scope,
  ref: memory.MemoryRef,
  inHand?: ReadonlyMap<number, Run>,
) {
  for (let through = await memory.lastCheckpoint(db, ref); ; ) {
    const [row] = await runs.afterInEnvironment(db, environment.id, through, 1);
    if (!row) return;
    const run = inHand?.get(row.id) ?? (await bodyOf(db, row));
    const judged = await judge(db, project, row, run, (shards) => memory.load(db, ref, shards));
    await record(db, row, judged);
    // Until the rebuild has been through the older runs, a new one must not say what their evidence was.
    const awaitsRebuild = ref.generation === environment.generation && environment.engineVersion < engineVersion;
    if (!awaitsRebuild) await knownEvidence.setFacts(db, row.streamId, judged.learnt);
    await memory.advance(db, ref, row.sortKey, judged.written, environment.prunedThrough);
    through = row.sortKey;
    yield { row, news: judged.news };
  }
}

export async function publishStream(
  db: Db,
  stream: StreamRow,
  ref: memory.MemoryRef,
  judgedAgain: boolean,
): Promise<Published> {
  const [last] = await runs.inStream(db, stream.id, { limit: 1, previews: false });
  const lastRunId = last?.id ?? null;
  // It was retired in view of another last run, and this one may show drift.
  if (lastRunId !== stream.lastRunId) await streams.update(db, stream.id, { lastRunId, retired: 0 });
  const published = await publish(db, stream, ref);
  if (judgedAgain) await dropUnusedTasks(db, stream, published.taskKeys);
  return published;
}

export async function anyHandedOver(db: Db, among: readonly StreamRow[]): Promise<boolean> {
  let decided = false;
  for (const stream of among) decided = (await handOverFindings(db, stream)) || decided;
  return decided;
}

export interface CaughtUp {
  /** By the id of each run in hand. */
  readonly news: ReadonlyMap<number, readonly News[]>;
  /** By stream. */
  readonly raised: ReadonlyMap<number, Published["raised"]>;
}

/** Judges every run from the sort key on. `lostRuns` names the streams from which a run was removed. */
export async function catchUp(
  scope: Scope,
  from: string,
  { inHand, lostRuns = [] }: { inHand?: ReadonlyMap<number, Run>; lostRuns?: readonly number[] } = {},
): Promise<CaughtUp> {
  const { db, environment } = scope;
  const ref = liveMemory(environment);
  const justAfter = (key: string) => `${key} `;
  const checkpoint = await memory.rewind(
    db,
    ref,
    from > environment.prunedThrough ? from : justAfter(environment.prunedThrough),
  );
  await memory.rewind(db, nextMemory(environment), justAfter(checkpoint));

  const news = new Map<number, readonly News[]>();
  const touched = new Set(lostRuns);
  let judgedAgain = lostRuns.length > 0;
  for await (const step of judgeOnward(scope, ref, inHand)) {
    touched.add(step.row.streamId);
    if (inHand?.has(step.row.id)) news.set(step.row.id, step.news);
    else judgedAgain = true;
  }

  const affected = (await streams.inEnvironment(db, environment.id)).filter((stream) => touched.has(stream.id));
  if (judgedAgain && (await anyHandedOver(db, affected))) return catchUp(scope, from, { inHand, lostRuns });
  const raised = new Map<number, Published["raised"]>();
  for (const stream of affected) raised.set(stream.id, (await publishStream(db, stream, ref, judgedAgain)).raised);
  return { news, raised };
}
