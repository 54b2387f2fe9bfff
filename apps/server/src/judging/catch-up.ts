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
import { engineVersion } from "@driftsift/verdict";
import { noteNews, withoutNews } from "../notify/news.ts";
import { publish } from "../review/publish.ts";
import { splitFindings } from "../review/split.ts";
import { replaceSteps } from "../review/steps.ts";
import { asRedactedNow } from "./as-redacted-now.ts";
import { type Judged, judge } from "./judge.ts";
import { record } from "./record.ts";
import { dropUnusedTasks, handOverFindings } from "./successors.ts";

export interface Scope {
  readonly db: Db;
  readonly project: ProjectRow;
  readonly environment: EnvironmentRow;
}

/** Short, since uploads and decisions wait for the lock meanwhile: on SQLite, those of every project. */
export const stepMs = 200;

export const liveMemory = ({ id, generation }: EnvironmentRow) => ({ environmentId: id, generation });
export const nextMemory = ({ id, generation }: EnvironmentRow) => ({ environmentId: id, generation: generation + 1 });

export async function bodyOf(db: Db, project: ProjectRow, row: RunRow): Promise<Run> {
  const run = await runBodies.load(db, row.id);
  if (!run) throw new Error(`Run ${row.publicId} is to be judged, but its results are not stored`);
  return asRedactedNow(project, run);
}

/** For a run from before what retention has left: the memory of that time is gone. */
export async function judgeAlone({ db, project }: Scope, row: RunRow, run: Run): Promise<void> {
  await record(db, row, await judge(db, project, row, run, async () => new Map()));
}

/** Stands in until the run's turn comes, so that no stored run is without verdicts. It has no news. */
async function judgeForNow({ db, project }: Scope, row: RunRow, run: Run): Promise<void> {
  const judged = await judge(db, project, row, run, async () => new Map());
  await record(db, row, { ...judged, outcome: withoutNews(judged.outcome) });
}

/** Stores all of a judged run but its memory. */
export async function keep(
  { db, environment }: Scope,
  ref: memory.MemoryRef,
  row: RunRow,
  judged: Judged,
  tell: boolean,
) {
  const { earlier, outcome, taskIds } = await record(db, row, judged);
  await replaceSteps(db, row, judged.steps, taskIds);
  if (tell) await noteNews(db, row, earlier, outcome, judged);
  // Until the rebuild has been through the older runs, a new one must not say what their evidence was.
  const awaitsRebuild = ref.generation === environment.generation && environment.engineVersion < engineVersion;
  if (!awaitsRebuild) await knownEvidence.setFacts(db, row.streamId, judged.learnt);
}

interface Errand {
  /** Runs that were just read, by id. They have no verdicts yet. */
  readonly inHand?: ReadonlyMap<number, Run>;
  /** The streams from which a run was removed. */
  readonly lostRuns?: readonly number[];
  /** Whether what is news is to be announced. */
  readonly tell?: boolean;
  /** Takes what the engine has to say of the runs in hand. */
  readonly warnings?: string[];
  /** How long it may spend on stored runs, before it leaves the environment behind for a later call. */
  readonly patienceMs?: number;
}

/** Judges, one at a time, the runs that the memory has not seen. */
export async function* judgeOnward(
  scope: Scope,
  ref: memory.MemoryRef,
  { inHand, tell = false, warnings }: Errand = {},
) {
  const { db, project, environment } = scope;
  for (let through = await memory.lastCheckpoint(db, ref); ; ) {
    const [row, next] = await runs.afterInEnvironment(db, environment.id, through, 2);
    if (!row) return;
    const run = inHand?.get(row.id) ?? (await bodyOf(db, project, row));
    const judged = await judge(db, project, row, run, (shards) => memory.load(db, ref, shards));
    if (inHand?.has(row.id)) warnings?.push(...judged.judgement.warnings);
    await keep(scope, ref, row, judged, tell);
    await memory.advance(db, ref, row.sortKey, judged.written, environment.prunedThrough);
    through = row.sortKey;
    yield { row, next };
    if (!next) return;
  }
}

