import { z } from "zod";
import { email, revokingTokens } from "./accounts.ts";
import { byId, byIdInProject, done, flag, inProject, instant, label, page, paging, text, time } from "./common.ts";
import { role } from "./projects.ts";
import type { RouteTable } from "./route.ts";

export const member = z.object({
  id: z.string().describe("The user's"),
  name: z.string(),
  email: z.string(),
  role,
  installationAdmin: z.boolean().describe("Has every project, so the role cannot be changed here"),
  disabled: z.boolean(),
});
export type Member = z.infer<typeof member>;

const madeBy = z.string().nullable().describe("A name. Null where that is no longer known.");

export const invitation = z.object({ id: z.string(), email: z.string().nullable(), role, expiresAt: time, madeBy });

export const tokenScope = z.enum(["upload", "read", "review"]);
export type TokenScope = z.infer<typeof tokenScope>;

export const token = z.object({
  id: z.string(),
  name: z.string(),
  scope: tokenScope,
  createdAt: time,
  expiresAt: time.nullable(),
  lastUsedAt: time.nullable(),
  madeBy,
  makerLeft: z.boolean().describe("Its maker is no longer an admin of the project, and may still have it"),
});
export type Token = z.infer<typeof token>;

export const auditEntry = z.object({
  id: z.string(),
  at: time,
  actor: z.string(),
  action: z.string(),
  project: z.string().nullable(),
  detail: z.string(),
});
export type AuditEntry = z.infer<typeof auditEntry>;

const listing = { params: inProject, query: paging } as const;
const removal = { access: "manage", params: byIdInProject, response: done } as const;

export const accessRoutes = {
  "GET /projects/:project/members": {
    summary: "Who has a role in the project",
    access: "read",
    ...listing,
    response: page(member),
  },
  "PATCH /projects/:project/members/:id": {
    summary: "Change a member's role",
    access: "manage",
    params: byIdInProject,
    body: z.strictObject({ role, revokeTokens: z.boolean().optional().describe(revokingTokens) }),
    response: done,
  },
  "DELETE /projects/:project/members/:id": {
    summary: "Remove a member, end their invitations and unassign their findings",
    ...removal,
    query: z.object({ revokeTokens: flag.optional().describe(revokingTokens) }),
  },
  "GET /projects/:project/invitations": {
    summary: "Unused invitations",
    access: "manage",
    ...listing,
    response: page(invitation),
  },
  "POST /projects/:project/invitations": {
    summary: "Make a one-time invitation link, shown once and good for a week",
    access: "manage",
    params: inProject,
    body: z.strictObject({ role, email: email.optional() }),
    response: invitation.extend({ url: z.string() }),
    status: 201,
  },
  "DELETE /projects/:project/invitations/:id": { summary: "Withdraw an invitation", ...removal },
  "GET /projects/:project/tokens": {
    summary: "The project's tokens",
    access: "manage",
    params: inProject,
    query: paging.extend({ maker: text(100).optional().describe("A user's id") }),
    response: page(token),
  },
  "GET /users/:id/tokens": {
    summary: "The tokens that somebody made, in every project",
    access: "admin",
    params: byId,
    query: paging,
    response: page(token.extend({ project: z.string() })),
  },
  "POST /projects/:project/tokens": {
    summary: "Make a token, shown once",
    createsProject: true,
    access: "manage",
    params: inProject,
    body: z.strictObject({ name: label, scope: tokenScope, expiresAt: instant.nullable().optional() }),
    response: token.extend({ token: z.string() }),
    status: 201,
  },
  "DELETE /projects/:project/tokens/:id": { summary: "Revoke a token", ...removal },
  "GET /projects/:project/audit": {
    summary: "The project's audit log, newest first",
    access: "manage",
    ...listing,
    response: page(auditEntry),
  },
  "GET /projects/:project/audit/export": {
    summary: "The project's audit log as CSV",
    access: "manage",
    params: inProject,
    response: z.string(),
    produces: "text/csv",
  },
  "GET /audit/export": {
    summary: "The whole audit log as CSV",
    access: "admin",
    response: z.string(),
    produces: "text/csv",
  },
  "GET /audit": {
    summary: "The whole audit log, newest first",
    access: "admin",
    query: paging,
    response: page(auditEntry),
  },
} as const satisfies RouteTable;
