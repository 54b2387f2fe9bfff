import { z } from "zod";
import {
  byIdInProject,
  count,
  flag,
  inProject,
  label,
  mode,
  page,
  paging,
  runRef,
  text,
  time,
  verdictCounts,
} from "./common.ts";
import type { RouteTable } from "./route.ts";

export const host = z.object({
  id: z.string(),
  name: z.string(),
  environment: z.string(),
  groups: z.array(z.string()).describe("In the inventory, where the plugin gave them"),
  lastSeenAt: time.nullable().describe("The last run that reached it"),
  lastCleanAt: time
    .nullable()
    .describe(
      "The last run that looked at all of it, found no drift, doubt or failure, and left no known drift unseen",
    ),
  lastDriftAt: time.nullable(),
  driftCount: count.describe("How many edits were found on it. One that check after check finds again counts once."),
  openDrift: count.describe("Open or acknowledged drift findings that name it"),
  unreachable: z.boolean().describe("The last run that tried could not reach it"),
  silent: z.boolean(),
  retired: z.boolean().describe("No further run is expected. One that reaches it all the same brings it back."),
  rebuiltAt: time.nullable(),
});
export type Host = z.infer<typeof host>;

export const hostRun = z.object({
  run: runRef.extend({ playbook: z.string(), mode, preview: z.boolean(), commit: z.string().nullable() }),
  results: count,
  failed: count,
  unreachable: z.boolean(),
  verdicts: verdictCounts,
  driftTasks: z.array(z.string()).describe("Names of up to 5 tasks that found drift"),
});
export type HostRun = z.infer<typeof hostRun>;

export const hostFilter = z.object({
  q: text(200).optional(),
  name: text(500).optional(),
  environment: label.optional(),
  group: text(500).optional(),
  show: z.enum(["active", "silent", "unreachable", "retired", "all"]).default("active"),
  sort: z.enum(["drift", "name", "last-seen"]).default("drift"),
});
export type HostFilter = z.infer<typeof hostFilter>;

export const hostRoutes = {
  "GET /projects/:project/hosts": {
    summary: "Hosts, by default those that drift most first",
    access: "read",
    params: inProject,
    query: paging.extend(hostFilter.shape),
    response: page(host).extend({ total: count }),
  },
  "GET /projects/:project/hosts/:id": { summary: "One host", access: "read", params: byIdInProject, response: host },
  "GET /projects/:project/hosts/:id/runs": {
    summary: "A host's timeline across playbooks, newest first",
    access: "read",
    params: byIdInProject,
    query: paging.extend({ has_drift: flag.optional() }),
    response: page(hostRun),
  },
  "PATCH /projects/:project/hosts/:id": {
    summary: "Mark a host rebuilt, so that its baseline starts anew, or retired",
    access: "review",
    params: byIdInProject,
    body: z.strictObject({
      rebuilt: z.boolean().optional().describe("False takes the last such mark back"),
      retired: z.boolean().optional(),
    }),
    response: host,
  },
} as const satisfies RouteTable;
