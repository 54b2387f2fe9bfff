import { audit, type Db, type UserRow } from "@driftsift/store";
import { now } from "../time.ts";

/** Written in the transaction that does the thing, so the log neither misses nor invents it. */
export const audited = (db: Db, actor: string, projectId: number | null, action: string, detail = "") =>
  audit.add(db, { at: now(), actor, projectId, action, detail });

/** Names what changed, and nothing that stayed as it was. */
export async function auditAccountChange(db: Db, actor: string, before: UserRow, after: UserRow): Promise<void> {
  const changes = [
    after.admin !== before.admin && (after.admin ? "made administrator" : "no longer administrator"),
    after.disabled !== before.disabled && (after.disabled ? "disabled" : "enabled"),
  ].filter(Boolean);
  if (changes.length) await audited(db, actor, null, "user.changed", `${after.email}: ${changes.join(", ")}`);
}
