import { z } from "zod";
import { byIdInProject, causeId, count, inProject, label, mode, page, paging, runRef, time } from "./common.ts";
import type { RouteTable } from "./route.ts";
import { cell, taskRef } from "./tasks.ts";

export const advice = z.object({
  fix: z.string(),
  snippet: z.string().nullable().describe("YAML to copy"),
  warning: z.string().nullable(),
  offendingLine: z.string().nullable(),
  otherTask: z.object({ name: z.string(), playbook: z.string(), source: z.string().nullable() }).nullable(),
});
export type Advice = z.infer<typeof advice>;

export const noiseStatus = z.enum(["noisy", "fixed", "removed", "not-observed", "silenced"]);

export const noiseItem = advice.extend({
  task: z.string(),
  taskId: z.string(),
  source: z.string().nullable(),
  commit: z.string().nullable().describe("The commit in which `source` was last seen"),
  module: z.string(),
  role: z.string().nullable(),
  playbook: z.string(),
  environment: z.string(),
  cause: causeId,
  status: noiseStatus,
  since: z.object({ run: z.string(), at: time }).describe("The run since which the status holds"),
  frequency: z.enum(["always", "sometimes"]),
  hosts: count,
  reason: z.string(),
  cost: z.object({
    score: z.number(),
    summary: z.string(),
    handlers: z.array(z.object({ name: z.string(), hosts: count })).readonly(),
    durationMs: z.number(),
  }),
  installed: z
    .object({ kind: z.enum(["role", "collection"]), name: z.string() })
    .nullable()
    .describe("The installed role or collection that holds the task, where the run shows it"),
  fixCommand: z.string().nullable().describe("The command that writes the patch, where the cause can have one"),
  acceptance: z.string().nullable().describe("For installed code: the entry for `.driftsift-accepted.yml`"),
  recent: z.array(runRef.extend({ mode, cell, changed: count })).describe("The stream's last 20 runs, oldest first"),
});
export type NoiseItem = z.infer<typeof noiseItem>;

const noiseFilter = z.object({
  status: z.enum([...noiseStatus.options, "all"]).default("noisy"),
  cause: causeId.optional(),
  playbook: label.optional(),
  environment: label.optional(),
});
export type NoiseFilter = z.infer<typeof noiseFilter>;

export const taskDetail = taskRef.extend({
  playbook: z.string(),
  environment: z.string(),
  commit: z.string().nullable(),
  handler: z.boolean(),
  targets: z.array(z.string()),
  noise: noiseItem.nullable(),
  findings: z.array(z.object({ id: z.string(), kind: z.string(), state: z.string() })),
});
export type TaskDetail = z.infer<typeof taskDetail>;

export const causePage = z.object({ id: causeId, title: z.string(), markdown: z.string() });

export const noiseRoutes = {
  "GET /projects/:project/noise": {
    summary: "The flaky-changed report, most costly first",
    access: "read",
    params: inProject,
    query: paging.extend(noiseFilter.shape),
    response: page(noiseItem).extend({ counts: z.record(noiseStatus, count) }),
  },
  "GET /projects/:project/noise/export": {
    summary: "The flaky-changed report as CSV or Markdown",
    access: "read",
    params: inProject,
    query: noiseFilter.extend({ format: z.enum(["csv", "markdown"]) }),
    response: z.string(),
    produces: "text/*",
  },
  "GET /projects/:project/tasks/:id": {
    summary: "One task, with its line of the report",
    access: "read",
    params: byIdInProject,
    response: taskDetail,
  },
  "GET /causes": { summary: "Each cause's page of advice", access: "signed-in", response: page(causePage) },
} as const satisfies RouteTable;
