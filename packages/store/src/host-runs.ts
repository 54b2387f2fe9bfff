// What each run found on each host, and the totals that the hosts table keeps of that.
import { type Insertable, type RawBuilder, sql } from "kysely";
import { batches } from "./queries.ts";
import type { RunRow } from "./runs.ts";
import type { Db, Tables } from "./schema.ts";

export type HostInRun = Omit<Insertable<Tables["runHosts"]>, "runId" | "startedAt">;

export const hostIdsOf = async (db: Db, runId: number) =>
  (await db.selectFrom("runHosts").select("hostId").where("runId", "=", runId).execute()).map((row) => row.hostId);

/** Works the totals out from all of the hosts' stored runs. */
export async function recount(db: Db, hostIds: readonly number[]): Promise<void> {
  const over = <T>(aggregate: RawBuilder<T>) => sql<T>`(
    select ${aggregate} from run_hosts join runs on runs.id = run_id where host_id = hosts.id and preview = 0)`;
  const lastWhen = (condition: RawBuilder<unknown>) =>
    over(sql<string>`coalesce(max(case when ${condition} then run_hosts.started_at end), '')`);
  for (const batch of batches(hostIds)) {
    await db
      .updateTable("hosts")
      .set({
        lastTriedAt: lastWhen(sql`1 = 1`),
        lastSeenAt: lastWhen(sql`reached = 1`),
        lastCleanAt: lastWhen(sql`clean = 1`),
        lastDriftAt: lastWhen(sql`drift > 0`),
        driftCount: over(sql<number>`coalesce(sum(new_drift), 0)`),
      })
      .where("id", "in", batch)
      .execute();
  }
}

/** Adds one run to the totals, at a cost that does not grow with the history. */
async function addToTotals(db: Db, run: RunRow): Promise<void> {
  const later = (column: string, condition: RawBuilder<unknown>) =>
    sql<string>`case when ${condition} and ${sql.ref(column)} < started_at then started_at else ${sql.ref(column)} end`;
  await db
    .updateTable("hosts")
    .from("runHosts")
    .set({
      lastTriedAt: later("lastTriedAt", sql`1 = 1`),
      lastSeenAt: later("lastSeenAt", sql`reached = 1`),
      lastCleanAt: later("lastCleanAt", sql`clean = 1`),
      lastDriftAt: later("lastDriftAt", sql`drift > 0`),
      driftCount: sql`drift_count + new_drift`,
      retired: sql`case when reached = 1 and last_tried_at < started_at then 0 else retired end`,
    })
    .whereRef("hostId", "=", "hosts.id")
    .where("runId", "=", run.id)
    .execute();
}

export async function replace(db: Db, run: RunRow, wasPreview: boolean, hosts: readonly HostInRun[]): Promise<void> {
  const signature = ({ hostId, reached, clean, drift, newDrift }: Omit<HostInRun, "tally">) =>
    `${hostId} ${reached} ${clean} ${drift} ${newDrift}`;
  const earlier = await db
    .deleteFrom("runHosts")
    .where("runId", "=", run.id)
    .returning(["hostId", "reached", "clean", "drift", "newDrift"])
    .execute();
  for (const batch of batches(hosts)) {
    await db
      .insertInto("runHosts")
      .values(batch.map((host) => ({ ...host, runId: run.id, startedAt: run.startedAt })))
      .execute();
  }
  if (!earlier.length) return run.preview ? undefined : addToTotals(db, run);
  const unmoved = new Set(wasPreview === Boolean(run.preview) ? earlier.map(signature) : []);
  await recount(
    db,
    hosts.filter((host) => !unmoved.has(signature(host))).map((host) => host.hostId),
  );
}

export function timeline(
  db: Db,
  hostId: number,
  only: { limit: number; hasDrift?: boolean; before?: [startedAt: string, runId: number] },
) {
  let query = db.selectFrom("runHosts").selectAll().where("hostId", "=", hostId);
  if (only.hasDrift !== undefined) query = query.where("drift", only.hasDrift ? ">" : "=", 0);
  if (only.before) query = query.where(sql<boolean>`(started_at, run_id) < (${only.before[0]}, ${only.before[1]})`);
  return query.orderBy("startedAt", "desc").orderBy("runId", "desc").limit(only.limit).execute();
}
