// The engine's memory is kept in versions, so that it can be wound back to a checkpoint when a run arrives late.
// A version holds from the run that wrote it (`sortKey`) until the run that wrote the next (`supersededBy`).
import type { Json } from "@driftsift/ansible";
import type { Memory } from "@driftsift/verdict";
import { pack, unpack } from "./packing.ts";
import { batches, inBatches } from "./queries.ts";
import type { Db } from "./schema.ts";

/** Runs that overlap in time arrive slightly out of order, and should cost little. */
const recentCheckpoints = 4;
/** A run that is later than that has at most this many earlier runs judged again for nothing. */
const checkpointSpacing = 32;
const current = "";

/** A new engine builds the next generation beside the one in use. */
export interface MemoryRef {
  readonly environmentId: number;
  readonly generation: number;
}

const of = ({ environmentId, generation }: MemoryRef) => ({ environmentId, generation });
const versions = (db: Db, ref: MemoryRef) => db.selectFrom("memory").where((eb) => eb.and(of(ref)));
const deleteVersions = (db: Db, ref: MemoryRef) => db.deleteFrom("memory").where((eb) => eb.and(of(ref)));
const updateVersions = (db: Db, ref: MemoryRef) => db.updateTable("memory").where((eb) => eb.and(of(ref)));
const checkpoints = (db: Db, ref: MemoryRef) =>
  db
    .selectFrom("checkpoints")
    .selectAll()
    .where((eb) => eb.and(of(ref)));
const deleteCheckpoints = (db: Db, ref: MemoryRef) => db.deleteFrom("checkpoints").where((eb) => eb.and(of(ref)));
const versionsAt = (db: Db, ref: MemoryRef, key: string) =>
  versions(db, ref)
    .where("sortKey", "<=", key)
    .where((eb) => eb.or([eb("supersededBy", "=", current), eb("supersededBy", ">", key)]));

/** The shards as they are now, or as they were at a checkpoint. */
export async function load(db: Db, ref: MemoryRef, shards: readonly string[], checkpoint?: string): Promise<Memory> {
  const source =
    checkpoint === undefined ? versions(db, ref).where("supersededBy", "=", current) : versionsAt(db, ref, checkpoint);
  const rows = await inBatches(shards, (batch) =>
    source.select(["shard", "body"]).where("shard", "in", batch).execute(),
  );
  return new Map(rows.map(({ shard, body }) => [shard, unpack<Json>(body)]));
}

async function insert(
  db: Db,
  ref: MemoryRef,
  shards: [string, Json][],
  sortKey: string,
  supersededBy: string,
): Promise<void> {
  for (const batch of batches(shards)) {
    const rows = batch.map(([shard, value]) => ({ ...of(ref), shard, sortKey, supersededBy, body: pack(value) }));
    await db.insertInto("memory").values(rows).execute();
  }
}

/** Stores what the run wrote and makes it a checkpoint. `keep` is a checkpoint that must not be thinned away. */
export async function advance(db: Db, ref: MemoryRef, sortKey: string, written: Memory, keep: string): Promise<void> {
  for (const batch of batches([...written.keys()])) {
    await updateVersions(db, ref)
      .set({ supersededBy: sortKey })
      .where("supersededBy", "=", current)
      .where("shard", "in", batch)
      .execute();
  }
  await insert(db, ref, [...written], sortKey, current);

  const newest = await checkpoints(db, ref)
    .orderBy("sortKey", "desc")
    .limit(recentCheckpoints + 1)
    .execute();
  await db
    .insertInto("checkpoints")
    .values({ ...of(ref), sortKey, ordinal: (newest[0]?.ordinal ?? 0) + 1 })
    .execute();
  const [next, leaving, previous] = newest.slice(recentCheckpoints - 2);
  if (!next || !leaving || leaving.ordinal % checkpointSpacing === 0 || leaving.sortKey === keep) return;
  await deleteCheckpoints(db, ref).where("sortKey", "=", leaving.sortKey).execute();
  await deleteVersions(db, ref)
    .where("supersededBy", ">", leaving.sortKey)
    .where("supersededBy", "<=", next.sortKey)
    .where("sortKey", ">", previous?.sortKey ?? "")
    .execute();
}

/** Those of the shards that a run after the key has written. */
export async function writtenAfter(db: Db, ref: MemoryRef, shards: readonly string[], key: string): Promise<string[]> {
  const later = versions(db, ref).select("shard").where("supersededBy", "=", current).where("sortKey", ">", key);
  return (await inBatches(shards, (batch) => later.where("shard", "in", batch).execute())).map(({ shard }) => shard);
}

export interface Version {
  readonly shard: string;
  readonly sortKey: string;
  readonly supersededBy: string;
  readonly value: Json;
}

/** The versions of a shard that were superseded after the key. */
export async function formerVersions(db: Db, ref: MemoryRef, shard: string, key: string): Promise<Version[]> {
  const rows = await versions(db, ref)
    .select(["sortKey", "supersededBy", "body"])
    .where("supersededBy", ">", key)
    .where("shard", "=", shard)
    .execute();
  return rows.map(({ body, ...version }) => ({ ...version, shard, value: unpack<Json>(body) }));
}

/** Gives a stored version another value. Without `supersededBy`, the current one. */
export const revise = (db: Db, ref: MemoryRef, shard: string, value: Json, supersededBy = current) =>
  updateVersions(db, ref)
    .set({ body: pack(value) })
    .where((eb) => eb.and({ shard, supersededBy }))
    .execute();

/**
 * Stores what a late run wrote, without making it a checkpoint. It takes over from the versions that held at its key,
 * and that last `until` then.
 */
