// One-time links: the first admin, invitations and password resets.
import type { Insertable, Selectable } from "kysely";
import type { Window } from "./queries.ts";
import type { Db, Tables } from "./schema.ts";

export type LinkRow = Selectable<Tables["links"]>;

const usable = (db: Db, now: string) => db.selectFrom("links").selectAll().where("expiresAt", ">", now);

export const create = (db: Db, link: Insertable<Tables["links"]>) =>
  db.insertInto("links").values(link).returningAll().executeTakeFirstOrThrow();
export const byHash = (db: Db, hash: string, now: string) =>
  usable(db, now).where("hash", "=", hash).executeTakeFirst();
export const invitations = (db: Db, projectId: number, now: string, { limit, offset }: Window) =>
  usable(db, now).where("projectId", "=", projectId).orderBy("id", "desc").limit(limit).offset(offset).execute();

/** Answers what it removed: of two callers with one link, only one gets it. */
export const remove = (db: Db, which: Partial<Pick<LinkRow, "id" | "projectId" | "purpose" | "email" | "makerId">>) =>
  db
    .deleteFrom("links")
    .where((eb) => eb.and(which))
    .returningAll()
    .execute();
