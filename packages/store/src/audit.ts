import type { Insertable } from "kysely";
import type { Db, Tables } from "./schema.ts";

export const add = (db: Db, entry: Insertable<Tables["audit"]>) => db.insertInto("audit").values(entry).execute();

export function list(db: Db, only: { projectId?: number; beforeId?: number; limit: number }) {
  let query = db
    .selectFrom("audit")
    .leftJoin("projects", "projects.id", "projectId")
    .selectAll("audit")
    .select("projects.name as project");
  if (only.projectId !== undefined) query = query.where("projectId", "=", only.projectId);
  if (only.beforeId !== undefined) query = query.where("audit.id", "<", only.beforeId);
  return query.orderBy("audit.id", "desc").limit(only.limit).execute();
}
