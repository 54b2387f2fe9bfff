import type { Role } from "@driftsift/contract";
import { type LinkRow, links, members, users } from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import { makeLink } from "../accounts/one-time-links.ts";
import { found, rowId } from "../problem.ts";
import type { Services } from "../services.ts";
import { now } from "../time.ts";
import { offsetPage } from "./paging.ts";
import type { Call, Router } from "./router.ts";

const invitationView = ({ id, email, role, expiresAt }: LinkRow) => ({
  id: String(id),
  email,
  role: role ?? "viewer",
  expiresAt,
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
    { project, params, actor }: Omit<Call<"DELETE /projects/:project/members/:id">, "body">,
    role: Role | null,
  ) =>
    store.write(async (db) => {
      const key = { projectId: project.id, userId: rowId(params.id, "member") };
      found(await members.roleOf(db, key.projectId, key.userId), "member");
      const { email } = found(await users.byId(db, key.userId), "member");
      await (role ? members.set(db, { ...key, role, fromSso: 0 }) : members.remove(db, key));
      await audited(
        db,
        actor.name,
        project.id,
        role ? "member.changed" : "member.removed",
        role ? `${email} is now ${role}` : email,
      );
      return { ok: true } as const;
    });
  route("PATCH /projects/:project/members/:id", (call) => setRole(call, call.body.role));
  route("DELETE /projects/:project/members/:id", (call) => setRole(call, null));

  route("GET /projects/:project/invitations", ({ project, query }) =>
    offsetPage(query, (window) => links.invitations(store.db, project.id, now(), window), invitationView),
  );

  route("POST /projects/:project/invitations", ({ project, body, actor, origin }) =>
    store.write(async (db) => {
      const { row, url } = await makeLink(db, origin, { purpose: "invitation", projectId: project.id, ...body });
      await audited(
        db,
        actor.name,
        project.id,
        "invitation.made",
        `${body.email ?? "Anybody with the link"} as ${body.role}`,
      );
      return { ...invitationView(row), url };
    }),
  );

  route("DELETE /projects/:project/invitations/:id", ({ project, params, actor }) =>
    store.write(async (db) => {
      const [removed] = await links.remove(db, { projectId: project.id, id: rowId(params.id, "invitation") });
      await audited(db, actor.name, project.id, "invitation.withdrawn", found(removed, "invitation").email ?? "");
      return { ok: true } as const;
    }),
  );
}
