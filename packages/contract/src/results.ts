import { z } from "zod";
import { byId, count, page, paging, proof, status, text, verdict } from "./common.ts";
import { correction, evidence } from "./evidence.ts";
import type { RouteTable } from "./route.ts";

export const result = z.object({
  position: count,
  host: z.string(),
  task: z.string(),
  taskId: z.string(),
  path: z.string().nullable(),
  module: z.string(),
  status,
  verdict: verdict.nullable(),
  proof: proof.nullable(),
  message: z.string().nullable().describe("For a failed or unreachable result"),
  note: z.string().nullable().describe("A warning about what the dry run did here"),
});
export type Result = z.infer<typeof result>;

export const resultDetail = result.extend({
  data: z.record(z.string(), z.unknown()).describe("What Ansible returned, redacted"),
  evidence: evidence.nullable(),
  correction: correction.nullable(),
});
export type ResultDetail = z.infer<typeof resultDetail>;

export const resultRoutes = {
  "GET /runs/:id/results": {
    summary: "Every result, in the run's order",
    access: "read",
    params: byId,
    query: paging.extend({
      status: status.optional(),
      proof: proof.optional(),
      host: text(500).optional(),
      task: text(100).optional().describe("A task's id"),
      q: text(200).optional().describe("Text in the host, the task's name or the result's JSON"),
    }),
    response: page(result),
  },
  "GET /runs/:id/results/:position": {
    summary: "One result, with its redacted JSON and its evidence",
    access: "read",
    params: byId.extend({
      position: z.coerce
        .number<number>()
        .int()
        .min(0)
        .max(2 ** 31 - 1),
    }),
    response: resultDetail,
  },
} as const satisfies RouteTable;
