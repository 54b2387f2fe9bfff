import { join } from "node:path";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance } from "fastify";
import { Problem } from "../problem.ts";

/** Serves the built dashboard. It holds no data, so anybody may load it. */
export async function serveDashboard(app: FastifyInstance, packageRoot: string): Promise<void> {
  await app.register(fastifyStatic, {
    root: join(packageRoot, "dist/web"),
    serve: false,
    cacheControl: false,
    suppressWarning: true,
  });

  app.get<{ Params: { "*": string } }>(
    "/*",
    { config: { access: "open" }, schema: { hide: true } },
    (request, reply) => {
      const path = request.params["*"];
      if (path.startsWith("api/")) return reply.callNotFound();
      // Vite puts a hash of the content in each asset's name.
      if (path.startsWith("assets/"))
        return reply.header("cache-control", "public, max-age=31536000, immutable").sendFile(path);
      return reply.header("cache-control", "no-cache").sendFile(/^[\w-]+\.\w+$/.test(path) ? path : "index.html");
    },
  );

  app.setNotFoundHandler((_, reply) => {
    reply.header("cache-control", "no-store");
    throw new Problem(404, "There is no such route. /api/v1/openapi.json lists them all.");
  });
}
