import { z } from "zod";
import { count, inProject, label, text } from "./common.ts";
import type { RouteTable } from "./route.ts";

const side = z.object({ environment: z.string(), host: z.string().nullable(), hostCount: count });

export const requestDifference = z.object({
  kind: z
    .enum(["lines", "contents", "order", "moving", "only-left", "only-right"])
    .describe(
      "`contents`: the checksums differ, and no diff has shown the lines. `moving`: the same, but the content is known noise.",
    ),
  playbook: z.string(),
  task: z.string(),
  source: z.string().nullable(),
  target: z.string().nullable(),
  hostCounts: z.object({ left: count, right: count }).describe("The hosts that have the task"),
  lines: z
    .array(z.object({ side: z.enum(["left", "right"]), text: z.string(), hostCount: count }))
    .readonly()
    .describe("Lines of the file, and arguments as `name: value`, that only one side asks for: the first 100"),
  linesLeftOut: count,
  perHost: z.boolean().describe("Each host has lines of its own there, such as its address, on both sides"),
});
export type RequestDifference = z.infer<typeof requestDifference>;

export const differences = z.object({
  left: side,
  right: side,
  compared: count.describe("Things that both sides manage"),
  items: z.array(requestDifference).describe("The first 500"),
  total: count,
});
export type Differences = z.infer<typeof differences>;

export const differenceRoutes = {
  "GET /projects/:project/differences": {
    summary: "What the tasks ask for in one environment or on one host, against another",
    access: "read",
    params: inProject,
    query: z.object({
      left: label.describe("An environment"),
      right: label,
      left_host: text(500).optional().describe("One host of that environment"),
      right_host: text(500).optional(),
    }),
    response: differences,
  },
} as const satisfies RouteTable;
