// Which hosts the runs of a period looked at.
import { sql } from "kysely";
import type { Db } from "./schema.ts";

export interface Period {
  readonly from: string;
  readonly to: string;
  readonly environment?: string;
}

function runsIn(db: Db, projectId: number, { from, to, environment }: Period) {
  const query = db
    .selectFrom("runs")
    .innerJoin("environments", "environments.id", "runs.environmentId")
    .where("runs.projectId", "=", projectId)
    .where("sortKey", ">=", from)
    .where("sortKey", "<", `${to}~`)
    .where("preview", "=", 0);
  return environment ? query.where("environments.name", "=", environment) : query;
}

export const runs = (db: Db, projectId: number, period: Period) =>
  runsIn(db, projectId, period)
    .innerJoin("streams", "streams.id", "runs.streamId")
    .select(["summary", "facts", "playbook", "environments.name as environment"])
    .orderBy("sortKey")
    .execute();

const dayOfRun = sql<string>`substr(runs.started_at, 1, 10)`;

/** A row for each day, in UTC, on which a run tried a host. Oldest first. */
export const hostDays = (db: Db, projectId: number, period: Period) =>
  runsIn(db, projectId, period)
    .innerJoin("runHosts", "runId", "runs.id")
    .select(({ fn }) => ["hostId", dayOfRun.as("day"), fn.max("reached").as("reached")])
    .groupBy(["hostId", dayOfRun])
    .orderBy(dayOfRun)
    .execute();

/** The hosts that some run had tried by the period's end. */
export function hostsKnown(db: Db, projectId: number, { to, environment }: Period) {
  const query = db
    .selectFrom("hosts")
    .innerJoin("environments", "environments.id", "hosts.environmentId")
    .select(["hosts.id", "hosts.name", "retired", "retiredAt", "environments.name as environment"])
    .where("hosts.projectId", "=", projectId)
    .where("lastTriedAt", "!=", "")
    .where(({ exists, selectFrom }) =>
      exists(selectFrom("runHosts").select("hostId").whereRef("hostId", "=", "hosts.id").where("startedAt", "<=", to)),
    )
    .orderBy("environments.name")
    .orderBy("sortName");
  return (environment ? query.where("environments.name", "=", environment) : query).execute();
}
