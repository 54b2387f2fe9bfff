import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { defaultReadLimits } from "@driftsift/ansible";
import { role } from "@driftsift/contract";
import type { Location } from "@driftsift/store";
import { z } from "zod";

/** The server cannot start as it is set up. The message gives the remedy. */
export class SetupError extends Error {}

const megabyte = 2 ** 20;
const whole = (fallback: number, most: number, least = 1) => {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number(error).int(error).min(least, error).max(most, error).default(fallback);
};
const toggle = z.stringbool("must be true or false").default(false);
const list = z
  .string()
  .transform((value) => value.split(/[\s,]+/).filter(Boolean))
  .default([]);
const url = (protocol: RegExp, example: string) =>
  z.string().refine((value) => protocol.test(value), `must be a URL such as ${example}`);

const origin = z
  .url({ protocol: /^https?$/, error: "must be a URL such as https://driftsift.example.org", abort: true })
  .refine((value) => new URL(value).pathname === "/", "must have no path: give driftsift a host name of its own")
  .transform((value) => new URL(value).origin);

const proxies = z
  .string()
  .transform((list) => list.split(",").map((each) => each.trim()))
  .pipe(
    z.array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6(), z.enum(["loopback", "linklocal", "uniquelocal"])])),
  );

const groupRoles = z
  .string()
  .transform((value, context): unknown => {
    try {
      return JSON.parse(value);
    } catch {
      context.addIssue({ code: "custom", message: 'must be JSON such as {"ops": {"infra": "reviewer"}}' });
      return z.NEVER;
    }
  })
  .pipe(
    z.record(
      z.string(),
      z.union(
        [z.literal("admin"), z.record(z.string(), role)],
        'must give each group "admin", or a role for each project',
      ),
    ),
  );

