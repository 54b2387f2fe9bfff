import { type Condition, type FindingKind, type FindingState, urgencies } from "@driftsift/verdict";
import { type Insertable, sql, type Updateable } from "kysely";
import { inGroup } from "./hosts.ts";
import { batches, countAll, everything, inBatches, type Window } from "./queries.ts";
import { type Db, flag, type Tables } from "./schema.ts";

const joined = (db: Db) =>
  db
    .selectFrom("findings")
    .innerJoin("streams", "streams.id", "findings.streamId")
    .innerJoin("environments", "environments.id", "streams.environmentId");

const described = (query: ReturnType<typeof joined>) =>
  query
    .innerJoin("tasks", "tasks.id", "findings.taskId")
    .leftJoin("users", "users.id", "findings.assigneeId")
    .selectAll("findings")
    .select(({ fn }) => fn.coalesce("title", "tasks.name").as("task"))
    .select(["tasks.module", "tasks.source", "tasks.commitId", "users.name as assignee"])
    .select(["streams.playbook", "streams.environmentId", "environments.name as environment"]);

export const byId = (db: Db, id: number) =>
  described(joined(db)).where("findings.id", "=", id).executeTakeFirstOrThrow();
export type FindingRow = Awaited<ReturnType<typeof byId>>;

export const byPublicId = (db: Db, publicId: string) =>
  described(joined(db)).where("publicId", "=", publicId).executeTakeFirst();
export const byPublicIds = (db: Db, publicIds: readonly string[]) =>
  inBatches(publicIds, (batch) => described(joined(db)).where("publicId", "in", batch).execute());
export const ofTasks = (db: Db, taskIds: readonly number[]) =>
  inBatches(taskIds, (batch) =>
    db.selectFrom("findings").selectAll().where("taskId", "in", batch).orderBy("id").execute(),
  );
export const assignedTo = (db: Db, projectId: number, userId: number) =>
  described(joined(db)).where("findings.projectId", "=", projectId).where("assigneeId", "=", userId).execute();
export const assignees = (db: Db) =>
  db
    .selectFrom("findings")
    .innerJoin("users", "users.id", "findings.assigneeId")
    .select(["projectId", "users.id as userId"])
    .distinct()
    .orderBy("projectId")
    .execute();
export const withMuteEndedBy = (db: Db, now: string) =>
  db.selectFrom("findings").select(["id", "projectId"]).where("muteUntil", "<=", now).execute();

/** Without their bodies. */
export const inStream = (db: Db, streamId: number) =>
  db
    .selectFrom("findings")
    .select(["id", "taskId", "kind", "subject", "digest"])
    .where("streamId", "=", streamId)
    .execute();

export interface FindingQuery {
  readonly states?: readonly FindingState[];
  readonly kinds?: readonly FindingKind[];
  readonly assigneeId?: number | null;
  readonly environment?: string;
  readonly playbook?: string;
  readonly host?: string;
  readonly group?: string;
  /** That of its most pressing host. */
  readonly condition?: Condition;
  readonly sensitive?: boolean;
  /** Leaves out those that were closed before this time, and stayed so. */
  readonly activeSince?: string;
}

function matching(db: Db, projectId: number, filter: FindingQuery) {
  let query = joined(db).where("findings.projectId", "=", projectId);
  if (filter.states) query = query.where("state", "in", filter.states);
  if (filter.kinds) query = query.where("kind", "in", filter.kinds);
  if (filter.assigneeId !== undefined)
    query = query.where("assigneeId", filter.assigneeId === null ? "is" : "=", filter.assigneeId);
  if (filter.environment) query = query.where("environments.name", "=", filter.environment);
  if (filter.playbook) query = query.where("playbook", "=", filter.playbook);
  if (filter.condition)
    query = query.where("urgency", filter.condition === "present" ? ">=" : "=", urgencies[filter.condition]);
  if (filter.sensitive !== undefined) query = query.where("sensitive", "=", flag(filter.sensitive));
  const { activeSince, host, group } = filter;
  if (activeSince) query = query.where((eb) => eb.or([eb("closedAt", "is", null), eb("closedAt", ">=", activeSince)]));
  const onHosts = db
    .selectFrom("hosts")
    .innerJoin("findingHosts", "hostId", "hosts.id")
    .select("findingId")
    .where("projectId", "=", projectId);
  if (host) query = query.where("findings.id", "in", onHosts.where("name", "=", host));
  if (group) query = query.where("findings.id", "in", onHosts.where(inGroup(group)));
  return query;
}

const mostPressingFirst = sql`
  case when state = 'closed' then 2 when kind = 'drift' and urgency = ${sql.lit(urgencies.audible)} then 0 else 1 end,
  case when state = 'closed' then 0 else sensitive end desc,
  case when state = 'closed' or kind = 'drift' then 0 when kind = 'undecided' then 1 when kind = 'silenced' then 2 else 3 end,
  case when state = 'closed' then 0 else urgency end desc,
  last_seen_at desc, host_count desc, findings.id`;

export const list = (db: Db, projectId: number, filter: FindingQuery, { limit, offset }: Window = everything) =>
  described(matching(db, projectId, filter))
    .orderBy(mostPressingFirst)
    .limit(limit)
    .offset(offset)
    .execute();

export const count = (db: Db, projectId: number, filter: FindingQuery) =>
  matching(db, projectId, filter)
    .select(["state", "kind", countAll.as("count")])
    .groupBy(["state", "kind"])
    .execute();

export const insert = async (db: Db, finding: Insertable<Tables["findings"]>) =>
  (await db.insertInto("findings").values(finding).returning("id").executeTakeFirstOrThrow()).id;
export const update = (db: Db, id: number, change: Updateable<Tables["findings"]>) =>
  db.updateTable("findings").set(change).where("id", "=", id).execute();
export const remove = (db: Db, id: number) => db.deleteFrom("findings").where("id", "=", id).execute();

export async function replaceHosts(db: Db, findingId: number, hostIds: readonly number[]): Promise<void> {
  await db.deleteFrom("findingHosts").where("findingId", "=", findingId).execute();
  for (const batch of batches(hostIds)) {
    await db
      .insertInto("findingHosts")
      .values(batch.map((hostId) => ({ findingId, hostId })))
      .execute();
  }
}
