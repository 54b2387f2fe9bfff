import type { Window } from "./queries.ts";
import type { Db, Tables } from "./schema.ts";

export const roleOf = async (db: Db, projectId: number, userId: number) =>
  (
    await db
      .selectFrom("members")
      .select("role")
      .where((eb) => eb.and({ projectId, userId }))
      .executeTakeFirst()
  )?.role;

export const ofUser = (db: Db, userId: number) =>
  db.selectFrom("members").selectAll().where("userId", "=", userId).execute();

/** With the installation's administrators, who have every project. */
export const list = (db: Db, projectId: number, { limit, offset }: Window) =>
  db
    .selectFrom("users")
    .leftJoin("members", (join) => join.onRef("userId", "=", "users.id").on("projectId", "=", projectId))
    .select(["users.id", "name", "email", "admin", "disabled", "role"])
    .where((eb) => eb.or([eb("admin", "=", 1), eb("role", "is not", null)]))
    .orderBy("email")
    .limit(limit)
    .offset(offset)
    .execute();

export const set = (db: Db, member: Tables["members"]) =>
  db
    .insertInto("members")
    .values(member)
    .onConflict((conflict) =>
      conflict.columns(["projectId", "userId"]).doUpdateSet({ role: member.role, fromSso: member.fromSso }),
    )
    .execute();

export const remove = (db: Db, which: Pick<Tables["members"], "userId"> & Partial<Tables["members"]>) =>
  db
    .deleteFrom("members")
    .where((eb) => eb.and(which))
    .execute();
