import type { FastifyInstance } from "fastify";

/** Logs the route and never the URL, whose query can hold a sign-on code or a CI link with a token in it. */
export function logRequests(app: FastifyInstance): void {
  app.addHook("onResponse", async (request, reply) => {
    const line = {
      method: request.method,
      route: request.routeOptions.url,
      project: request.grant?.project?.name,
      status: reply.statusCode,
      ms: Math.round(reply.elapsedTime),
      address: request.ip,
    };
    // An open dashboard reads every few seconds.
    request.log[request.method === "GET" && reply.statusCode < 500 ? "debug" : "info"](line, "request");
  });
}
