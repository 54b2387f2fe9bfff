import type { Generated } from "kysely";
import type { Flag, InProject, Numbered } from "./columns.ts";

export type Role = "viewer" | "reviewer" | "admin";

/** `madeBy` is a name, which the admin token has too. `makerId` is set for a person. */
type Made = { madeBy: string | null; makerId: number | null };

/** People, their tokens, and what they may do. */
export interface AccessTables {
  users: Numbered & {
    email: string;
    name: string;
    passwordHash: string | null;
    ssoSubject: string | null;
    admin: Flag;
    disabled: Generated<Flag>;
    createdAt: string;
  };
  sessions: { hash: string; userId: number; expiresAt: string };
  signInAttempts: Numbered & { email: string; address: string; at: string };
  members: { projectId: number; userId: number; role: Role; fromSso: Flag };
  links: Numbered &
    Made & {
      hash: string;
      purpose: "setup" | "invitation" | "reset";
      projectId: number | null;
      role: Role | null;
      email: string | null;
      expiresAt: string;
    };
  tokens: InProject &
    Made & {
      hash: string;
      name: string;
      scope: "upload" | "read" | "review";
      createdAt: string;
      expiresAt: string | null;
      lastUsedAt: string | null;
    };
  audit: Numbered & { projectId: number | null; at: string; actor: string; action: string; detail: string };
  runUploaders: { runId: number; tokenId: number };
}
