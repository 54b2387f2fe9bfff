import { email as emailSchema, type Role } from "@driftsift/contract";
import { type Db, flag, links, members, projects, type UserRow, users } from "@driftsift/store";
import { clip } from "@driftsift/verdict";
import { Problem } from "../problem.ts";
import type { Settings } from "../settings.ts";
import { now } from "../time.ts";
import { auditAccountChange, audited } from "./audit.ts";
import { settleEverywhere } from "./departure.ts";
import { roleRanks } from "./one-time-links.ts";

type Sso = NonNullable<Settings["sso"]>;
type Claims = Readonly<Record<string, unknown>>;

const byGroups = { key: "sso", name: "Single sign-on" };

async function accountOf(db: Db, sso: Sso, claims: Claims): Promise<UserRow> {
  const ssoSubject = `${sso.issuer} ${claims.sub}`;
  const known = await users.bySsoSubject(db, ssoSubject);
  if (known) return known;
  const email = emailSchema.safeParse(claims.email).data;
  if (!email)
    throw new Problem(
      403,
      "The identity provider gave no e-mail address. Ask its operator to release the `email` claim.",
    );
  const sameAddress = await users.byEmail(db, email);
  // Anyone can type an address into some providers, so only a verified one opens an existing account.
  if (sameAddress && !sameAddress.ssoSubject && claims.email_verified === true) {
    if (sameAddress.admin) return users.update(db, sameAddress.id, { ssoSubject });
    // Nobody verified the address when the account was made, so its password may be somebody else's.
    await users.endSessions(db, { userId: sameAddress.id });
    return users.update(db, sameAddress.id, { ssoSubject, passwordHash: null });
  }
  const name = clip((typeof claims.name === "string" && claims.name.replace(/\p{Cc}/gu, "").trim()) || email, 200);
  const created = await users.create(db, { email, name, ssoSubject, admin: 0, createdAt: now() });
  if (!created)
    throw new Problem(
      409,
      `${email} has an account already, and the identity provider has not verified that it is yours. Sign in with its password.`,
    );
  await audited(db, name, null, "user.created", `${email}, by single sign-on`);
  return created;
}

/** Roles that came from groups are set anew at each sign-in. Roles that a person gave are left alone. */
export async function signOnAccount(db: Db, sso: Sso, claims: Claims): Promise<UserRow> {
  const user = await accountOf(db, sso, claims);
  if (user.disabled) throw new Problem(403, "Your account is disabled. Ask an administrator.");
  const groups = [claims[sso.groupsClaim]].flat();
  const grants = Object.entries(sso.roles).flatMap(([group, grant]) => (groups.includes(group) ? [grant] : []));

  await members.remove(db, { userId: user.id, fromSso: 1 });
  for (const project of await projects.all(db)) {
    const granted = grants.flatMap((grant): Role[] =>
      grant === "admin"
        ? []
        : Object.entries(grant).flatMap(([name, role]) => (name === project.name || name === "*" ? [role] : [])),
    );
    const role = roleRanks.findLast((each) => granted.includes(each));
    if (role && !(await members.roleOf(db, project.id, user.id)))
      await members.set(db, { projectId: project.id, userId: user.id, role, fromSso: 1 });
  }

  // An administrator with a password stays one, so that a slip in the groups cannot lock everybody out.
  const groupsDecide = Object.values(sso.roles).includes("admin") && !user.passwordHash;
  const admin = flag(grants.includes("admin") || (Boolean(user.admin) && !groupsDecide));
  if (admin && !user.admin) await links.remove(db, { purpose: "setup" });
  const changed = await users.update(db, user.id, { admin });
  await auditAccountChange(db, byGroups.name, user, changed);
  await settleEverywhere(db, { user, actor: byGroups });
  return changed;
}
