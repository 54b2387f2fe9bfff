import type { Insertable, Selectable } from "kysely";
import { batches } from "./queries.ts";
import type { Db, Tables } from "./schema.ts";

export type NewsRow = Selectable<Tables["news"]>;

export async function add(db: Db, rows: readonly Insertable<Tables["news"]>[]): Promise<void> {
  for (const batch of batches(rows)) await db.insertInto("news").values(batch).execute();
}

/** Oldest run first. */
export const inEnvironment = (db: Db, environmentId: number) =>
  db
    .selectFrom("news")
    .selectAll()
    .where("environmentId", "=", environmentId)
    .orderBy("sortKey")
    .orderBy("id")
    .execute();

export const clear = (db: Db, environmentId: number) =>
  db.deleteFrom("news").where("environmentId", "=", environmentId).execute();

export const removeWithdrawnBefore = (db: Db, time: string) =>
  db.deleteFrom("news").where("runId", "is", null).where("sortKey", "<", time).execute();
