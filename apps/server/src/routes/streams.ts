import { flag, projects, streams } from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import { found, rowId } from "../problem.ts";
import type { Services } from "../services.ts";
import type { Router } from "./router.ts";

export function streamRoutes(route: Router, { store }: Services): void {
  route("PATCH /projects/:project/streams/:id", ({ project, params, body: { retired }, actor }) =>
    store.write(async (db) => {
      await projects.lock(db, project.id);
      const id = rowId(params.id, "stream");
      const all = await streams.withLastRun(db, project.id);
      const { playbook, environment } = found(
        all.find((stream) => stream.id === id),
        "stream",
      );
      await streams.update(db, id, { retired: flag(retired) });
      const action = retired ? "playbook.retired" : "playbook.reinstated";
      await audited(db, actor.name, project.id, action, `${playbook} (${environment})`);
      return { id: String(id), playbook, environment, retired };
    }),
  );
}
