import { audit, flag, users } from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import { found, Problem, rowId } from "../problem.ts";
import type { Services } from "../services.ts";
import { userView } from "../views/user.ts";
import { numberPlace, offsetPage, pageOf, placeOf } from "./paging.ts";
import type { Router } from "./router.ts";

export function userRoutes(route: Router, { store }: Services): void {
  route("GET /users", ({ query }) => offsetPage(query, (window) => users.list(store.db, window), userView));

  route("PATCH /users/:id", ({ params, body, principal, actor }) =>
    store.write(async (db) => {
      const user = found(await users.byId(db, rowId(params.id, "user")), "user");
      const { disabled = Boolean(user.disabled), admin = Boolean(user.admin) } = body;
      if (principal.kind === "user" && principal.user.id === user.id && (disabled || !admin)) {
        throw new Problem(409, "You cannot lock yourself out. Ask another administrator to do this.");
      }
      if (disabled) await users.endSessions(db, { userId: user.id });
      await audited(
        db,
        actor.name,
        null,
        "user.changed",
        `${user.email}: ${disabled ? "disabled" : "enabled"}${admin ? ", administrator" : ""}`,
      );
      return userView(await users.update(db, user.id, { disabled: flag(disabled), admin: flag(admin) }));
    }),
  );

  route("DELETE /sessions", ({ actor }) =>
    store.write(async (db) => {
      await users.endSessions(db, {});
      await audited(db, actor.name, null, "sessions.ended");
      return { ok: true } as const;
    }),
  );

  async function auditPage(query: { limit: number; cursor?: string }, projectId?: number) {
    const rows = await audit.list(store.db, {
      projectId,
      beforeId: placeOf(query, numberPlace),
      limit: query.limit + 1,
    });
    const { items, next } = pageOf(query, rows, (last) => last.id);
    return { items: items.map((entry) => ({ ...entry, id: String(entry.id) })), next };
  }
  route("GET /audit", ({ query }) => auditPage(query));
  route("GET /projects/:project/audit", ({ query, project }) => auditPage(query, project.id));
}
