import { z } from "zod";
import { byIdInProject, count, mode, paging, runRef, text } from "./common.ts";
import type { RouteTable } from "./route.ts";

export const taskRef = z.object({
  id: z.string(),
  name: z.string(),
  source: z.string().nullable().describe("`file:line` from the root of the checkout"),
  module: z.string(),
  role: z.string().nullable(),
});
export type TaskRef = z.infer<typeof taskRef>;

export const cell = z.enum([
  "drift",
  "undecided",
  "failed",
  "unreachable",
  "silenced",
  "intended",
  "follow-up",
  "noise",
  "ok",
  "skipped",
  "not-observed",
]);
export type Cell = z.infer<typeof cell>;

export const taskGrid = z.object({
  runs: z.array(runRef.extend({ mode })).describe("Oldest first"),
  olderRuns: z.boolean(),
  total: count,
  items: z
    .array(z.object({ host: z.string(), cells: z.array(cell), positions: z.array(count.nullable()) }))
    .describe("Hosts with the most serious cells first. One cell, and the position of its result, for each run."),
  next: z.string().nullable(),
});
export type TaskGrid = z.infer<typeof taskGrid>;

export const taskRoutes = {
  "GET /projects/:project/tasks/:id/grid": {
    summary: "A task's hosts by the runs of its stream",
    access: "read",
    params: byIdInProject,
    query: paging.extend({
      runs: z.coerce.number<number>().int().min(1).max(60).default(30),
      before: text(100).optional().describe("A run's id: show the runs before it"),
      q: text(200).optional().describe("Text in the host's name"),
    }),
    response: taskGrid,
  },
} as const satisfies RouteTable;
