import { z } from "zod";
import { byId, done, label, page, paging, text, time } from "./common.ts";
import { role } from "./projects.ts";
import type { RouteTable } from "./route.ts";

export const email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(/^[^\s@<>,;"\p{Cc}]+@[^\s@<>,;"\p{Cc}]+$/u, "must be an e-mail address");
export const newPassword = z.string().min(10, "must have at least 10 characters").max(1000);

export const revokingTokens = "Also revoke the tokens that they made, where they are no longer an admin";

export const user = z.object({
  id: z.string(),
  email: z.string(),
  name: z.string(),
  admin: z.boolean().describe("Administers the whole installation"),
  disabled: z.boolean(),
  singleSignOn: z.boolean(),
  createdAt: time,
});
export type User = z.infer<typeof user>;

export const session = z.object({
  user: user.nullable(),
  needsSetup: z.boolean().describe("No account exists yet: the server's console shows the link that creates the first"),
  singleSignOn: z.boolean().describe("`/api/v1/sso/start` is available"),
  publicUrl: z.string(),
  version: z.string(),
});
export type Session = z.infer<typeof session>;

const withLinkToken = z.strictObject({ token: text(200).describe("What follows `/join#` in the link") });

export const accountRoutes = {
  "GET /session": { summary: "Who is signed in", access: "public", response: session },
  "POST /session": {
    summary: "Sign in",
    access: "public",
    body: z.strictObject({ email, password: z.string().max(1000) }),
    response: user,
  },
  "DELETE /session": { summary: "Sign out", access: "person", response: done },
  "POST /session/password": {
    summary: "Change your password, which ends your other sessions",
    access: "person",
    body: z.strictObject({ current: z.string().max(1000), password: newPassword }),
    response: done,
  },
  "POST /join/inspect": {
    summary: "What a one-time link is for",
    access: "public",
    body: withLinkToken,
    response: z.object({
      purpose: z.enum(["setup", "invitation", "reset"]),
      project: z.string().nullable(),
      role: role.nullable(),
      email: z.string().nullable(),
    }),
  },
  "POST /join": {
    summary:
      "Use a one-time link, and sign in. A reset takes only `password`; somebody signed in accepts an invitation with the token alone.",
    access: "public",
    body: withLinkToken.extend({ email: email.optional(), name: label.optional(), password: newPassword.optional() }),
    response: user,
    status: 201,
  },
  "GET /sso/start": {
    summary: "Go to the identity provider",
    access: "public",
    query: z.object({ next: text(2000).optional().describe("The page to come back to") }),
    response: z.string(),
    status: 302,
    produces: "text/plain",
  },
  "POST /sso/connect": {
    summary: "Begin to connect your account to the identity provider. Go to `url` in the same browser.",
    access: "person",
    body: z.strictObject({ password: z.string().max(1000) }),
    response: z.object({ url: z.string() }),
  },
  "GET /sso/callback": {
    summary: "Where the identity provider sends people back. A failure goes to `/sign-in?error=`.",
    access: "public",
    response: z.string(),
    status: 302,
    produces: "text/plain",
  },
  "GET /users": { summary: "Every account", access: "admin", query: paging, response: page(user) },
  "PATCH /users/:id": {
    summary: "Disable an account, or make it an administrator",
    access: "admin",
    params: byId,
    body: z.strictObject({
      disabled: z.boolean().optional(),
      admin: z.boolean().optional(),
      revokeTokens: z.boolean().optional().describe(revokingTokens),
    }),
    response: user,
  },
  "DELETE /sessions": { summary: "End everybody's sessions", access: "admin", response: done },
} as const satisfies RouteTable;
