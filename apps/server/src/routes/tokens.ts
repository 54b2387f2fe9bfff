import { type TokenRow, tokens } from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import { ensureProject } from "../accounts/projects.ts";
import { found, Problem, rowId } from "../problem.ts";
import { hashOf, newSecret } from "../secrets.ts";
import type { Services } from "../services.ts";
import { now } from "../time.ts";
import { offsetPage } from "./paging.ts";
import type { Router } from "./router.ts";

const tokenView = ({ id, name, scope, createdAt, expiresAt, lastUsedAt }: TokenRow) => ({
  id: String(id),
  name,
  scope,
  createdAt,
  expiresAt,
  lastUsedAt,
});

export function tokenRoutes(route: Router, { store }: Services): void {
  route("GET /projects/:project/tokens", ({ project, query }) =>
    offsetPage(query, (window) => tokens.list(store.db, project.id, window), tokenView),
  );

  route("POST /projects/:project/tokens", ({ params, body, actor }) =>
    store.write(async (db) => {
      if (body.expiresAt && body.expiresAt <= now())
        throw new Problem(400, "`expiresAt` is in the past. Give a later time, or none.");
      const project = await ensureProject(db, params.project, actor.name);
      // The prefix lets secret scanners, and our own redaction, recognise it.
      const token = `dsft_${newSecret()}`;
      const row = await tokens.create(db, { ...body, projectId: project.id, hash: hashOf(token), createdAt: now() });
      await audited(db, actor.name, project.id, "token.made", `${row.name} (${row.scope})`);
      return { ...tokenView(row), token };
    }),
  );

  route("DELETE /projects/:project/tokens/:id", ({ project, params, actor }) =>
    store.write(async (db) => {
      const row = found(await tokens.remove(db, project.id, rowId(params.id, "token")), "token");
      await audited(db, actor.name, project.id, "token.revoked", `${row.name} (${row.scope})`);
      return { ok: true } as const;
    }),
  );
}
