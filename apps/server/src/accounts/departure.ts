// What somebody leaves behind when they lose a role, however they lost it.
import { type Db, findings, links, projects, tokens, type UserRow, users } from "@driftsift/store";
import { commit } from "../review/commit.ts";
import type { Actor } from "./actor.ts";
import { audited } from "./audit.ts";
import { termsOf } from "./one-time-links.ts";
import { rightsOfUser } from "./rights.ts";

interface Departure {
  readonly user: UserRow;
  readonly actor: Actor;
  /** Only when asked for: a project's CI often runs on a token that outlasts its maker. */
  readonly revokeTokens?: boolean;
}

async function unassign(db: Db, projectId: number, { user, actor }: Departure): Promise<void> {
  if (!(await findings.assignedTo(db, projectId, user.id)).length) return;
  const desk = { db, project: await projects.lock(db, projectId), actor, origin: "" };
  const text = `Unassigned, since ${user.name} no longer has access.`;
  // Read again, now that no upload can move them.
  for (const row of await findings.assignedTo(db, projectId, user.id)) {
    await commit(desk, row, { kind: "assigned", text, assigneeId: null, follows: true });
    await audited(db, actor.name, projectId, "finding.edited", `${row.publicId}: ${text}`);
  }
}

/** Call it once the roles have changed. It ends whatever rests on a right that the person no longer has. */
export async function settleIn(db: Db, projectId: number, departure: Departure): Promise<void> {
  const { user, actor } = departure;
  const rights = await rightsOfUser(db, user.id, projectId);
  if (rights.includes("manage")) return;
  const theirs = { projectId, makerId: user.id };
  const record = (action: string, what: string) =>
    audited(db, actor.name, projectId, action, `${what}, made by ${user.name}`);
  for (const link of await links.remove(db, theirs)) await record("invitation.withdrawn", termsOf(link));
  if (departure.revokeTokens)
    for (const { name, scope } of await tokens.remove(db, theirs)) await record("token.revoked", `${name} (${scope})`);
  if (!rights.length) await unassign(db, projectId, departure);
}

export async function settleEverywhere(db: Db, departure: Departure): Promise<void> {
  for (const { id } of await projects.all(db)) await settleIn(db, id, departure);
}

/** The first release left findings with people who had gone. */
export async function settleFormerAssignees(db: Db): Promise<void> {
  for (const { projectId, userId } of await findings.assignees(db)) {
    const user = await users.byId(db, userId);
    if (user && !(await rightsOfUser(db, userId, projectId)).length)
      await unassign(db, projectId, { user, actor: { key: "upkeep", name: "driftsift" } });
  }
}
