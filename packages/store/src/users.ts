import { type Insertable, type Selectable, sql, type Updateable } from "kysely";
import { countAll, countWhere, type Window } from "./queries.ts";
import type { Db, Tables } from "./schema.ts";

export type UserRow = Selectable<Tables["users"]>;

const all = (db: Db) => db.selectFrom("users").selectAll("users");

export const byId = (db: Db, id: number) => all(db).where("id", "=", id).executeTakeFirst();
export const byEmail = (db: Db, email: string) => all(db).where("email", "=", email).executeTakeFirst();
export const bySsoSubject = (db: Db, subject: string) => all(db).where("ssoSubject", "=", subject).executeTakeFirst();
export const exist = async (db: Db) => Boolean(await all(db).limit(1).executeTakeFirst());
export const list = (db: Db, { limit, offset }: Window) =>
  all(db).orderBy("email").limit(limit).offset(offset).execute();

/** Undefined when the address is taken. */
export const create = (db: Db, user: Insertable<Tables["users"]>) =>
  db
    .insertInto("users")
    .values(user)
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .executeTakeFirst();
export const update = (db: Db, id: number, change: Updateable<Tables["users"]>) =>
  db.updateTable("users").set(change).where("id", "=", id).returningAll().executeTakeFirstOrThrow();

export const addSession = (db: Db, session: Tables["sessions"]) => db.insertInto("sessions").values(session).execute();
export const bySession = (db: Db, hash: string, now: string) =>
  all(db)
    .innerJoin("sessions", "userId", "users.id")
    .where("hash", "=", hash)
    .where("expiresAt", ">", now)
    .where("disabled", "=", 0)
    .executeTakeFirst();
export const endSessions = (db: Db, which: { hash?: string; userId?: number }) =>
  db
    .deleteFrom("sessions")
    .where((eb) => eb.and(which))
    .execute();

type Attempt = Omit<Tables["signInAttempts"], "id">;

export const addAttempt = (db: Db, attempt: Attempt) => db.insertInto("signInAttempts").values(attempt).execute();
export const clearAttempts = (db: Db, which: { email: string; address?: string }) =>
  db
    .deleteFrom("signInAttempts")
    .where((eb) => eb.and(which))
    .execute();
export const countAttempts = (db: Db, { email, address }: Attempt, since: string) =>
  db
    .selectFrom("signInAttempts")
    .select([countAll.as("either"), countWhere(sql`email = ${email} and address = ${address}`).as("both")])
    .where("at", ">", since)
    .where((eb) => eb.or({ email, address }))
    .executeTakeFirstOrThrow();

export async function removeExpired(db: Db, now: string, attemptsBefore: string): Promise<void> {
  await db.deleteFrom("sessions").where("expiresAt", "<", now).execute();
  await db.deleteFrom("links").where("expiresAt", "<", now).execute();
  await db.deleteFrom("signInAttempts").where("at", "<", attemptsBefore).execute();
}
