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
