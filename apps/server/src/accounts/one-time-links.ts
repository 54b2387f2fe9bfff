import type { Role } from "@driftsift/contract";
import { type Db, flag, type LinkRow, links, members, type UserRow, users } from "@driftsift/store";
import { joinUrl } from "../page-links.ts";
import { Problem } from "../problem.ts";
import { hashOf, newSecret } from "../secrets.ts";
import { day, fromNow, now } from "../time.ts";
import { audited } from "./audit.ts";
import { rightsOfUser } from "./rights.ts";

const lifetimes = { setup: 7 * day, invitation: 7 * day, reset: day };
export const roleRanks: readonly Role[] = ["viewer", "reviewer", "admin"];

export async function makeLink(
  db: Db,
  origin: string,
  link: Pick<LinkRow, "purpose"> & Partial<Pick<LinkRow, "projectId" | "role" | "email" | "madeBy" | "makerId">>,
) {
  const secret = newSecret();
  const row = await links.create(db, { ...link, hash: hashOf(secret), expiresAt: fromNow(lifetimes[link.purpose]) });
  return { row, url: joinUrl(origin, secret) };
}

export const termsOf = ({ email, role }: LinkRow) => `${email ?? "Anybody with the link"} as ${role}`;

const spent = () => new Problem(404, "This link was used already, has expired or was withdrawn. Ask for a new one.");

export async function linkOf(db: Db, secret: string): Promise<LinkRow> {
  const link = await links.byHash(db, hashOf(secret), now());
  if (!link) throw spent();
  // Its maker may have lost their role before makers were recorded, or while they were making it.
  const { makerId, projectId } = link;
  if (makerId && projectId && !(await rightsOfUser(db, makerId, projectId)).includes("manage")) throw spent();
  return link;
}

export interface Joiner {
  readonly signedIn: UserRow | null;
  readonly email?: string;
  readonly name?: string;
  readonly passwordHash?: string;
}

async function createAccount(db: Db, link: LinkRow, { name, passwordHash, ...joiner }: Joiner): Promise<UserRow> {
  const email = link.email ?? joiner.email;
  if (!email || !name || !passwordHash)
    throw new Problem(400, "A new account needs an `email`, a `name` and a `password`.");
  const user = await users.create(db, {
    email,
    name,
    passwordHash,
    admin: flag(link.purpose === "setup"),
    createdAt: now(),
  });
  if (!user) throw new Problem(409, "That address has an account already. Sign in, then open the link again.");
  await audited(db, name, link.projectId, "user.created", email);
  return user;
}

async function resetPassword(db: Db, link: LinkRow, { passwordHash }: Joiner): Promise<UserRow> {
  const user = await users.byEmail(db, link.email ?? "");
  if (!user) throw spent();
  if (!passwordHash) throw new Problem(400, "Give the new `password`.");
  await users.endSessions(db, { userId: user.id });
  await users.clearAttempts(db, { email: user.email });
  await audited(db, user.name, null, "user.password-reset", user.email);
  return users.update(db, user.id, { passwordHash, disabled: 0 });
}

async function acceptInvitation(db: Db, link: LinkRow, joiner: Joiner): Promise<UserRow> {
  const { projectId, role } = link;
  if (!projectId || !role) throw spent();
  const user = joiner.signedIn && !joiner.passwordHash ? joiner.signedIn : await createAccount(db, link, joiner);
  if (link.email && link.email !== user.email)
    throw new Problem(403, `This invitation is for ${link.email}. Sign out, then open it again.`);
  const held = await members.roleOf(db, projectId, user.id);
  if (!held || roleRanks.indexOf(held) <= roleRanks.indexOf(role))
    await members.set(db, { projectId, userId: user.id, role, fromSso: 0 });
  await audited(db, user.name, projectId, "invitation.accepted", `${user.email} as ${role}`);
  return user;
}

/** Within a transaction, so a refusal leaves the link unused. */
export async function useLink(db: Db, link: LinkRow, joiner: Joiner): Promise<UserRow> {
  // Each start without an account prints a setup link, and using one ends them all.
  const removed = await links.remove(db, link.purpose === "setup" ? { purpose: "setup" } : { id: link.id });
  if (!removed.some(({ id }) => id === link.id)) throw spent();
  return { setup: createAccount, reset: resetPassword, invitation: acceptInvitation }[link.purpose](db, link, joiner);
}
