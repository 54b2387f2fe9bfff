import { type Db, type ProjectRow, projects } from "@driftsift/store";
import { found } from "../problem.ts";
import { now } from "../time.ts";
import { audited } from "./audit.ts";

/** Undefined when the name is taken. */
export async function createProject(db: Db, name: string, actor: string): Promise<ProjectRow | undefined> {
  const project = await projects.create(db, name, now());
  if (project) await audited(db, actor, project.id, "project.created");
  return project;
}

/** The last read is for a project that another replica created in between. */
export const ensureProject = async (db: Db, name: string, actor: string) =>
  (await projects.byName(db, name)) ??
  (await createProject(db, name, actor)) ??
  found(await projects.byName(db, name), "project");
