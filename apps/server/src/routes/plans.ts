import { plans, projects, unpack } from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import { planSummaryView, planView } from "../plans/stored-plan.ts";
import { found } from "../problem.ts";
import type { Services } from "../services.ts";
import { offsetPage } from "./paging.ts";
import type { Router } from "./router.ts";

export function planRoutes(route: Router, { store }: Services): void {
  route("GET /projects/:project/plans", ({ project, query, origin }) =>
    offsetPage(
      query,
      (window) => plans.list(store.db, project.id, window),
      ({ publicId, summary }) => planSummaryView(JSON.parse(summary), { id: publicId, project: project.name, origin }),
    ),
  );

  route("GET /projects/:project/plans/:id", async ({ project, params: { id }, origin }) => {
    const { summary, body } = found(await plans.byPublicId(store.db, project.id, id), "plan");
    return planView({ summary: JSON.parse(summary), body: unpack(body) }, { id, project: project.name, origin });
  });

  route("DELETE /projects/:project/plans/:id", async ({ project, params: { id }, actor }) => {
    await store.write(async (db) => {
      await projects.lock(db, project.id);
      await plans.remove(db, found(await plans.byPublicId(db, project.id, id), "plan").id);
      await audited(db, actor.name, project.id, "plan.deleted", id);
    });
    await store.dialect.erase();
    return { ok: true };
  });
}
