import type { FindingKind, FindingState } from "@driftsift/verdict";
import type { Insertable, Updateable } from "kysely";
import { batches, countAll, inBatches, type Window } from "./queries.ts";
import type { Db, Tables } from "./schema.ts";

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
    .select(["tasks.name as task", "tasks.source", "tasks.commitId", "users.name as assignee"])
    .select(["streams.playbook", "streams.environmentId", "environments.name as environment"]);

export const byId = (db: Db, id: number) =>
  described(joined(db)).where("findings.id", "=", id).executeTakeFirstOrThrow();
export type FindingRow = Awaited<ReturnType<typeof byId>>;

export const byPublicId = (db: Db, publicId: string) =>
  described(joined(db)).where("publicId", "=", publicId).executeTakeFirst();
export const ofTasks = (db: Db, taskIds: readonly number[]) =>
  inBatches(taskIds, (batch) =>
    db.selectFrom("findings").selectAll().where("taskId", "in", batch).orderBy("id").execute(),
  );
export const withMuteEndedBy = (db: Db, now: string) =>
  db.selectFrom("findings").select(["id", "projectId"]).where("muteUntil", "<=", now).execute();

/** Without their bodies. */
export const inStream = (db: Db, streamId: number) =>
  db.selectFrom("findings").select(["id", "taskId", "kind", "digest"]).where("streamId", "=", streamId).execute();

export interface FindingQuery {
  readonly states?: readonly FindingState[];
  readonly kinds?: readonly FindingKind[];
  readonly assigneeId?: number | null;
  readonly environment?: string;
  readonly playbook?: string;
  readonly host?: string;
  readonly urgentFirst?: boolean;
  readonly during?: { readonly column: "openedAt" | "closedAt"; readonly from: string; readonly to: string };
}

function matching(db: Db, projectId: number, filter: FindingQuery) {
  let query = joined(db).where("findings.projectId", "=", projectId);
  if (filter.states) query = query.where("state", "in", filter.states);
  if (filter.kinds) query = query.where("kind", "in", filter.kinds);
  if (filter.assigneeId !== undefined)
    query = query.where("assigneeId", filter.assigneeId === null ? "is" : "=", filter.assigneeId);
  if (filter.environment) query = query.where("environments.name", "=", filter.environment);
  if (filter.playbook) query = query.where("playbook", "=", filter.playbook);
  if (filter.during)
    query = query
      .where(filter.during.column, ">=", filter.during.from)
      .where(filter.during.column, "<=", filter.during.to);
  if (filter.host) {
    const onHost = db
      .selectFrom("hosts")
      .innerJoin("findingHosts", "hostId", "hosts.id")
      .select("findingId")
      .where((eb) => eb.and({ projectId, name: filter.host }));
    query = query.where("findings.id", "in", onHost);
  }
  return query;
}

/** Last seen and widest first, so that drift which is still there does not sink. */
export function list(
  db: Db,
  projectId: number,
  filter: FindingQuery,
  { limit, offset }: Window,
): Promise<FindingRow[]> {
  const query = described(matching(db, projectId, filter));
  return (filter.urgentFirst ? query.orderBy("urgency", "desc") : query)
    .orderBy("lastSeenAt", "desc")
    .orderBy("hostCount", "desc")
    .orderBy("findings.id")
    .limit(limit)
    .offset(offset)
    .execute();
}

export const count = (db: Db, projectId: number, filter: FindingQuery) =>
  matching(db, projectId, filter)
    .select(["state", "kind", countAll.as("count")])
    .groupBy(["state", "kind"])
    .execute();

export const lifetimes = (db: Db, projectId: number, filter: FindingQuery) =>
  matching(db, projectId, filter).select(["openedAt", "closedAt"]).execute();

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
