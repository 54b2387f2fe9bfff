import type { CauseId, NoiseReport } from "@driftsift/verdict";
import { batches, countAll, type Window } from "./queries.ts";
import type { Db } from "./schema.ts";
import type { StreamRow } from "./streams.ts";

export async function replace(
  db: Db,
  stream: StreamRow,
  reports: readonly (readonly [taskId: number, NoiseReport])[],
): Promise<void> {
  await db.deleteFrom("noise").where("streamId", "=", stream.id).execute();
  for (const batch of batches(reports)) {
    const rows = batch.map(([taskId, report]) => ({
      taskId,
      projectId: stream.projectId,
      streamId: stream.id,
      status: report.status,
      cause: report.cause,
      score: report.cost.score,
      since: report.since.at,
      report: JSON.stringify(report),
    }));
    await db.insertInto("noise").values(rows).execute();
  }
}

export interface NoiseQuery {
  readonly status?: NoiseReport["status"];
  readonly cause?: CauseId;
  readonly playbook?: string;
  readonly environment?: string;
  readonly taskId?: number;
  readonly since?: { readonly from: string; readonly to: string };
}

function matching(db: Db, projectId: number, filter: NoiseQuery) {
  let query = db
    .selectFrom("noise")
    .innerJoin("tasks", "tasks.id", "noise.taskId")
    .innerJoin("streams", "streams.id", "noise.streamId")
    .innerJoin("environments", "environments.id", "streams.environmentId")
    .where("noise.projectId", "=", projectId);
  if (filter.status) query = query.where("status", "=", filter.status);
  if (filter.cause) query = query.where("cause", "=", filter.cause);
  if (filter.playbook) query = query.where("playbook", "=", filter.playbook);
  if (filter.environment) query = query.where("environments.name", "=", filter.environment);
  if (filter.taskId) query = query.where("taskId", "=", filter.taskId);
  if (filter.since) query = query.where("since", ">=", filter.since.from).where("since", "<=", filter.since.to);
  return query;
}

export async function list(db: Db, projectId: number, filter: NoiseQuery, { limit, offset }: Window) {
  const rows = await matching(db, projectId, filter)
    .selectAll("tasks")
    .select(["report", "playbook", "environments.name as environment"])
    .orderBy("score", "desc")
    .orderBy("taskId")
    .limit(limit)
    .offset(offset)
    .execute();
  return rows.map((row) => ({ ...row, report: JSON.parse(row.report) as NoiseReport }));
}

export const countByStatus = (db: Db, projectId: number, filter: NoiseQuery) =>
  matching(db, projectId, filter)
    .select(["status", countAll.as("count")])
    .groupBy("status")
    .execute();
