import { type Selectable, sql } from "kysely";
import type { Window } from "./queries.ts";
import type { Db, Tables } from "./schema.ts";

export type ProjectRow = Selectable<Tables["projects"]>;

export const byName = (db: Db, name: string) =>
  db.selectFrom("projects").selectAll().where("name", "=", name).executeTakeFirst();
export const byId = (db: Db, id: number) =>
  db.selectFrom("projects").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
export const all = (db: Db) => db.selectFrom("projects").selectAll().orderBy("name").execute();

/** Undefined when the name is taken. */
export const create = (db: Db, name: string, createdAt: string) =>
  db
    .insertInto("projects")
    .values({ name, createdAt, settings: "{}" })
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .executeTakeFirst();

/**
 * Moves the project's revision, and with that holds its row to the end of the transaction.
 * Everything that judges or decides starts here, so replicas take turns.
 */
export const lock = (db: Db, id: number) =>
  db
    .updateTable("projects")
    .set({ revision: sql`revision + 1` })
    .where("id", "=", id)
    .returningAll()
    .executeTakeFirstOrThrow();

export const saveSettings = (db: Db, id: number, settings: object) =>
  db
    .updateTable("projects")
    .set({ settings: JSON.stringify(settings) })
    .where("id", "=", id)
    .execute();

export function list(db: Db, only: { id?: number; memberId?: number }, { limit, offset }: Window) {
  let query = db
    .selectFrom("projects")
    .leftJoin("members", (join) =>
      join.onRef("members.projectId", "=", "projects.id").on("userId", "=", only.memberId ?? 0),
    )
    .selectAll("projects")
    .select(({ selectFrom, fn }) => [
      "members.role",
      selectFrom("runs").select("runs.id").whereRef("runs.projectId", "=", "projects.id").limit(1).as("someRun"),
      selectFrom("findings")
        .select(fn.countAll<number>().as("count"))
        .whereRef("findings.projectId", "=", "projects.id")
        .where("state", "in", ["open", "acknowledged"])
        .where("kind", "=", "drift")
        .as("openDrift"),
    ]);
  if (only.id !== undefined) query = query.where("projects.id", "=", only.id);
  if (only.memberId !== undefined) query = query.where("members.role", "is not", null);
  return query.orderBy("name").limit(limit).offset(offset).execute();
}
