import type { Db } from "./schema.ts";

export const get = async (db: Db, name: string) =>
  (await db.selectFrom("installation").select("value").where("name", "=", name).executeTakeFirst())?.value;

/** Sets the value unless it has one, and answers what it then is. */
export async function claim(db: Db, name: string, value: string): Promise<string | undefined> {
  await db
    .insertInto("installation")
    .values({ name, value })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return get(db, name);
}

/** Held to the end of the transaction, for the few things that belong to no project and must take turns. */
export const lock = (db: Db) =>
  db
    .updateTable("installation")
    .set((eb) => ({ value: eb.ref("value") }))
    .execute();

/** Takes room, and leaves nothing. */
export async function writeAndRemove(db: Db, value: string): Promise<void> {
  await db.insertInto("installation").values({ name: "trial", value }).execute();
  await db.deleteFrom("installation").where("name", "=", "trial").execute();
}
