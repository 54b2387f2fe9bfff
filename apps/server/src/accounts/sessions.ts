import { type Db, type UserRow, users } from "@driftsift/store";
import type { FastifyReply } from "fastify";
import { hashOf, newSecret } from "../secrets.ts";
import { day, fromNow } from "../time.ts";
import { audited } from "./audit.ts";

export const sessionCookie = "driftsift_session";
const lifetime = 30 * day;

export const cookieOptions = (origin: string, lifetimeMs: number) =>
  ({
    path: "/",
    httpOnly: true,
    sameSite: "lax",
    secure: origin.startsWith("https:"),
    maxAge: lifetimeMs / 1000,
  }) as const;

export async function beginSession(
  db: Db,
  user: UserRow,
  reply: FastifyReply,
  origin: string,
  how: string,
): Promise<void> {
  const secret = newSecret();
  await users.addSession(db, { hash: hashOf(secret), userId: user.id, expiresAt: fromNow(lifetime) });
  await audited(db, user.name, null, "session.began", `${user.email} ${how}, from ${reply.request.ip}`);
  reply.setCookie(sessionCookie, secret, cookieOptions(origin, lifetime));
}
