import type { Role } from "@driftsift/contract";
import { type Db, members, type TokenRow, users } from "@driftsift/store";

export type Right = "read" | "review" | "upload" | "manage";

const rightsOfRole: Record<Role, readonly Right[]> = {
  viewer: ["read"],
  reviewer: ["read", "review", "upload"],
  admin: ["read", "review", "upload", "manage"],
};
export const rightsOfScope: Record<TokenRow["scope"], readonly Right[]> = {
  upload: ["upload"],
  read: ["read"],
  review: ["read", "review"],
};

export const everyRight = rightsOfRole.admin;

export async function rightsOfMember(db: Db, userId: number, projectId: number): Promise<readonly Right[]> {
  const role = await members.roleOf(db, projectId, userId);
  return role ? rightsOfRole[role] : [];
}

/** For somebody who is not the caller, and so may be disabled. */
export async function rightsOfUser(db: Db, userId: number, projectId: number): Promise<readonly Right[]> {
  const user = await users.byId(db, userId);
  if (!user || user.disabled) return [];
  return user.admin ? everyRight : rightsOfMember(db, userId, projectId);
}