export async function interpose(db: Db, ref: MemoryRef, key: string, written: Memory, until = current): Promise<void> {
  for (const batch of batches([...written.keys()])) {
    await updateVersions(db, ref)
      .set({ supersededBy: key })
      .where("supersededBy", "=", until)
      .where("shard", "in", batch)
      .execute();
  }
  const earlier = checkpoints(db, ref)
    .clearSelect()
    .select(({ fn }) => fn.max("sortKey").as("last"));
  await deleteVersions(db, ref)
    .where("supersededBy", "=", key)
    .where((eb) => eb("sortKey", ">", eb.fn.coalesce(earlier.where("sortKey", "<", key).$asScalar(), eb.val(""))))
    .execute();
  if (until === current || (await lastCheckpoint(db, ref, until)) > key)
    await insert(db, ref, [...written], key, until);
}

/** The newest checkpoint, or the newest before a key. Empty for the beginning of time. */
export async function lastCheckpoint(db: Db, ref: MemoryRef, before?: string): Promise<string> {
  const query = before === undefined ? checkpoints(db, ref) : checkpoints(db, ref).where("sortKey", "<", before);
  return (await query.orderBy("sortKey", "desc").limit(1).executeTakeFirst())?.sortKey ?? "";
}

/** Forgets every run from the key on, and the runs back to the checkpoint before it. Answers that checkpoint. */
export async function rewind(db: Db, ref: MemoryRef, key: string): Promise<string> {
  const checkpoint = await lastCheckpoint(db, ref, key);
  const forgotten = await deleteCheckpoints(db, ref).where("sortKey", ">", checkpoint).executeTakeFirst();
  if (!forgotten.numDeletedRows) return checkpoint;
  await deleteVersions(db, ref).where("supersededBy", "=", current).where("sortKey", ">", checkpoint).execute();
  await deleteVersions(db, ref).where("supersededBy", ">", checkpoint).where("sortKey", ">", checkpoint).execute();
  await updateVersions(db, ref).set({ supersededBy: current }).where("supersededBy", ">", checkpoint).execute();
  return checkpoint;
}

/** Makes the run at the key the earliest checkpoint. `written` is what the runs since the checkpoint before it wrote. */
export async function startAt(db: Db, ref: MemoryRef, key: string, written: Memory): Promise<void> {
  const previous = await lastCheckpoint(db, ref, key);
  const next = await checkpoints(db, ref)
    .where("sortKey", ">=", key)
    .orderBy("sortKey")
    .limit(1)
    .executeTakeFirstOrThrow();
  await deleteVersions(db, ref).where("supersededBy", ">", current).where("supersededBy", "<=", key).execute();
  await deleteCheckpoints(db, ref).where("sortKey", "<", key).execute();
  if (next.sortKey === key) return;
  // The versions inserted below claim to hold until the next checkpoint, since the run that really ends them is not
  // known. So those of an earlier call have to give way here.
  for (const batch of batches([...written.keys()])) {
    await deleteVersions(db, ref).where("sortKey", "<=", previous).where("shard", "in", batch).execute();
  }
  const held = new Set((await versionsAt(db, ref, key).select("shard").execute()).map((row) => row.shard));
  await insert(
    db,
    ref,
    [...written].filter(([shard]) => !held.has(shard)),
    key,
    next.sortKey,
  );
  await db
    .insertInto("checkpoints")
    .values({ ...of(ref), sortKey: key, ordinal: 0 })
    .execute();
}

/** Begins another generation from one checkpoint of this one. */
export async function seed(db: Db, from: MemoryRef, to: MemoryRef, checkpoint: string): Promise<void> {
  await db
    .insertInto("memory")
    .columns(["environmentId", "shard", "sortKey", "body", "generation", "supersededBy"])
    .expression(
      versionsAt(db, from, checkpoint).select((eb) => [
        ...(["environmentId", "shard", "sortKey", "body"] as const),
        eb.lit(to.generation).as("generation"),
        eb.val(current).as("supersededBy"),
      ]),
    )
    .execute();
  await db
    .insertInto("checkpoints")
    .values({ ...of(to), sortKey: checkpoint, ordinal: 0 })
    .execute();
}

export async function drop(db: Db, ref: MemoryRef): Promise<void> {
  await deleteVersions(db, ref).execute();
  await deleteCheckpoints(db, ref).execute();
}

/** Rewrites the versions that hold at a checkpoint. */
export async function rewrite(
  db: Db,
  ref: MemoryRef,
  checkpoint: string,
  change: (value: Json) => Json,
): Promise<void> {
  for (const key of await versionsAt(db, ref, checkpoint).select(["shard", "supersededBy"]).execute()) {
    const { body } = await versions(db, ref)
      .select("body")
      .where((eb) => eb.and(key))
      .executeTakeFirstOrThrow();
    await updateVersions(db, ref)
      .set({ body: pack(change(unpack(body))) })
      .where((eb) => eb.and(key))
      .execute();
  }
}

/** Rewrites every version of one shard. */
export async function rewriteShard(
  db: Db,
  ref: MemoryRef,
  shard: string,
  change: (value: Json) => Json,
): Promise<void> {
  for (const { supersededBy, body } of await versions(db, ref)
    .select(["supersededBy", "body"])
    .where("shard", "=", shard)
    .execute())
    await revise(db, ref, shard, change(unpack(body)), supersededBy);
}

export async function forget(db: Db, ref: MemoryRef, shards: readonly string[]): Promise<void> {
  for (const batch of batches(shards)) await deleteVersions(db, ref).where("shard", "in", batch).execute();
}
