import type { Token } from "@driftsift/contract";
import { type Db, type TokenRow, tokens } from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import { madeBy } from "../accounts/principal.ts";
import { ensureProject } from "../accounts/projects.ts";
import { rightsOfUser } from "../accounts/rights.ts";
import { found, Problem, rowId } from "../problem.ts";
import { hashOf, newSecret } from "../secrets.ts";
import type { Services } from "../services.ts";
import { now } from "../time.ts";
import { offsetPage } from "./paging.ts";
import type { Call, Router } from "./router.ts";

async function tokenView(db: Db, row: TokenRow): Promise<Token> {
  const { id, name, scope, createdAt, expiresAt, lastUsedAt, makerId, projectId } = row;
  const makerLeft = makerId !== null && !(await rightsOfUser(db, makerId, projectId)).includes("manage");
  return { id: String(id), name, scope, createdAt, expiresAt, lastUsedAt, madeBy: row.madeBy, makerLeft };
}

export function tokenRoutes(route: Router, { store }: Services): void {
  const listing = (query: Call<"GET /users/:id/tokens">["query"], which: Parameters<typeof tokens.list>[1]) =>
    offsetPage(
      query,
      async (window) => {
        const rows = await tokens.list(store.db, which, window);
        return Promise.all(rows.map(async (row) => ({ ...(await tokenView(store.db, row)), project: row.project })));
      },
      (token) => token,
    );
  route("GET /projects/:project/tokens", ({ project, query }) =>
    listing(query, { projectId: project.id, ...(query.maker && { makerId: rowId(query.maker, "user") }) }),
  );
  route("GET /users/:id/tokens", ({ params, query }) => listing(query, { makerId: rowId(params.id, "user") }));

  route("POST /projects/:project/tokens", ({ params, body, principal, actor }) =>
    store.write(async (db) => {
      if (body.expiresAt && body.expiresAt <= now())
        throw new Problem(400, "`expiresAt` is in the past. Give a later time, or none.");
      const project = await ensureProject(db, params.project, actor.name);
      // The prefix lets secret scanners, and our own redaction, recognise it.
      const token = `dsft_${newSecret()}`;
      const row = await tokens.create(db, {
        ...body,
        ...madeBy(principal),
        projectId: project.id,
        hash: hashOf(token),
        createdAt: now(),
      });
      await audited(db, actor.name, project.id, "token.made", `${row.name} (${row.scope})`);
      return { ...(await tokenView(db, row)), token };
    }),
  );

  route("DELETE /projects/:project/tokens/:id", ({ project, params, actor }) =>
    store.write(async (db) => {
      const [removed] = await tokens.remove(db, { projectId: project.id, id: rowId(params.id, "token") });
      const row = found(removed, "token");
      await audited(db, actor.name, project.id, "token.revoked", `${row.name} (${row.scope})`);
      return { ok: true } as const;
    }),
  );
}
