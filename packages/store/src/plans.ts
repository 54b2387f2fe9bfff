import type { Insertable } from "kysely";
import type { Window } from "./queries.ts";
import type { Db, Tables } from "./schema.ts";

/** A plan made again from the same check keeps its id. Answers that. */
export async function save(db: Db, plan: Insertable<Tables["plans"]>): Promise<string> {
  const { summary, body } = plan;
  const { publicId } = await db
    .insertInto("plans")
    .values(plan)
    .onConflict((conflict) => conflict.columns(["projectId", "identity"]).doUpdateSet({ summary, body }))
    .returning("publicId")
    .executeTakeFirstOrThrow();
  return publicId;
}

export const list = (db: Db, projectId: number, { limit, offset }: Window) =>
  db
    .selectFrom("plans")
    .select(["publicId", "summary"])
    .where("projectId", "=", projectId)
    .orderBy("id", "desc")
    .limit(limit)
    .offset(offset)
    .execute();

export const byPublicId = (db: Db, projectId: number, publicId: string) =>
  db
    .selectFrom("plans")
    .selectAll()
    .where((eb) => eb.and({ projectId, publicId }))
    .executeTakeFirst();

export const remove = (db: Db, id: number) => db.deleteFrom("plans").where("id", "=", id).execute();

export const removeBefore = (db: Db, projectId: number, before: string) =>
  db.deleteFrom("plans").where("projectId", "=", projectId).where("createdAt", "<=", before).execute();