export async function publishStream(db: Db, stream: StreamRow, ref: memory.MemoryRef, judgedAgain: boolean) {
  const [last] = await runs.inStream(db, stream.id, { limit: 1, previews: false });
  const lastRunId = last?.id ?? null;
  // It was retired in view of another last run, and this one may show drift.
  if (lastRunId !== stream.lastRunId) await streams.update(db, stream.id, { lastRunId, retired: 0 });
  const taskKeys = await publish(db, stream, ref);
  if (judgedAgain) await dropUnusedTasks(db, stream, taskKeys);
}

export async function anyHandedOver(db: Db, among: readonly StreamRow[], ref: memory.MemoryRef): Promise<boolean> {
  let decided = false;
  for (const stream of among) {
    decided = (await handOverFindings(db, stream)) || decided;
    decided = (await splitFindings(db, stream, ref)) || decided;
  }
  return decided;
}

async function windBack({ db, environment }: Scope, from: string): Promise<void> {
  const justAfter = (key: string) => `${key} `;
  const key = from > environment.prunedThrough ? from : justAfter(environment.prunedThrough);
  const checkpoint = await memory.rewind(db, liveMemory(environment), key);
  await memory.rewind(db, nextMemory(environment), justAfter(checkpoint));
}

async function setBehind({ db, environment }: Scope, behindFrom: string | null): Promise<void> {
  if (behindFrom !== environment.behindFrom) await streams.updateEnvironment(db, environment.id, { behindFrom });
  environment.behindFrom = behindFrom;
}

/** Goes on from where the memory stands. Findings move only once it has reached the newest run. */
async function goForward(scope: Scope, from: string, errand: Errand): Promise<boolean> {
  const { db, environment } = scope;
  const { inHand, lostRuns = [], patienceMs = Number.POSITIVE_INFINITY } = errand;
  const ref = liveMemory(environment);
  const wasBehind = environment.behindFrom !== null;
  const earliest = environment.behindFrom !== null && environment.behindFrom < from ? environment.behindFrom : from;
  const unjudged = new Map(inHand);
  const touched = new Set(lostRuns);
  let judgedAgain = wasBehind || lostRuns.length > 0;
  let deadline = Date.now() + patienceMs;
  let lastStep = Date.now();

  for await (const { row, next } of judgeOnward(scope, ref, { ...errand, tell: errand.tell || wasBehind })) {
    touched.add(row.streamId);
    if (unjudged.delete(row.id)) deadline += Date.now() - lastStep;
    else judgedAgain = true;
    lastStep = Date.now();
    if (!next || unjudged.has(next.id) || lastStep < deadline) continue;
    for (const [id, run] of unjudged) await judgeForNow(scope, await runs.byId(db, id), run);
    await setBehind(scope, earliest);
    return false;
  }

  const affected = (await streams.inEnvironment(db, environment.id)).filter(({ id }) => wasBehind || touched.has(id));
  if (judgedAgain && (await anyHandedOver(db, affected, ref))) {
    return catchUp(scope, earliest, { ...errand, inHand: undefined, lostRuns: [...touched] });
  }
  for (const stream of affected) await publishStream(db, stream, ref, judgedAgain);
  await setBehind(scope, null);
  return true;
}

/** Judges every run from the sort key on. Answers false if it ran out of patience first. */
export async function catchUp(scope: Scope, from: string, errand: Errand = {}): Promise<boolean> {
  await windBack(scope, from);
  return goForward(scope, from, errand);
}

/** Takes an environment that is behind a step further. Answers whether it has caught up. */
export async function resume(scope: Scope): Promise<boolean> {
  const { behindFrom } = scope.environment;
  return behindFrom === null || goForward(scope, behindFrom, { patienceMs: stepMs });
}
