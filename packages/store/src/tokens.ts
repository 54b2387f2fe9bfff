import type { Insertable, Selectable } from "kysely";
import type { Window } from "./queries.ts";
import type { Db, Tables } from "./schema.ts";

export type TokenRow = Selectable<Tables["tokens"]>;

export const create = (db: Db, token: Insertable<Tables["tokens"]>) =>
  db.insertInto("tokens").values(token).returningAll().executeTakeFirstOrThrow();
export const byHash = (db: Db, hash: string) =>
  db.selectFrom("tokens").selectAll().where("hash", "=", hash).executeTakeFirst();
export const list = (db: Db, which: Partial<Pick<TokenRow, "projectId" | "makerId">>, { limit, offset }: Window) =>
  db
    .selectFrom("tokens")
    .innerJoin("projects", "projects.id", "projectId")
    .selectAll("tokens")
    .select("projects.name as project")
    .where((eb) => eb.and(which))
    .orderBy("tokens.id", "desc")
    .limit(limit)
    .offset(offset)
    .execute();
export const markUsed = (db: Db, id: number, lastUsedAt: string) =>
  db.updateTable("tokens").set({ lastUsedAt }).where("id", "=", id).execute();
/** Answers what it removed. */
export const remove = (db: Db, which: Pick<TokenRow, "projectId"> & ({ id: number } | { makerId: number })) =>
  db
    .deleteFrom("tokens")
    .where((eb) => eb.and(which))
    .returningAll()
    .execute();
