import { z } from "zod";
import { accessRoutes } from "./access.ts";
import { accountRoutes } from "./accounts.ts";
import { changeRoutes } from "./changes.ts";
import { compareRoutes } from "./compare.ts";
import { differenceRoutes } from "./differences.ts";
import { environmentRoutes } from "./environments.ts";
import { findingRoutes } from "./findings.ts";
import { gitStatusRoutes } from "./git-status.ts";
import { hostRoutes } from "./hosts.ts";
import { noiseRoutes } from "./noise.ts";
import { notificationRoutes } from "./notifications.ts";
import { overviewRoutes } from "./overview.ts";
import { planRoutes } from "./plans.ts";
import { projectRoutes } from "./projects.ts";
import { resolvingRoutes } from "./resolving.ts";
import { resultRoutes } from "./results.ts";
import type { RouteTable } from "./route.ts";
import { runRoutes } from "./runs.ts";
import { streamRoutes } from "./streams.ts";
import { summaryRoutes } from "./summary.ts";
import { taskRoutes } from "./tasks.ts";

const file = { access: "public", response: z.string() } as const;

export const api = {
  ...runRoutes,
  ...changeRoutes,
  ...resultRoutes,
  ...compareRoutes,
  ...planRoutes,
  ...gitStatusRoutes,
  ...differenceRoutes,
  ...overviewRoutes,
  ...summaryRoutes,
  ...noiseRoutes,
  ...taskRoutes,
  ...hostRoutes,
  ...streamRoutes,
  ...environmentRoutes,
  ...findingRoutes,
  ...resolvingRoutes,
  ...projectRoutes,
  ...accountRoutes,
  ...accessRoutes,
  ...notificationRoutes,
  "GET /callback/driftsift.py": { summary: "The Ansible callback plugin", ...file, produces: "text/x-python" },
  "GET /cli/driftsift.mjs": {
    summary: "The command for CI, as one file that needs only Node",
    ...file,
    produces: "text/javascript",
  },
  "GET /openapi.json": { summary: "This document", ...file, produces: "application/json" },
} as const satisfies RouteTable;

export type Api = typeof api;
export type RouteName = keyof Api;
type Part = "params" | "query" | "body";

/** A part of a request as a client writes it. A flag in a query is the text `true` or `false`. */
export type Sent<Name extends RouteName, P extends Part> =
  Api[Name] extends Record<P, infer Schema> ? z.input<Schema> : undefined;
/** A part of a request as a handler gets it. */
export type Received<Name extends RouteName, P extends Part> =
  Api[Name] extends Record<P, infer Schema> ? z.output<Schema> : undefined;
export type Answer<Name extends RouteName> = z.output<Api[Name]["response"]>;
