import type { Insertable, Selectable } from "kysely";
import type { Window } from "./queries.ts";
import type { Db, Tables } from "./schema.ts";

export type TokenRow = Selectable<Tables["tokens"]>;

export const create = (db: Db, token: Insertable<Tables["tokens"]>) =>
  db.insertInto("tokens").values(token).returningAll().executeTakeFirstOrThrow();
export const byHash = (db: Db, hash: string) =>
  db.selectFrom("tokens").selectAll().where("hash", "=", hash).executeTakeFirst();
export const list = (db: Db, projectId: number, { limit, offset }: Window) =>
  db
    .selectFrom("tokens")
    .selectAll()
    .where("projectId", "=", projectId)
    .orderBy("id", "desc")
    .limit(limit)
    .offset(offset)
    .execute();
export const markUsed = (db: Db, id: number, lastUsedAt: string) =>
  db.updateTable("tokens").set({ lastUsedAt }).where("id", "=", id).execute();
export const remove = (db: Db, projectId: number, id: number) =>
  db
    .deleteFrom("tokens")
    .where((eb) => eb.and({ projectId, id }))
    .returningAll()
    .executeTakeFirst();
