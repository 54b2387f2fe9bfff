import type { Environment } from "@driftsift/contract";
import { type Db, type EnvironmentRow, memory, streams } from "@driftsift/store";
import { branchesIn, branchesKey, learntBranches } from "@driftsift/verdict";
import { untilCaughtUp } from "../jobs/until-caught-up.ts";
import { liveMemory } from "../judging/catch-up.ts";
import { found } from "../problem.ts";
import type { Services } from "../services.ts";
import type { Router } from "./router.ts";

async function viewOf(db: Db, row: EnvironmentRow): Promise<Environment> {
  if (row.branches) return { name: row.name, branches: JSON.parse(row.branches), learnt: false };
  const learnt = branchesIn(await memory.load(db, liveMemory(row), [branchesKey]));
  return { name: row.name, branches: learntBranches(learnt), learnt: true };
}

export function environmentRoutes(route: Router, { store: { db }, workers }: Services): void {
  route("GET /projects/:project/environments", async ({ project }) => {
    const rows = await streams.environmentsOf(db, project.id);
    return { items: await Promise.all(rows.map((row) => viewOf(db, row))), next: null };
  });

  route("PATCH /projects/:project/environments/:name", async ({ project, params, body, actor, origin }) => {
    const named = (await streams.environmentsOf(db, project.id)).find(({ name }) => name === params.name);
    const place = { id: found(named, "environment").id, projectId: project.id };
    await workers.run("setBranches", { ...place, ...body, actor: actor.name });
    await untilCaughtUp(workers, place, origin);
    return viewOf(db, await streams.environment(db, place.id));
  });
}
