import { type Db, type TokenRow, tokens, type UserRow, users } from "@driftsift/store";
import type { FastifyRequest } from "fastify";
import { Problem } from "../problem.ts";
import { hashOf, sameSecret } from "../secrets.ts";
import type { Services } from "../services.ts";
import { fromNow, inUtc, minute, now } from "../time.ts";
import type { Actor } from "./actor.ts";
import { everyRight, type Right, rightsOfMember, rightsOfScope } from "./rights.ts";
import { sessionCookie } from "./sessions.ts";

export type Principal =
  | { readonly kind: "nobody" }
  | { readonly kind: "admin-token" }
  | { readonly kind: "user"; readonly user: UserRow }
  | { readonly kind: "token"; readonly token: TokenRow };

export const isAdmin = (principal: Principal) =>
  principal.kind === "admin-token" || (principal.kind === "user" && Boolean(principal.user.admin));

/** Empty for a project that the principal may not know of. */
export async function rightsIn(db: Db, principal: Principal, projectId: number): Promise<readonly Right[]> {
  if (isAdmin(principal)) return everyRight;
  if (principal.kind === "token")
    return principal.token.projectId === projectId ? rightsOfScope[principal.token.scope] : [];
  return principal.kind === "user" ? rightsOfMember(db, principal.user.id, projectId) : [];
}

/** What a token or an invitation keeps of whoever made it. */
export const madeBy = (principal: Principal) => ({
  madeBy: actorOf(principal).name,
  makerId: principal.kind === "user" ? principal.user.id : null,
});

export function actorOf(principal: Principal): Actor {
  if (principal.kind === "user") return { key: `user:${principal.user.id}`, name: principal.user.name };
  if (principal.kind === "token") return { key: `token:${principal.token.id}`, name: `Token ${principal.token.name}` };
  return { key: principal.kind, name: principal.kind === "admin-token" ? "Admin token" : "Nobody" };
}

export const bearerOf = (request: FastifyRequest) =>
  /^bearer\s+(\S.*)$/i.exec(request.headers.authorization ?? "")?.[1]?.trim();

async function byToken({ store, settings }: Services, request: FastifyRequest, secret: string): Promise<Principal> {
  if (sameSecret(secret, settings.adminToken)) return { kind: "admin-token" };
  const token = await tokens.byHash(store.db, hashOf(secret));
  if (!token)
    throw new Problem(
      401,
      "The token is unknown, or was revoked. A project admin can make a new one in the project's settings.",
    );
  if (token.expiresAt && token.expiresAt <= now()) {
    throw new Problem(
      401,
      `The token expired on ${inUtc(token.expiresAt)}. A project admin can make a new one in the project's settings.`,
    );
  }
  if ((token.lastUsedAt ?? "") < fromNow(-minute)) {
    // Not awaited: a read must not wait for the write lock.
    store
      .write((db) => tokens.markUsed(db, token.id, now()))
      .catch((error) => request.log.warn({ err: error }, "could not note a token's use"));
  }
  return { kind: "token", token };
}

export async function identify(services: Services, request: FastifyRequest): Promise<Principal> {
  const bearer = bearerOf(request);
  if (bearer) return byToken(services, request, bearer);
  const session = request.cookies[sessionCookie];
  const user = session ? await users.bySession(services.store.db, hashOf(session), now()) : undefined;
  return user ? { kind: "user", user } : { kind: "nobody" };
}
