import type { Insertable, Selectable, Updateable } from "kysely";
import type { Db, Tables } from "./schema.ts";

export type ChannelRow = Selectable<Tables["channels"]>;
export type DeliveryRow = Selectable<Tables["deliveries"]>;

export const channels = (db: Db, projectId: number) =>
  db.selectFrom("channels").selectAll().where("projectId", "=", projectId).orderBy("id").execute();
export const channel = (db: Db, projectId: number, id: number) =>
  db
    .selectFrom("channels")
    .selectAll()
    .where((eb) => eb.and({ projectId, id }))
    .executeTakeFirst();
export const addChannel = (db: Db, row: Insertable<Tables["channels"]>) =>
  db.insertInto("channels").values(row).returningAll().executeTakeFirstOrThrow();
export const updateChannel = (db: Db, id: number, change: Updateable<Tables["channels"]>) =>
  db.updateTable("channels").set(change).where("id", "=", id).returningAll().executeTakeFirstOrThrow();
export const removeChannel = (db: Db, id: number) => db.deleteFrom("channels").where("id", "=", id).execute();

export const hold = (db: Db, id: number, heldUntil: string) =>
  db.updateTable("channels").set({ heldUntil }).where("id", "=", id).where("heldUntil", "<", heldUntil).execute();
export const reopenChannel = (db: Db, id: number) =>
  db.updateTable("channels").set({ goneAt: null }).where("id", "=", id).execute();

/** False if that was known already. */
export async function markGone(db: Db, id: number, goneAt: string): Promise<boolean> {
  const marked = await db
    .updateTable("channels")
    .set({ goneAt })
    .where("id", "=", id)
    .where("goneAt", "is", null)
    .executeTakeFirst();
  return marked.numUpdatedRows > 0;
}

/** Those that have not had the summary of the week that ended then, among all projects. */
export const channelsAwaiting = (db: Db, weekEnd: string) =>
  db.selectFrom("channels").selectAll().where("summaryThrough", "<", weekEnd).execute();

/** True for the one replica that gets to send that week's summary. */
export async function claimSummary(db: Db, id: number, weekEnd: string): Promise<boolean> {
  const claimed = await db
    .updateTable("channels")
    .set({ summaryThrough: weekEnd })
    .where("id", "=", id)
    .where("summaryThrough", "<", weekEnd)
    .executeTakeFirst();
  return claimed.numUpdatedRows > 0;
}

export const add = (db: Db, delivery: Insertable<Tables["deliveries"]>) =>
  db.insertInto("deliveries").values(delivery).returningAll().executeTakeFirstOrThrow();
export const update = (db: Db, id: number, change: Updateable<Tables["deliveries"]>) =>
  db.updateTable("deliveries").set(change).where("id", "=", id).execute();

export const due = (db: Db, now: string, limit: number) =>
  db
    .selectFrom("deliveries")
    .innerJoin("channels", "channels.id", "channelId")
    .selectAll("deliveries")
    .where("nextAttemptAt", "<=", now)
    .where("heldUntil", "<=", now)
    .orderBy("nextAttemptAt")
    .limit(limit)
    .execute();

/** True for the one replica that gets this attempt. If it dies, the delivery is due again when the lease ends. */
export async function claim(db: Db, delivery: DeliveryRow, leaseEnd: string): Promise<boolean> {
  const claimed = await db
    .updateTable("deliveries")
    .set({ attempts: delivery.attempts + 1, nextAttemptAt: leaseEnd })
    .where((eb) => eb.and({ id: delivery.id, attempts: delivery.attempts, state: "pending" }))
    // More may have been gathered into it since it was read.
    .where("message", "=", delivery.message)
    .executeTakeFirst();
  return claimed.numUpdatedRows > 0;
}

/** What a channel has lately been sent of a stream's runs, or is about to be. Oldest first. */
export const aboutStream = (db: Db, channelId: number, streamId: number, since: string) =>
  db
    .selectFrom("deliveries")
    .selectAll()
    .where((eb) => eb.and({ channelId, streamId }))
    .where("createdAt", ">", since)
    .orderBy("id")
    .execute();

/** False if it is on its way already. */
export async function amend(db: Db, id: number, message: string, nextAttemptAt: string): Promise<boolean> {
  const amended = await db
    .updateTable("deliveries")
    .set({ message, nextAttemptAt })
    .where((eb) => eb.and({ id, attempts: 0 }))
    .executeTakeFirst();
  return amended.numUpdatedRows > 0;
}

export function log(db: Db, projectId: number, only: { beforeId?: number; limit: number }) {
  const query = db
    .selectFrom("deliveries")
    .innerJoin("channels", "channels.id", "channelId")
    .selectAll("deliveries")
    .select(["channels.name as channel", "heldUntil"])
    .where("deliveries.projectId", "=", projectId);
  return (only.beforeId === undefined ? query : query.where("deliveries.id", "<", only.beforeId))
    .orderBy("deliveries.id", "desc")
    .limit(only.limit)
    .execute();
}

export const removeSettledBefore = (db: Db, time: string) =>
  db.deleteFrom("deliveries").where("state", "!=", "pending").where("createdAt", "<", time).execute();

export const messages = (db: Db, projectId: number) =>
  db.selectFrom("deliveries").select(["id", "message"]).where("projectId", "=", projectId).execute();