const variables = z.object({
  HOST: z.string().default("127.0.0.1"),
  PORT: whole(8420, 65_535, 0),
  DRIFTSIFT_DATA_DIR: z.string().default("./data"),
  DRIFTSIFT_DATABASE_URL: url(/^postgres(ql)?:\/\//, "postgres://user:password@host/driftsift").optional(),
  DRIFTSIFT_SECRET_KEY: z.string().optional(),
  DRIFTSIFT_ADMIN_TOKEN: z.string().optional(),
  DRIFTSIFT_METRICS_TOKEN: z.string().optional(),
  DRIFTSIFT_PUBLIC_URL: origin.optional(),
  DRIFTSIFT_TRUST_PROXY: z
    .union([z.stringbool(), proxies], "must be true, or addresses and ranges such as 10.0.0.0/8")
    .default(false),
  DRIFTSIFT_LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
  // V8's longest string is just under 512 MB.
  DRIFTSIFT_MAX_UPLOAD_MB: whole(defaultReadLimits.maxBytes / megabyte, 511),
  DRIFTSIFT_MAX_DEPTH: whole(defaultReadLimits.maxDepth, 2000, 16),
  DRIFTSIFT_MAX_RESULTS: whole(defaultReadLimits.maxResults, 100_000_000),
  DRIFTSIFT_REQUESTS_PER_MINUTE: whole(30_000, 100_000_000),
  DRIFTSIFT_SIGN_IN_ATTEMPTS: whole(10, 100_000),
  DRIFTSIFT_WORKERS: whole(Math.max(2, Math.min(4, availableParallelism() - 1)), 64),
  DRIFTSIFT_WORKER_MEMORY_MB: whole(4096, 1_000_000, 16),
  DRIFTSIFT_UPLOAD_QUEUE: whole(64, 100_000, 0),
  DRIFTSIFT_SMTP_URL: url(/^smtps?:\/\//, "smtps://user:password@mail.example.org").optional(),
  DRIFTSIFT_MAIL_FROM: z.string().default("driftsift@localhost"),
  DRIFTSIFT_NOTIFY_PRIVATE_TARGETS: toggle,
  DRIFTSIFT_NOTIFY_PUBLIC_HOSTS: list,
  HTTPS_PROXY: z.string().optional(),
  HTTP_PROXY: z.string().optional(),
  NO_PROXY: list,
  DRIFTSIFT_OIDC_ISSUER: z.url({ protocol: /^https?$/, error: "must be the provider's URL" }).optional(),
  DRIFTSIFT_OIDC_CLIENT_ID: z.string().optional(),
  DRIFTSIFT_OIDC_CLIENT_SECRET: z.string().optional(),
  DRIFTSIFT_OIDC_AUTH_METHOD: z
    .enum(["client_secret_basic", "client_secret_post"], "must be client_secret_basic or client_secret_post")
    .optional(),
  DRIFTSIFT_OIDC_SCOPES: z.string().default("openid email profile"),
  DRIFTSIFT_OIDC_GROUPS_CLAIM: z.string().default("groups"),
  DRIFTSIFT_OIDC_ROLES: groupRoles.default({}),
});

export const settingNames = Object.keys(variables.shape);

function singleSignOn(set: z.infer<typeof variables>) {
  if (!set.DRIFTSIFT_OIDC_ISSUER) return null;
  if (!set.DRIFTSIFT_OIDC_CLIENT_ID) throw new SetupError("DRIFTSIFT_OIDC_ISSUER needs DRIFTSIFT_OIDC_CLIENT_ID too.");
  return {
    issuer: set.DRIFTSIFT_OIDC_ISSUER,
    clientId: set.DRIFTSIFT_OIDC_CLIENT_ID,
    clientSecret: set.DRIFTSIFT_OIDC_CLIENT_SECRET,
    authMethod: set.DRIFTSIFT_OIDC_AUTH_METHOD,
    scopes: set.DRIFTSIFT_OIDC_SCOPES,
    groupsClaim: set.DRIFTSIFT_OIDC_GROUPS_CLAIM,
    roles: set.DRIFTSIFT_OIDC_ROLES,
  };
}

export const sqliteIn = (folder: string): Location => ({ kind: "sqlite", file: join(folder, "driftsift.db") });

export function readSettings(environment: Readonly<Record<string, string | undefined>>) {
  // Compose and systemd pass an unset variable as an empty one, and a value read from a file ends in a newline.
  const given = Object.fromEntries(settingNames.map((name) => [name, environment[name]?.trim() || undefined]));
  // As for curl, these may be in lower case, which then wins.
  for (const name of ["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"])
    given[name] = environment[name.toLowerCase()]?.trim() || given[name];
  const parsed = variables.safeParse(given);
  if (!parsed.success) {
    throw new SetupError(parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("\n"));
  }
  const set = parsed.data;
  const dataDir = resolve(set.DRIFTSIFT_DATA_DIR);
  const database: Location = set.DRIFTSIFT_DATABASE_URL
    ? { kind: "postgres", url: set.DRIFTSIFT_DATABASE_URL }
    : sqliteIn(dataDir);
  return {
    host: set.HOST,
    port: set.PORT,
    dataDir,
    database,
    secretKey: set.DRIFTSIFT_SECRET_KEY,
    adminToken: set.DRIFTSIFT_ADMIN_TOKEN,
    metricsToken: set.DRIFTSIFT_METRICS_TOKEN,
    publicUrl: set.DRIFTSIFT_PUBLIC_URL,
    trustProxy: set.DRIFTSIFT_TRUST_PROXY,
    logLevel: set.DRIFTSIFT_LOG_LEVEL,
    limits: {
      maxBytes: set.DRIFTSIFT_MAX_UPLOAD_MB * megabyte,
      maxDepth: set.DRIFTSIFT_MAX_DEPTH,
      maxResults: set.DRIFTSIFT_MAX_RESULTS,
    },
    requestsPerMinute: set.DRIFTSIFT_REQUESTS_PER_MINUTE,
    signInAttempts: set.DRIFTSIFT_SIGN_IN_ATTEMPTS,
    workers: set.DRIFTSIFT_WORKERS,
    workerMemoryMb: set.DRIFTSIFT_WORKER_MEMORY_MB,
    uploadQueue: set.DRIFTSIFT_UPLOAD_QUEUE,
    smtpUrl: set.DRIFTSIFT_SMTP_URL,
    mailFrom: set.DRIFTSIFT_MAIL_FROM,
    notifyPrivateTargets: set.DRIFTSIFT_NOTIFY_PRIVATE_TARGETS,
    notifyPublicHosts: set.DRIFTSIFT_NOTIFY_PUBLIC_HOSTS,
    proxy: { http: set.HTTP_PROXY, https: set.HTTPS_PROXY, except: set.NO_PROXY },
    sso: singleSignOn(set),
  };
}

export type Settings = ReturnType<typeof readSettings>;
export type SsoSettings = NonNullable<Settings["sso"]>;
