import { readFile } from "node:fs/promises";
import { join } from "node:path";
import swagger from "@fastify/swagger";
import type { FastifyInstance } from "fastify";
import { jsonSchemaTransform } from "fastify-type-provider-zod";
import { sessionCookie } from "../accounts/sessions.ts";
import { Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import type { Router } from "./router.ts";

/** Before any route, so that it sees them all. */
export async function describeApi(app: FastifyInstance, version: string): Promise<void> {
  const file = {
    description: "Ansible's output as it was saved",
    content: { "*/*": { schema: { type: "string", format: "binary" } } },
  } as const;
  await app.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: { title: "driftsift", version },
      components: {
        securitySchemes: {
          token: { type: "http", scheme: "bearer" },
          session: { type: "apiKey", in: "cookie", name: sessionCookie },
        },
      },
    },
    transform: jsonSchemaTransform,
    transformObject(document) {
      if (!("openapiObject" in document)) return document.swaggerObject;
      // The upload's body has no schema to generate this from.
      for (const made of ["runs", "plans"])
        Object.assign(document.openapiObject.paths?.[`/api/v1/projects/{project}/${made}`]?.post ?? {}, {
          requestBody: file,
        });
      return document.openapiObject;
    },
  });
}

export function systemRoutes(
  app: FastifyInstance,
  route: Router,
  { store, disk, metrics, packageRoot }: Services,
): void {
  route("GET /openapi.json", async ({ reply }) =>
    reply.type("application/json; charset=utf-8").send(JSON.stringify(app.swagger())),
  );

  route("GET /callback/driftsift.py", async ({ reply }) =>
    reply
      .type("text/x-python; charset=utf-8")
      .send(await readFile(join(packageRoot, "packages/callback/driftsift.py"))),
  );

  route("GET /cli/driftsift.mjs", async ({ reply }) =>
    reply.type("text/javascript; charset=utf-8").send(await readFile(join(packageRoot, "dist/driftsift.mjs"))),
  );

  app.get(
    "/healthz",
    { config: { access: "open" }, schema: { summary: "200 once the server is ready", tags: ["system"] } },
    async () => ({ ok: true }),
  );

  app.get(
    "/readyz",
    {
      config: { access: "open" },
      schema: { summary: "200 while the database answers, and its disk is not full", tags: ["system"] },
    },
    async () => {
      await store.ping().catch(() => Promise.reject(new Problem(503, "The database does not answer.", 2)));
      if (await disk.isFull())
        throw new Problem(503, "The database's disk is full. Prune old runs, or free some space.", 10);
      return { ok: true };
    },
  );

  app.get(
    "/metrics",
    { config: { access: "metrics" }, schema: { summary: "Prometheus metrics", tags: ["system"] } },
    async (_, reply) => reply.type(metrics.contentType).send(await metrics.render()),
  );
}
