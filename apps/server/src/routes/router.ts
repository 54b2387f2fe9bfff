import { type Answer, api, problem, type Received, type RouteName, type RouteSpec } from "@driftsift/contract";
import type { FindingRow, ProjectRow, RunRow, UserRow } from "@driftsift/store";
import type { FastifyInstance, FastifyReply, FastifyRequest, HTTPMethods } from "fastify";
import type { Actor } from "../accounts/actor.ts";
import { actorOf, type Principal } from "../accounts/principal.ts";
import { found } from "../problem.ts";
import type { Settings } from "../settings.ts";

/** A request that has passed the gate and its schemas. Each getter is there when the route's path and access provide it. */
export interface Call<Name extends RouteName> {
  readonly params: Received<Name, "params">;
  readonly query: Received<Name, "query">;
  readonly body: Received<Name, "body">;
  readonly request: FastifyRequest;
  readonly reply: FastifyReply;
  readonly principal: Principal;
  readonly actor: Actor;
  /** The address that people reach the server at, for links. */
  readonly origin: string;
  readonly project: ProjectRow;
  readonly run: RunRow;
  readonly finding: FindingRow;
  readonly user: UserRow;
}

type Handler<Name extends RouteName> = (call: Call<Name>) => Promise<Answer<Name> | FastifyReply>;
export type Router = <Name extends RouteName>(name: Name, handler: Handler<Name>) => void;

function callOf<Name extends RouteName>(request: FastifyRequest, reply: FastifyReply, settings: Settings): Call<Name> {
  const { principal, project, run, finding } = request.grant;
  return {
    params: request.params as Received<Name, "params">,
    query: request.query as Received<Name, "query">,
    body: request.body as Received<Name, "body">,
    request,
    reply,
    principal,
    actor: actorOf(principal),
    origin: settings.publicUrl ?? `${request.protocol}://${request.host}`,
    get project() {
      return found(project, "project");
    },
    get run() {
      return found(run, "run");
    },
    get finding() {
      return found(finding, "finding");
    },
    get user() {
      return found(principal.kind === "user" ? principal.user : null, "account");
    },
  };
}

function schemaOf(name: RouteName, spec: RouteSpec) {
  const answer = spec.produces ? { content: { [spec.produces]: { schema: spec.response } } } : spec.response;
  const parts = Object.entries({ params: spec.params, querystring: spec.query, body: spec.body }).filter(
    ([, schema]) => schema,
  );
  return {
    summary: spec.summary,
    description: `Access: \`${spec.access}\``,
    tags: [/^\S+ \/(?:projects\/:project\/)?([a-z]+)/.exec(name)?.[1] ?? "other"],
    security: (spec.access === "public" ? [] : ["token", "session"]).map((scheme) => ({ [scheme]: [] })),
    ...Object.fromEntries(parts),
    response: {
      [spec.status ?? 200]: answer,
      ...(spec.access === "upload" ? { 200: answer } : {}),
      default: { content: { "application/problem+json": { schema: problem } } },
    },
  };
}

/** Registers handlers for the contract's routes, which give each its schemas and its access. */
export function routerOf(app: FastifyInstance, settings: Settings): Router {
  return (name, handler) => {
    const spec: RouteSpec = api[name];
    const [method, path] = name.split(" ");
    app.route({
      method: method as HTTPMethods,
      url: `/api/v1${path}`,
      config: { access: spec.access, createsProject: spec.createsProject },
      schema: schemaOf(name, spec),
      handler(request, reply) {
        reply.code(spec.status ?? 200).header("cache-control", "no-store");
        return handler(callOf(request, reply, settings));
      },
    });
  };
}
