import type { Mode } from "@driftsift/ansible";
import { type Insertable, sql, type Updateable } from "kysely";
import * as blocks from "./blocks.ts";
import { countAll, inBatches } from "./queries.ts";
import type { Db, Tables } from "./schema.ts";

const named = (db: Db) =>
  db
    .selectFrom("runs")
    .selectAll("runs")
    // Subqueries, not joins: a planner that starts from the streams would sort the whole history.
    .select(({ selectFrom }) => [
      selectFrom("streams")
        .select("playbook")
        .whereRef("streams.id", "=", "runs.streamId")
        .$asScalar()
        .$notNull()
        .as("playbook"),
      selectFrom("environments")
        .select("name")
        .whereRef("environments.id", "=", "runs.environmentId")
        .$asScalar()
        .$notNull()
        .as("environment"),
      selectFrom("environments")
        .select("branches")
        .whereRef("environments.id", "=", "runs.environmentId")
        .as("follows"),
      selectFrom("environments")
        .select("behindFrom")
        .whereRef("environments.id", "=", "runs.environmentId")
        .as("behindFrom"),
    ]);

export const byId = (db: Db, id: number) => named(db).where("id", "=", id).executeTakeFirstOrThrow();
export type RunRow = Awaited<ReturnType<typeof byId>>;

export const byIds = (db: Db, ids: readonly number[]) =>
  inBatches(ids, (batch) => named(db).where("id", "in", batch).execute());
export const byPublicId = (db: Db, publicId: string) => named(db).where("publicId", "=", publicId).executeTakeFirst();
export const byIdentity = (db: Db, projectId: number, identity: string) =>
  named(db)
    .where((eb) => eb.and({ projectId, identity }))
    .executeTakeFirst();

export const insert = async (db: Db, run: Insertable<Tables["runs"]>) =>
  (await db.insertInto("runs").values(run).returning("id").executeTakeFirstOrThrow()).id;
export const update = (db: Db, id: number, change: Updateable<Tables["runs"]>) =>
  db.updateTable("runs").set(change).where("id", "=", id).execute();

export async function remove(db: Db, id: number): Promise<void> {
  await blocks.remove(db, id, ["layout", "results", "outcome", "evidence"]);
  await db.deleteFrom("runs").where("id", "=", id).execute();
}

export const addUploader = (db: Db, runId: number, tokenId: number) =>
  db
    .insertInto("runUploaders")
    .values({ runId, tokenId })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
export const wasUploadedBy = async (db: Db, runId: number, tokenId: number) =>
  Boolean(
    await db
      .selectFrom("runUploaders")
      .select("runId")
      .where((eb) => eb.and({ runId, tokenId }))
      .executeTakeFirst(),
  );

export interface RunQuery {
  readonly playbook?: string;
  readonly environment?: string;
  readonly mode?: Mode;
  readonly branch?: string;
  readonly commit?: string;
  readonly host?: string;
  readonly from?: string;
  readonly to?: string;
  readonly hasDrift?: boolean;
  /** A sort key. */
  readonly before?: string;
}

const startsWith = (prefix: string) => sql<boolean>`commit_id >= ${prefix} and commit_id < ${`${prefix}\u{10ffff}`}`;

export async function list(db: Db, projectId: number, filter: RunQuery, limit: number): Promise<RunRow[]> {
  let query = named(db).where("projectId", "=", projectId);
  if (filter.playbook) {
    const streams = db
      .selectFrom("streams")
      .select("id")
      .where((eb) => eb.and({ projectId, playbook: filter.playbook }));
    query = query.where("streamId", "in", streams);
  }
  if (filter.environment) {
    const environment = db
      .selectFrom("environments")
      .select("id")
      .where((eb) => eb.and({ projectId, name: filter.environment }));
    query = query.where("environmentId", "=", environment);
  }
  if (filter.host) {
    const hosts = db
      .selectFrom("hosts")
      .select("id")
      .where((eb) => eb.and({ projectId, name: filter.host }));
    query = query.where(({ exists, selectFrom }) =>
      exists(selectFrom("runHosts").select("runId").whereRef("runId", "=", "runs.id").where("hostId", "in", hosts)),
    );
  }
  if (filter.mode) query = query.where("mode", "=", filter.mode);
  if (filter.branch) query = query.where("branch", "=", filter.branch);
  if (filter.commit) query = query.where(startsWith(filter.commit));
  if (filter.hasDrift !== undefined) query = query.where("hasDrift", "=", filter.hasDrift ? 1 : 0);
  if (filter.from) query = query.where("sortKey", ">=", filter.from);
  if (filter.to) query = query.where("sortKey", "<", `${filter.to}~`);
  if (filter.before) query = query.where("sortKey", "<", filter.before);
  return query.orderBy("sortKey", "desc").limit(limit).execute();
}

