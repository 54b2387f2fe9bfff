import { z } from "zod";
import { byIdInProject } from "./common.ts";
import type { RouteTable } from "./route.ts";

export const stream = z.object({
  id: z.string(),
  playbook: z.string(),
  environment: z.string(),
  retired: z.boolean().describe("No further run is expected. One that comes all the same brings it back."),
});

export const streamRoutes = {
  "PATCH /projects/:project/streams/:id": {
    summary: "Retire a playbook in one environment, so that it is not reported as silent, or bring it back",
    access: "review",
    params: byIdInProject,
    body: z.strictObject({ retired: z.boolean() }),
    response: stream,
  },
} as const satisfies RouteTable;
