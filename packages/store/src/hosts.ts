import { sql } from "kysely";
import { batches, contains, countAll, countWhere, inBatches, type Window } from "./queries.ts";
import { type Db, flag } from "./schema.ts";

export async function idsByName(db: Db, environmentId: number, names: readonly string[]): Promise<Map<string, number>> {
  const rows = await inBatches(names, (batch) =>
    db
      .selectFrom("hosts")
      .select(["name", "id"])
      .where("environmentId", "=", environmentId)
      .where("name", "in", batch)
      .execute(),
  );
  return new Map(rows.map(({ name, id }) => [name, id]));
}

const sortNameOf = (name: string) => name.replace(/\d+/g, (digits) => digits.padStart(12, "0"));

/** The caller holds the project's lock. */
export async function ensure(db: Db, place: { projectId: number; environmentId: number }, names: readonly string[]) {
  const { projectId, environmentId } = place;
  const ids = await idsByName(db, environmentId, names);
  for (const batch of batches(names.filter((name) => !ids.has(name)))) {
    const rows = batch.map((name) => ({ projectId, environmentId, name, sortName: sortNameOf(name) }));
    for (const { name, id } of await db.insertInto("hosts").values(rows).returning(["name", "id"]).execute())
      ids.set(name, id);
  }
  return ids;
}

export async function namesById(db: Db, ids: readonly number[]): Promise<Map<number, string>> {
  const rows = await inBatches(ids, (batch) =>
    db.selectFrom("hosts").select(["id", "name"]).where("id", "in", batch).execute(),
  );
  return new Map(rows.map(({ id, name }) => [id, name]));
}

export async function setGroups(db: Db, ids: readonly number[], groups: readonly string[], seenAt: string) {
  for (const batch of batches(ids)) {
    await db
      .updateTable("hosts")
      .set({ inventoryGroups: JSON.stringify(groups), groupsSeenAt: seenAt })
      .where("id", "in", batch)
      .where("groupsSeenAt", "<", seenAt)
      .execute();
  }
}

export const inGroup = (group: string) => contains("hosts.inventoryGroups", JSON.stringify(group));

export async function groupNames(db: Db, projectId: number): Promise<string[]> {
  const rows = await db
    .selectFrom("hosts")
    .select("inventoryGroups")
    .distinct()
    .where((eb) => eb.and({ projectId, retired: 0 }))
    .execute();
  return [...new Set(rows.flatMap((row): string[] => JSON.parse(row.inventoryGroups)))].sort();
}

export interface HostQuery {
  readonly id?: number;
  readonly q?: string;
  readonly name?: string;
  readonly environment?: string;
  readonly group?: string;
  readonly show: "active" | "silent" | "unreachable" | "missing" | "retired" | "all";
  /** A host last seen before this is silent. */
  readonly silentBefore: string;
}

const unreachable = sql<boolean>`last_tried_at > last_seen_at`;
const silent = (before: string) => sql<boolean>`last_tried_at < ${before}`;

function matching(db: Db, projectId: number, filter: HostQuery) {
  let query = db
    .selectFrom("hosts")
    .innerJoin("environments", "environments.id", "hosts.environmentId")
    .where("hosts.projectId", "=", projectId)
    // A host that only previews have named is not part of the fleet.
    .where("lastTriedAt", "!=", "");
  if (filter.id !== undefined) query = query.where("hosts.id", "=", filter.id);
  if (filter.q) query = query.where(contains("hosts.name", filter.q));
  if (filter.name) query = query.where("hosts.name", "=", filter.name);
  if (filter.environment) query = query.where("environments.name", "=", filter.environment);
  if (filter.group) query = query.where(inGroup(filter.group));
  if (filter.show !== "all") query = query.where("retired", "=", flag(filter.show === "retired"));
  if (filter.show === "silent") query = query.where(silent(filter.silentBefore));
  if (filter.show === "unreachable") query = query.where(unreachable);
  if (filter.show === "missing") query = query.where((eb) => eb.or([unreachable, silent(filter.silentBefore)]));
  return query;
}

const orders = { drift: sql`drift_count desc`, name: sql`sort_name`, "last-seen": sql`last_seen_at` };

