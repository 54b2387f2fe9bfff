import { projects, users } from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import { linkOf, useLink } from "../accounts/one-time-links.ts";
import { hashPassword } from "../accounts/passwords.ts";
import { beginSession, sessionCookie } from "../accounts/sessions.ts";
import { checkPassword } from "../accounts/sign-in.ts";
import { Problem } from "../problem.ts";
import { hashOf } from "../secrets.ts";
import type { Services } from "../services.ts";
import { userView } from "../views/user.ts";
import type { Router } from "./router.ts";

export function sessionRoutes(route: Router, services: Services): void {
  const { store, settings, version } = services;

  route("GET /session", async ({ principal, origin }) => ({
    user: principal.kind === "user" ? userView(principal.user) : null,
    needsSetup: !(await users.exist(store.db)),
    singleSignOn: settings.sso !== null,
    publicUrl: origin,
    version,
  }));

  route("POST /session", async ({ body, request, reply, origin }) => {
    const user = await checkPassword(services, body.email, body.password, request.ip);
    if (!user) throw new Problem(401, "The address or the password is wrong, or the account is disabled.");
    await store.write((db) => beginSession(db, user, reply, origin, "with a password"));
    return userView(user);
  });

  route("DELETE /session", async ({ request, reply }) => {
    await store.write((db) => users.endSessions(db, { hash: hashOf(request.cookies[sessionCookie] ?? "") }));
    reply.clearCookie(sessionCookie, { path: "/" });
    return { ok: true };
  });

  route("POST /session/password", async ({ user, body, request, reply, origin }) => {
    if (!user.passwordHash)
      throw new Problem(409, "Your account signs in through the identity provider, and has no password here.");
    if (!(await checkPassword(services, user.email, body.current, request.ip)))
      throw new Problem(400, "The current password is wrong.");
    const passwordHash = await hashPassword(body.password);
    await store.write(async (db) => {
      await users.update(db, user.id, { passwordHash });
      await users.endSessions(db, { userId: user.id });
      await audited(db, user.name, null, "user.password-changed", user.email);
      await beginSession(db, user, reply, origin, "with a new password");
    });
    return { ok: true };
  });

  route("POST /join/inspect", async ({ body }) => {
    const { purpose, projectId, role, email } = await linkOf(store.db, body.token);
    return {
      purpose,
      role,
      email,
      project: projectId === null ? null : (await projects.byId(store.db, projectId)).name,
    };
  });

  route("POST /join", async ({ body: { token, email, name, password }, principal, reply, origin }) => {
    const link = await linkOf(store.db, token);
    const signedIn = principal.kind === "user" ? principal.user : null;
    const passwordHash = password && (await hashPassword(password));
    return store.write(async (db) => {
      const user = await useLink(db, link, { signedIn, email, name, passwordHash });
      if (passwordHash) await beginSession(db, user, reply, origin, "with a one-time link");
      return userView(user);
    });
  });
}
