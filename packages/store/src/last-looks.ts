// For each host and playbook, the last run that tried it and was no preview. Its row in `run_hosts` says what it found.
import { sql } from "kysely";
import { inGroup } from "./hosts.ts";
import { batches, contains, countAll, countWhere, type Window } from "./queries.ts";
import type { RunRow } from "./runs.ts";
import type { Db } from "./schema.ts";

export async function moveTo(db: Db, { id, streamId, sortKey }: RunRow, hostIds: readonly number[]): Promise<void> {
  for (const batch of batches(hostIds)) {
    await db
      .insertInto("lastLooks")
      .values(batch.map((hostId) => ({ hostId, streamId, runId: id, sortKey })))
      .onConflict((conflict) =>
        conflict
          .columns(["hostId", "streamId"])
          .doUpdateSet({ runId: id, sortKey })
          .where("lastLooks.sortKey", "<", sortKey),
      )
      .execute();
  }
}

/** For a run that is about to be deleted, or has become a preview: the one before it takes over. */
export async function moveOff(db: Db, run: RunRow): Promise<void> {
  const newest = sql`from run_hosts join runs on runs.id = run_hosts.run_id
    where run_hosts.host_id = last_looks.host_id and runs.stream_id = ${run.streamId}
    and preview = 0 and runs.id != ${run.id} order by runs.sort_key desc limit 1`;
  await db
    .deleteFrom("lastLooks")
    .where("runId", "=", run.id)
    .where(sql<boolean>`not exists (select 1 ${newest})`)
    .execute();
  await db
    .updateTable("lastLooks")
    .set({ runId: sql`(select runs.id ${newest})`, sortKey: sql`(select runs.sort_key ${newest})` })
    .where("runId", "=", run.id)
    .execute();
}

export interface LookQuery {
  readonly state?: string;
  readonly overdue?: boolean;
  readonly environment?: string;
  readonly playbook?: string;
  readonly host?: string;
  readonly q?: string;
  readonly group?: string;
  readonly silentBefore: string;
  /** Empty where a change may wait for ever. */
  readonly overdueBefore: string;
}

const wasRebuilt = sql`exists (select 1 from host_rebuilds
  where host_rebuilds.environment_id = hosts.environment_id and host = hosts.name and anchor >= last_looks.sort_key)`;

function looks(db: Db, projectId: number, filter: LookQuery) {
  const unknown = sql<string | null>`case
    when coalesce(git_state, '') = '' then 'no-run'
    when ${wasRebuilt} then 'rebuilt'
    when git_unseen != '' then git_unseen
    when runs.uncommitted = 1 then 'uncommitted'
    when runs.started_at < ${filter.silentBefore} then 'silent'
    when runs.commit_id != newest.commit_id then 'commit-moved' end`;
  let query = db
    .selectFrom("hosts")
    .innerJoin("environments", "environments.id", "hosts.environmentId")
    .leftJoin("lastLooks", "lastLooks.hostId", "hosts.id")
    .leftJoin("streams", "streams.id", "lastLooks.streamId")
    .leftJoin("runs", "runs.id", "lastLooks.runId")
    .leftJoin("runs as newest", "newest.id", "streams.lastRunId")
    .leftJoin("runHosts", (join) =>
      join.onRef("runHosts.runId", "=", "lastLooks.runId").onRef("runHosts.hostId", "=", "hosts.id"),
    )
    .select(["hosts.id as hostId", "hosts.name as host", "sortName", "environments.name as environment"])
    .select(["streams.playbook", "lastLooks.streamId", "runs.publicId as run", "runs.startedAt", "runs.mode"])
    .select(["runs.commitId", "runHosts.tally", "runHosts.gitState", "runHosts.waitingSince", "lastLooks.overdueTold"])
    .select(unknown.as("unknown"))
    .where("hosts.projectId", "=", projectId)
    .where("hosts.retired", "=", 0)
    .where("lastTriedAt", "!=", "")
    .where(sql<boolean>`coalesce(streams.retired, 0) = 0`);
  if (filter.environment) query = query.where("environments.name", "=", filter.environment);
  if (filter.playbook) query = query.where("streams.playbook", "=", filter.playbook);
  if (filter.host) query = query.where("hosts.name", "=", filter.host);
  if (filter.q) query = query.where(contains("hosts.name", filter.q));
  if (filter.group) query = query.where(inGroup(filter.group));

  // A difference stays known when a later run misses the host. Only a host that was seen can be in order.
  const state = sql<string>`case
    when "unknown" in ('no-run', 'rebuilt') or ("unknown" is not null and git_state = 'matches') then 'unknown'
    else git_state end`;
  const overdue = sql<number>`case
    when waiting_since != '' and waiting_since < ${filter.overdueBefore} and coalesce("unknown", '') != 'rebuilt' then 1
    else 0 end`;
  return db.selectFrom(
    db
      .selectFrom(query.as("found"))
      .selectAll()
      .select([state.as("state"), overdue.as("overdue")])
      .as("looks"),
  );
}

const seriousness = sql`case state
  when 'drift' then 0 when 'override' then 1 when 'undecided' then 2 when 'waiting' then 3 when 'unknown' then 4 else 5 end`;

export function list(db: Db, projectId: number, filter: LookQuery, { limit, offset }: Window) {
  let query = looks(db, projectId, filter).selectAll();
  if (filter.state) query = query.where("state", "=", filter.state);
  if (filter.overdue !== undefined) query = query.where("overdue", "=", Number(filter.overdue));
  return query
    .orderBy(sql`${seriousness}, overdue desc, environment, sort_name, host_id, stream_id`)
    .limit(limit)
    .offset(offset)
    .execute();
}
export type LookRow = Awaited<ReturnType<typeof list>>[number];

export async function hostNames(db: Db, streamId: number): Promise<string[]> {
  const rows = await db
    .selectFrom("lastLooks")
    .innerJoin("hosts", "hosts.id", "lastLooks.hostId")
    .select("hosts.name")
    .where("streamId", "=", streamId)
    .where("hosts.retired", "=", 0)
    .orderBy("sortName")
    .execute();
  return rows.map(({ name }) => name);
}

export const count = (db: Db, projectId: number, filter: LookQuery) =>
  looks(db, projectId, filter)
    .select(["state", countAll.as("count"), countWhere(sql`overdue = 1`).as("overdue")])
    .groupBy("state")
    .execute();

/** Overdue changes that nobody was told of, as seen by a run from after `seenAfter`. */
export const untold = (db: Db, projectId: number, filter: LookQuery, seenAfter: string) =>
  looks(db, projectId, filter)
    .selectAll()
    .where("overdue", "=", 1)
    .whereRef("overdueTold", "!=", "waitingSince")
    .where("startedAt", ">=", seenAfter)
    .orderBy(sql`waiting_since, sort_name`)
    .execute();

export async function markTold(db: Db, told: readonly LookRow[]): Promise<void> {
  for (const { hostId, streamId, waitingSince } of told) {
    await db
      .updateTable("lastLooks")
      .set({ overdueTold: waitingSince ?? "" })
      .where((eb) => eb.and({ hostId, streamId: streamId ?? 0 }))
      .execute();
  }
}