/** Oldest first. */
export const afterInEnvironment = (db: Db, environmentId: number, sortKey: string, limit: number) =>
  named(db)
    .where("environmentId", "=", environmentId)
    .where("sortKey", ">", sortKey)
    .orderBy("sortKey")
    .limit(limit)
    .execute();

export const anyAfter = async (db: Db, environmentId: number, sortKey: string, that: "preview" | "hasDrift") =>
  Boolean(
    await db
      .selectFrom("runs")
      .select("id")
      .where((eb) => eb.and({ environmentId, [that]: 1 }))
      .where("sortKey", ">", sortKey)
      .limit(1)
      .executeTakeFirst(),
  );

/** The checks whose branch decides whether they are previews. Oldest first. */
export const checksOfBranches = (db: Db, environmentId: number, after: string) =>
  db
    .selectFrom("runs")
    .select(["sortKey", "branch", "preview"])
    .where((eb) => eb.and({ environmentId, mode: "check" }))
    .where("sortKey", ">", after)
    .where("branch", "is not", null)
    .orderBy("sortKey")
    .execute();

/** Newest first. */
export const keysInProject = (db: Db, projectId: number) =>
  db
    .selectFrom("runs")
    .select(["id", "publicId"])
    .where("projectId", "=", projectId)
    .orderBy("sortKey", "desc")
    .execute();

export const newestInEnvironment = (db: Db, environmentId: number) =>
  named(db).where("environmentId", "=", environmentId).orderBy("sortKey", "desc").limit(1).executeTakeFirst();

/** Newest first. */
export function inStream(
  db: Db,
  streamId: number,
  only: { limit: number; before?: string; previews: boolean },
): Promise<RunRow[]> {
  let query = named(db).where("streamId", "=", streamId);
  if (only.before) query = query.where("sortKey", "<", only.before);
  if (!only.previews) query = query.where("preview", "=", 0);
  return query.orderBy("sortKey", "desc").limit(only.limit).execute();
}

export const nextInStream = (db: Db, run: RunRow) =>
  named(db)
    .where("streamId", "=", run.streamId)
    .where("sortKey", ">", run.sortKey)
    .where("preview", "=", 0)
    .orderBy("sortKey")
    .limit(1)
    .executeTakeFirst();

export async function recentBranches(db: Db, projectId: number): Promise<string[]> {
  const rows = await db
    .selectFrom("runs")
    .select("branch")
    .where("projectId", "=", projectId)
    .orderBy("sortKey", "desc")
    .limit(200)
    .execute();
  return [...new Set(rows.flatMap((row) => row.branch ?? []))].sort();
}

/** What started before a time and is still whole. */
export const countWithDetails = (db: Db, projectId: number, before: string) =>
  db
    .selectFrom("runs")
    .select([countAll.as("runs"), sql<number>`coalesce(sum(results), 0)`.as("results")])
    .where((eb) => eb.and({ projectId, pruned: 0 }))
    .where("sortKey", "<", before)
    .executeTakeFirstOrThrow();

export const startedBefore = (db: Db, projectId: number, before: string) =>
  db
    .selectFrom("runs")
    .select(({ selectFrom }) => [
      ...(["id", "publicId", "environmentId", "sortKey", "pruned"] as const),
      selectFrom("runBlocks").select("blockId").whereRef("runId", "=", "runs.id").limit(1).as("someBlock"),
    ])
    .where("projectId", "=", projectId)
    .where("sortKey", "<", before)
    .orderBy("sortKey")
    .execute();

/** Frees a run's messages and uploaders from it, and answers how to tie them to the run that replaces it. */
export async function untie(db: Db, runId: number): Promise<(successorId: number) => Promise<void>> {
  const deliveries = await db
    .updateTable("deliveries")
    .set({ runId: null })
    .where("runId", "=", runId)
    .returning("id")
    .execute();
  const uploaders = await db.selectFrom("runUploaders").select("tokenId").where("runId", "=", runId).execute();
  return async (successorId) => {
    for (const { id } of deliveries)
      await db.updateTable("deliveries").set({ runId: successorId }).where("id", "=", id).execute();
    for (const { tokenId } of uploaders) await addUploader(db, successorId, tokenId);
  };
}

/** The newest runs in which the task changed some host, and whose results are still stored. */
export const thatChanged = (db: Db, taskId: number, limit: number) =>
  db
    .selectFrom("runTasks")
    .innerJoin("runs", "runs.id", "runId")
    .select(["id", "startedAt"])
    .where((eb) => eb.and({ taskId, pruned: 0 }))
    .where("changed", ">", 0)
    .orderBy("sortKey", "desc")
    .limit(limit)
    .execute();
