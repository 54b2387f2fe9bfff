import helmet from "@fastify/helmet";
import rateLimit from "@fastify/rate-limit";
import type { FastifyInstance } from "fastify";
import { Problem } from "../problem.ts";
import type { Settings } from "../settings.ts";
import { minute } from "../time.ts";

export async function addProtection(app: FastifyInstance, settings: Settings): Promise<void> {
  const https = settings.publicUrl?.startsWith("https:") ?? false;
  await app.register(helmet, {
    contentSecurityPolicy: {
      directives: {
        "font-src": ["'self'"],
        "style-src": ["'self'", "'unsafe-inline'"],
        "frame-ancestors": ["'none'"],
        // Over plain http this would make the browser ask for every script on a port that does not speak TLS.
        "upgrade-insecure-requests": https ? [] : null,
      },
    },
    strictTransportSecurity: https && { includeSubDomains: false },
  });

  const max = settings.requestsPerMinute;
  await app.register(rateLimit, { global: false });
  const check = app.createRateLimit({ max, timeWindow: minute });
  // Ahead of the gate, so that guessing at tokens is limited too.
  app.addHook("onRequest", async (request) => {
    if (request.routeOptions.config.access === "open") return;
    const limit = await check(request);
    if (limit.isAllowed || !limit.isExceeded) return;
    const detail = `This address is past the rate limit of ${max} requests a minute (DRIFTSIFT_REQUESTS_PER_MINUTE). Wait, then try again.`;
    throw new Problem(429, detail, limit.ttlInSeconds);
  });
}
