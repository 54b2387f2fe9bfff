import { flag, users } from "@driftsift/store";
import { auditAccountChange, audited } from "../accounts/audit.ts";
import { settleEverywhere } from "../accounts/departure.ts";
import { found, Problem, rowId } from "../problem.ts";
import type { Services } from "../services.ts";
import { userView } from "../views/user.ts";
import { offsetPage } from "./paging.ts";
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
      const changed = await users.update(db, user.id, { disabled: flag(disabled), admin: flag(admin) });
      await auditAccountChange(db, actor.name, user, changed);
      await settleEverywhere(db, { user, actor, revokeTokens: body.revokeTokens });
      return userView(changed);
    }),
  );

  route("DELETE /sessions", ({ actor }) =>
    store.write(async (db) => {
      await users.endSessions(db, {});
      await audited(db, actor.name, null, "sessions.ended");
      return { ok: true } as const;
    }),
  );
}