export function list(
  db: Db,
  projectId: number,
  filter: HostQuery,
  sort: keyof typeof orders,
  { limit, offset }: Window,
) {
  const order = sql`${orders[sort]}, sort_name, hosts.id`;
  const shown = matching(db, projectId, filter)
    .selectAll("hosts")
    .select("environments.name as environment")
    .orderBy(order)
    .limit(limit)
    .offset(offset);
  return db
    .selectFrom(shown.as("hosts"))
    .selectAll()
    .select(({ selectFrom }) => [
      selectFrom("hostRebuilds")
        .select(sql<string | null>`max(at)`.as("at"))
        .whereRef("hostRebuilds.environmentId", "=", "hosts.environmentId")
        .whereRef("host", "=", "hosts.name")
        .as("rebuiltAt"),
      selectFrom("findingHosts")
        .innerJoin("findings", "findings.id", "findingId")
        .select(countAll.as("count"))
        .whereRef("hostId", "=", "hosts.id")
        .where("kind", "=", "drift")
        .where("state", "in", ["open", "acknowledged"])
        .as("openDrift"),
    ])
    .orderBy(order)
    .execute();
}
export type HostRow = Awaited<ReturnType<typeof list>>[number];

export const count = (db: Db, projectId: number, filter: HostQuery) =>
  matching(db, projectId, filter)
    .select([
      countAll.as("total"),
      countWhere(silent(filter.silentBefore)).as("silent"),
      countWhere(unreachable).as("unreachable"),
    ])
    .executeTakeFirstOrThrow();

export const setRetired = (db: Db, id: number, retired: boolean, at: string) =>
  db
    .updateTable("hosts")
    .set({ retired: flag(retired), retiredAt: at })
    .where("id", "=", id)
    .execute();

const quiet = (before: string) => sql<boolean>`(last_tried_at != '' and last_tried_at < ${before})`;

/** Answers how many. */
export async function retireQuiet(db: Db, projectId: number, before: string, at: string): Promise<number> {
  const { numUpdatedRows } = await db
    .updateTable("hosts")
    .set({ retired: 1, retiredAt: at })
    .where((eb) => eb.and({ projectId, retired: 0 }))
    .where(quiet(before))
    .executeTakeFirst();
  return Number(numUpdatedRows);
}

/** Those with no run since `before` that are retired, or would be for having had none since `retiringBefore`. */
export const retiredBefore = (db: Db, projectId: number, before: string, retiringBefore: string) =>
  db
    .selectFrom("hosts")
    .select(["id", "environmentId", "name", "lastTriedAt"])
    .where("projectId", "=", projectId)
    .where("lastTriedAt", "<", before)
    .where((eb) => eb.or([eb("retired", "=", 1), quiet(retiringBefore)]))
    .execute();

export async function remove(db: Db, environmentId: number, doomed: readonly { id: number; name: string }[]) {
  for (const batch of batches(doomed)) {
    await db
      .deleteFrom("hosts")
      .where(
        "id",
        "in",
        batch.map(({ id }) => id),
      )
      .execute();
    await db
      .deleteFrom("hostRebuilds")
      .where("environmentId", "=", environmentId)
      .where(
        "host",
        "in",
        batch.map(({ name }) => name),
      )
      .execute();
  }
}

export const addRebuild = (db: Db, rebuild: { environmentId: number; host: string; anchor: string; at: string }) =>
  db.insertInto("hostRebuilds").values(rebuild).execute();

export const lastRebuild = (db: Db, environmentId: number, host: string) =>
  db
    .selectFrom("hostRebuilds")
    .selectAll()
    .where((eb) => eb.and({ environmentId, host }))
    .orderBy("id", "desc")
    .executeTakeFirst();
export const removeRebuild = (db: Db, id: number) => db.deleteFrom("hostRebuilds").where("id", "=", id).execute();

/** For each host, the anchor of its last rebuild before the run at the key. */
export const rebuildsBefore = (db: Db, environmentId: number, sortKey: string) =>
  db
    .selectFrom("hostRebuilds")
    .select(({ fn }) => ["host", fn.max<string>("anchor").as("anchor")])
    .where("environmentId", "=", environmentId)
    .where("anchor", "<", sortKey)
    .groupBy("host")
    .execute();

/** When the newest run is deleted, what was anchored to it holds from the run before. */
export const pullRebuildsBack = (db: Db, environmentId: number, anchor: string) =>
  db
    .updateTable("hostRebuilds")
    .set({ anchor })
    .where("environmentId", "=", environmentId)
    .where("anchor", ">", anchor)
    .execute();
