import type { Role } from "@driftsift/contract";
import { type LinkRow, links, members, projects, users } from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import { settleIn } from "../accounts/departure.ts";
import { makeLink, termsOf } from "../accounts/one-time-links.ts";
import { madeBy } from "../accounts/principal.ts";
import { found, rowId } from "../problem.ts";
import type { Services } from "../services.ts";
import { now } from "../time.ts";
import { offsetPage } from "./paging.ts";
import type { Call, Router } from "./router.ts";

const invitationView = ({ id, email, role, expiresAt, madeBy }: LinkRow) => ({
  id: String(id),
  email,
  role: role ?? "viewer",
  expiresAt,
  madeBy,
});

export function memberRoutes(route: Router, { store }: Services): void {
  route("GET /projects/:project/members", ({ project, query }) =>
    offsetPage(
      query,
      (window) => members.list(store.db, project.id, window),
      ({ id, name, email, role, admin, disabled }) => ({
        id: String(id),
        name,
        email,
        role: admin ? "admin" : (role ?? "viewer"),
        installationAdmin: Boolean(admin),
        disabled: Boolean(disabled),
      }),
    ),
  );

  /** Null takes the role away. */
  const setRole = (
    { project, params, actor }: Omit<Call<"DELETE /projects/:project/members/:id">, "body" | "query">,
    { role, revokeTokens }: { role: Role | null; revokeTokens?: boolean },
  ) =>
    store.write(async (db) => {
      // Whoever assigns a finding holds it too, so none is assigned to somebody on their way out.
      await projects.lock(db, project.id);
      const key = { projectId: project.id, userId: rowId(params.id, "member") };
      found(await members.roleOf(db, key.projectId, key.userId), "member");
      const user = found(await users.byId(db, key.userId), "member");
      const { email } = user;
      await (role ? members.set(db, { ...key, role, fromSso: 0 }) : members.remove(db, key));
      await audited(
        db,
        actor.name,
        project.id,
        role ? "member.changed" : "member.removed",
        role ? `${email} is now ${role}` : email,
      );
      await settleIn(db, project.id, { user, actor, revokeTokens });
      return { ok: true } as const;
    });
  route("PATCH /projects/:project/members/:id", (call) => setRole(call, call.body));
  route("DELETE /projects/:project/members/:id", (call) => setRole(call, { role: null, ...call.query }));

  route("GET /projects/:project/invitations", ({ project, query }) =>
    offsetPage(query, (window) => links.invitations(store.db, project.id, now(), window), invitationView),
  );

  route("POST /projects/:project/invitations", ({ project, body, principal, actor, origin }) =>
    store.write(async (db) => {
      const terms = { projectId: project.id, ...body, ...madeBy(principal) };
      const { row, url } = await makeLink(db, origin, { purpose: "invitation", ...terms });
      await audited(db, actor.name, project.id, "invitation.made", termsOf(row));
      return { ...invitationView(row), url };
    }),
  );

  route("DELETE /projects/:project/invitations/:id", ({ project, params, actor }) =>
    store.write(async (db) => {
      const [removed] = await links.remove(db, { projectId: project.id, id: rowId(params.id, "invitation") });
      await audited(db, actor.name, project.id, "invitation.withdrawn", termsOf(found(removed, "invitation")));
      return { ok: true } as const;
    }),
  );
}
