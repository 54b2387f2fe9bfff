import { type GitState, gitState } from "@driftsift/contract";
import { lastLooks } from "@driftsift/store";
import { zeros } from "../judging/tallies.ts";
import { overdueBefore, silentBefore } from "../project-settings.ts";
import type { Services } from "../services.ts";
import { now } from "../time.ts";
import { gitStatusViews } from "../views/git-status.ts";
import { offsetPage } from "./paging.ts";
import type { Router } from "./router.ts";

export function fleetRoutes(route: Router, { store: { db }, workers }: Services): void {
  route("GET /projects/:project/git-status", async ({ project, query }) => {
    const filter = { ...query, silentBefore: silentBefore(project), overdueBefore: overdueBefore(project, now()) };
    const { items, next } = await offsetPage(
      query,
      (window) => lastLooks.list(db, project.id, filter, window),
      (row) => row,
    );
    const totals = await lastLooks.count(db, project.id, filter);
    const counts = zeros(gitState.options);
    for (const { state, count } of totals) counts[state as GitState] = count;
    const overdue = totals.reduce((sum, each) => sum + each.overdue, 0);
    return { items: await gitStatusViews(db, items), next, counts, overdue };
  });

  route("GET /projects/:project/differences", ({ project, query }) =>
    workers.run("compareRequests", {
      projectId: project.id,
      left: { environment: query.left, host: query.left_host || null },
      right: { environment: query.right, host: query.right_host || null },
    }),
  );
}
