import type { Selectable, Updateable } from "kysely";
import type { Db, Tables } from "./schema.ts";

export type EnvironmentRow = Selectable<Tables["environments"]>;
export type StreamRow = Selectable<Tables["streams"]>;

/** The caller holds the project's lock. */
export async function ensureEnvironment(
  db: Db,
  projectId: number,
  name: string,
  engineVersion: number,
): Promise<EnvironmentRow> {
  const known = await db
    .selectFrom("environments")
    .selectAll()
    .where((eb) => eb.and({ projectId, name }))
    .executeTakeFirst();
  return (
    known ??
    db.insertInto("environments").values({ projectId, name, engineVersion }).returningAll().executeTakeFirstOrThrow()
  );
}

export async function ensure(db: Db, environment: EnvironmentRow, playbook: string): Promise<StreamRow> {
  const key = { projectId: environment.projectId, environmentId: environment.id, playbook };
  const known = await db
    .selectFrom("streams")
    .selectAll()
    .where((eb) => eb.and(key))
    .executeTakeFirst();
  return known ?? db.insertInto("streams").values(key).returningAll().executeTakeFirstOrThrow();
}

export const environment = (db: Db, id: number) =>
  db.selectFrom("environments").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
export const environmentsOf = (db: Db, projectId: number) =>
  db.selectFrom("environments").selectAll().where("projectId", "=", projectId).orderBy("name").execute();
export const environmentsJudgedBefore = (db: Db, engineVersion: number) =>
  db.selectFrom("environments").selectAll().where("engineVersion", "<", engineVersion).execute();
/** Those that a crash left with runs to judge, or with news to announce. */
export const unfinishedEnvironments = (db: Db) =>
  db
    .selectFrom("environments")
    .select(["id", "projectId"])
    .where((eb) =>
      eb.or([
        eb("behindFrom", "is not", null),
        eb("id", "in", eb.selectFrom("news").select("environmentId").where("runId", "is not", null)),
      ]),
    )
    .execute();
export const updateEnvironment = (db: Db, id: number, change: Updateable<Tables["environments"]>) =>
  db.updateTable("environments").set(change).where("id", "=", id).execute();

export const inEnvironment = (db: Db, environmentId: number) =>
  db.selectFrom("streams").selectAll().where("environmentId", "=", environmentId).execute();
export const update = (db: Db, id: number, change: Updateable<Tables["streams"]>) =>
  db.updateTable("streams").set(change).where("id", "=", id).execute();
export const remove = (db: Db, id: number) => db.deleteFrom("streams").where("id", "=", id).execute();

/** Streams with their last run that was no preview: of one project, or of all. */
export function withLastRun(db: Db, projectId?: number) {
  const query = db
    .selectFrom("streams")
    .innerJoin("environments", "environments.id", "streams.environmentId")
    .innerJoin("projects", "projects.id", "streams.projectId")
    .innerJoin("runs", "runs.id", "streams.lastRunId")
    .selectAll("streams")
    .select(["environments.name as environment", "projects.name as project", "runs.startedAt as lastRunAt"])
    .orderBy("runs.sortKey", "desc");
  return (projectId === undefined ? query : query.where("streams.projectId", "=", projectId)).execute();
}

/** True for the one caller that gets to announce this silence. */
export async function claimSilence(db: Db, stream: StreamRow): Promise<boolean> {
  const claimed = await db
    .updateTable("streams")
    .set({ silenceTold: 1 })
    .where((eb) => eb.and({ id: stream.id, lastRunId: stream.lastRunId, silenceTold: 0 }))
    .executeTakeFirst();
  return claimed.numUpdatedRows > 0;
}
