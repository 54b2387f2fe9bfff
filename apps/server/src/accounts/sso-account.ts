import { email as emailSchema, type Role } from "@driftsift/contract";
import { type Db, flag, links, members, projects, type UserRow, users } from "@driftsift/store";
import { clip } from "@driftsift/verdict";
import { Problem } from "../problem.ts";
import type { SsoSettings } from "../settings.ts";
import { now } from "../time.ts";
import { auditAccountChange, audited } from "./audit.ts";
import { settleEverywhere } from "./departure.ts";
import { roleRanks } from "./one-time-links.ts";

type Claims = Readonly<Record<string, unknown>>;
export interface Identity {
  readonly claims: Claims;
  /** Null when they could not be learnt. */
  readonly groups: readonly unknown[] | null;
}

const byGroups = { key: "sso", name: "Single sign-on" };

/** Entra ID has no `email_verified`. Its optional `xms_edov` says that the tenant owns the address's domain. */
const isVerified = (claims: Claims) => [claims.email_verified, claims.xms_edov].includes(true);

/** A password would be a way round the provider, and may be somebody else's: nobody verified the account's address. */
async function connect(db: Db, user: UserRow, ssoSubject: string): Promise<UserRow> {
  await audited(db, user.name, null, "user.changed", `${user.email}: connected to single sign-on`);
  if (user.admin) return users.update(db, user.id, { ssoSubject });
  await users.endSessions(db, { userId: user.id });
  return users.update(db, user.id, { ssoSubject, passwordHash: null });
}

async function accountOf(db: Db, sso: SsoSettings, claims: Claims, connecting?: UserRow): Promise<UserRow> {
  const ssoSubject = `${sso.issuer} ${claims.sub}`;
  const known = await users.bySsoSubject(db, ssoSubject);
  if (known && connecting && known.id !== connecting.id)
    throw new Problem(409, `That sign-on belongs to the account ${known.email} already. Yours is as it was.`);
  if (known) return known;
  if (connecting) return connect(db, connecting, ssoSubject);
  const email = emailSchema.safeParse(claims.email).data;
  if (!email)
    throw new Problem(
      403,
      "The identity provider gave no e-mail address. Ask its operator to release the `email` claim.",
    );
  const sameAddress = await users.byEmail(db, email);
  // Anyone can type an address into some providers, so only a verified one opens an existing account.
  if (sameAddress && !sameAddress.ssoSubject && isVerified(claims)) return connect(db, sameAddress, ssoSubject);
  const name = clip((typeof claims.name === "string" && claims.name.replace(/\p{Cc}/gu, "").trim()) || email, 200);
  const created = await users.create(db, { email, name, ssoSubject, admin: 0, createdAt: now() });
  if (!created)
    throw new Problem(
      409,
      `${email} has an account already, and the identity provider has not verified that it is yours. Sign in with its password, then choose "Connect single sign-on" in the account menu.`,
    );
  await audited(db, name, null, "user.created", `${email}, by single sign-on`);
  return created;
}

/** An administrator with a password stays one, so that a slip in the groups cannot lock everybody out. */
const groupsDecideAdmin = (sso: SsoSettings, user: UserRow) =>
  Object.values(sso.roles).includes("admin") && !user.passwordHash;

/** Old roles must not outlive their groups, so only somebody who owes nothing to a group gets in without them. */
async function withoutGroups(db: Db, sso: SsoSettings, user: UserRow): Promise<UserRow> {
  const roles = await members.ofUser(db, user.id);
  if (user.admin ? !groupsDecideAdmin(sso, user) : roles.length && !roles.some(({ fromSso }) => fromSso)) return user;
  throw new Problem(
    403,
    "The identity provider left your groups out, as Entra ID does past 200, so your roles could not be checked. They are unchanged. " +
      "The server's operator can have it send only the groups assigned to driftsift, or add User.Read to DRIFTSIFT_OIDC_SCOPES and map groups by id.",
  );
}

/**
 * Roles that came from groups are set anew at each sign-in. Roles that a person gave are left alone.
 * `connecting` is the account of somebody who has just given its password, whatever address the provider knows.
 */
export async function signOnAccount(
  db: Db,
  sso: SsoSettings,
  { claims, groups }: Identity,
  connecting?: UserRow,
): Promise<UserRow> {
  const user = await accountOf(db, sso, claims, connecting);
  if (user.disabled) throw new Problem(403, "Your account is disabled. Ask an administrator.");
  if (!groups) return withoutGroups(db, sso, user);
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

  const admin = flag(grants.includes("admin") || (Boolean(user.admin) && !groupsDecideAdmin(sso, user)));
  if (admin && !user.admin) await links.remove(db, { purpose: "setup" });
  const changed = await users.update(db, user.id, { admin });
  await auditAccountChange(db, byGroups.name, user, changed);
  await settleEverywhere(db, { user, actor: byGroups });
  return changed;
}
