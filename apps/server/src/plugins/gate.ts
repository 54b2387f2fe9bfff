// The one hook that every request passes. A route that does not say who may call it cannot be registered.
import type { Access } from "@driftsift/contract";
import { type Db, type FindingRow, findings, type ProjectRow, projects, type RunRow, runs } from "@driftsift/store";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { bearerOf, identify, isAdmin, type Principal, rightsIn } from "../accounts/principal.ts";
import type { Right } from "../accounts/rights.ts";
import { notFound, Problem } from "../problem.ts";
import { sameSecret } from "../secrets.ts";
import type { Services } from "../services.ts";

interface Subject {
  readonly project?: ProjectRow;
  readonly run?: RunRow;
  readonly finding?: FindingRow;
}

declare module "fastify" {
  interface FastifyContextConfig {
    /** `open` is public and ignores credentials: it needs no database. */
    access?: Access | "open" | "metrics";
    createsProject?: boolean;
  }
  interface FastifyRequest {
    grant: Subject & { readonly principal: Principal };
  }
}

async function subjectOf(db: Db, request: FastifyRequest): Promise<Subject & { what: string }> {
  const params = request.params as { project?: string; id?: string };
  const [name, id] = [params.project, params.id].map((value) => value?.replaceAll("\0", "?"));
  if (name !== undefined) return { what: "project", project: await projects.byName(db, name) };
  if (request.routeOptions.url?.startsWith("/api/v1/runs/")) {
    const run = await runs.byPublicId(db, id ?? "");
    return { what: "run", run, project: run && (await projects.byId(db, run.projectId)) };
  }
  const finding = await findings.byPublicId(db, id ?? "");
  return { what: "finding", finding, project: finding && (await projects.byId(db, finding.projectId)) };
}

const needs: Record<Right, string> = {
  read: "a role in the project, or a token with the scope `read`",
  review: "the role reviewer, or a token with the scope `review`",
  upload: "the role reviewer, or a token with the scope `upload`",
  manage: "the role admin",
};

async function checkProjectRight(
  db: Db,
  request: FastifyRequest,
  principal: Principal,
  access: Right | "read-own",
): Promise<Subject> {
  const { what, ...subject } = await subjectOf(db, request);
  if (!subject.project && request.routeOptions.config.createsProject && isAdmin(principal)) return subject;
  const rights = subject.project ? await rightsIn(db, principal, subject.project.id) : [];
  if (!rights.length) throw notFound(what);
  const right = access === "read-own" ? "read" : access;
  if (rights.includes(right)) return subject;
  if (
    access === "read-own" &&
    principal.kind === "token" &&
    subject.run &&
    (await runs.wasUploadedBy(db, subject.run.id, principal.token.id))
  )
    return subject;
  throw new Problem(403, `This needs ${needs[right]}.`);
}

/** Another site can make a browser send our cookie, but not a header of its choosing. */
function checkSameSite(request: FastifyRequest): void {
  if (request.method === "GET" || request.method === "HEAD" || bearerOf(request)) return;
  if (request.headers["x-requested-with"] !== "driftsift") {
    throw new Problem(
      403,
      "A request without a token must have the header `X-Requested-With: driftsift`, which shows that no other site sent it.",
    );
  }
}

const signInFirst = () => new Problem(401, "Sign in, or send a token as `Authorization: Bearer TOKEN`.");

export function addGate(app: FastifyInstance, services: Services): void {
  const { store, settings } = services;
  app.decorateRequest("grant");
  app.addHook("onRoute", (route) => {
    if (!route.config?.access) throw new Error(`${route.method} ${route.url} does not say who may call it`);
  });

  app.addHook("onRequest", async (request) => {
    const access = request.is404 ? "open" : request.routeOptions.config.access;
    request.grant = { principal: { kind: "nobody" } };
    if (access === "open") return;
    if (access === "metrics") {
      if ([settings.metricsToken, settings.adminToken].some((token) => sameSecret(bearerOf(request) ?? "", token)))
        return;
      throw new Problem(401, "Send DRIFTSIFT_METRICS_TOKEN as `Authorization: Bearer TOKEN`.");
    }

    const principal = await identify(services, request);
    request.grant = { principal };
    if (!access || (access !== "public" && principal.kind === "nobody")) throw signInFirst();
    checkSameSite(request);
    if (access === "public" || access === "signed-in") return;
    if (access === "person") {
      if (principal.kind !== "user") throw new Problem(403, "This is for a person who is signed in, not for a token.");
    } else if (access === "admin") {
      if (!isAdmin(principal)) throw new Problem(403, "This needs an administrator of the installation.");
    } else request.grant = { principal, ...(await checkProjectRight(store.db, request, principal, access)) };
  });
}
