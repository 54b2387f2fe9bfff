import type { Json, Run } from "@driftsift/ansible";
import { decisions, memory, type RunRow, runs, streams } from "@driftsift/store";
import {
  branchesKey,
  engineVersion,
  lessonsKey,
  type Memory,
  memoryKeys,
  type Review,
  reviewShard,
  streamKey,
  trackInPlace,
  withoutStream,
} from "@driftsift/verdict";
import { reviewWithDecisions } from "../review/replay-decisions.ts";
import { keep, liveMemory, publishStream, type Scope } from "./catch-up.ts";
import { type Judged, judge } from "./judge.ts";

/** The run added to each earlier version of the review that a checkpoint still needs. Null if it does not fit one. */
async function formerReviews({ db, environment }: Scope, row: RunRow, { reviewed }: Judged) {
  const versions = await memory.formerVersions(db, liveMemory(environment), reviewShard(row.playbook), row.sortKey);
  const stream = { id: row.streamId, playbook: row.playbook };
  for (const { shard, sortKey, value } of versions) {
    // The later ones hold the decisions from before the run already.
    if (sortKey < row.sortKey) await reviewWithDecisions(db, new Map([[shard, value]]), stream, row.sortKey);
    if (!trackInPlace(value as unknown as Review, reviewed)) return null;
  }
  return versions;
}

/** For a run that later runs of its own stream have passed. Answers false, having stored nothing, if order matters. */
async function addToStream(scope: Scope, row: RunRow, judged: Judged, recalled: Memory): Promise<boolean> {
  const { db, environment } = scope;
  const ref = liveMemory(environment);
  if (judged.written.has(lessonsKey(row.playbook)) || judged.rollout === "newest") return false;
  // In view of this step of a rollout, what a later run took for drift may be a host that is catching up.
  if (judged.rollout === "passed" && (await runs.anyAfter(db, environment.id, row.sortKey, "hasDrift"))) return false;
  if ((await decisions.standings(db, row.streamId, row.sortKey)).length) return false;
  const versions = await formerReviews(scope, row, judged);
  if (!versions) return false;

  const shard = reviewShard(row.playbook);
  const written = withoutStream(recalled, judged.written, row.playbook);
  await memory.revise(db, ref, shard, written.get(shard) as Json);
  written.delete(shard);
  for (const { sortKey, supersededBy, value } of versions) {
    if (sortKey > row.sortKey) await memory.revise(db, ref, shard, value, supersededBy);
    else await memory.interpose(db, ref, row.sortKey, new Map([[shard, value]]), supersededBy);
  }
  await memory.interpose(db, ref, row.sortKey, written);
  return true;
}

/**
 * Judges a late run without judging any other again, which is right when the later runs had other hosts, and neither
 * they nor this one taught the stream anything. Answers false, having stored nothing, where that does not hold.
 */
export async function slipIn(
  scope: Scope,
  { id, run, sortKey }: { id: number; run: Run; sortKey: string },
  warnings: string[],
) {
  const { db, project, environment } = scope;
  const ref = liveMemory(environment);
  if (environment.behindFrom !== null || environment.engineVersion < engineVersion) return false;
  // A preview writes no memory, so nothing below would show that it has looked at these hosts.
  if ((await memory.lastCheckpoint(db, ref)) < sortKey || (await runs.anyAfter(db, environment.id, sortKey, "preview")))
    return false;
  const row = await runs.byId(db, id);
  const passed = await memory.writtenAfter(db, ref, [...memoryKeys(run, row), lessonsKey(row.playbook)], sortKey);
  if (passed.some((shard) => shard !== streamKey(row.playbook))) return false;

  const recalled: Memory = new Map();
  const judged = await judge(db, project, row, run, async (shards) => {
    const loaded = await memory.load(db, ref, shards);
    for (const [shard, value] of loaded) recalled.set(shard, value);
    return loaded;
  });
  if (!judged.fits || judged.written.has(branchesKey)) return false;
  if (judged.judgement.preview || !passed.length) await memory.interpose(db, ref, sortKey, judged.written);
  else if (!(await addToStream(scope, row, judged, recalled))) return false;

  warnings.push(...judged.judgement.warnings);
  await keep(scope, ref, row, judged, true);
  await publishStream(db, await streams.ensure(db, environment, row.playbook), ref, false);
  return true;
}
