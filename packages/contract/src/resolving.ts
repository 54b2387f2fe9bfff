import { z } from "zod";
import { byId, count, verdict } from "./common.ts";
import { condition } from "./findings.ts";
import type { RouteTable } from "./route.ts";

const names = z.array(z.string()).readonly();

export const outlineTask = z.object({
  key: z.string(),
  name: z.string(),
  source: z.string().nullable(),
  path: z.string().nullable().describe("`file:line`, as in the upload"),
  playPath: z.string().nullable(),
  module: z.string(),
  role: z.string().nullable(),
  roleOrigin: z.enum(["project", "galaxy", "collection"]).nullable(),
  handler: z.boolean(),
  isFinding: z.boolean().describe("It is the task that found the edit"),
  tags: names.nullable().describe("Null where the run does not say"),
  includedBy: z.string().nullable().describe("The key of the dynamic include around it"),
  reads: names.describe("The variables that it is known to read"),
  readsMore: z.boolean().describe("It may read others, as a template does"),
  registers: z.string().nullable(),
  facts: names.describe("The variables that it set as facts"),
  notifies: names,
  notifiedBy: names.describe("For a handler, the keys of the tasks that set it off"),
  changes: z.array(z.object({ verdict, hosts: names })).readonly(),
  times: count.describe("The most that it ran on one host"),
  failed: z.boolean(),
  blind: z.boolean().describe("A check skipped it, and an apply would run it"),
});
export type OutlineTask = z.infer<typeof outlineTask>;

export const findingOutline = z.object({
  stream: z.object({ project: z.string(), environment: z.string(), playbook: z.string() }),
  playbook: z.string().describe("Its path"),
  inventory: names.nullable().describe("What `-i` named. Null where the run does not say."),
  tags: names,
  skipTags: names,
  extraVariables: names,
  localhost: z.string().nullable().describe("The host that Ansible itself calls `localhost`"),
  hosts: names.describe("Those that still have the edit, without the muted ones unless all are"),
  sightings: z
    .array(z.object({ host: z.string(), condition, run: z.string(), positions: z.array(count).readonly() }))
    .describe("The results that last showed the edit on each host. Hosts whose runs are not stored are left out."),
  tasks: z.array(outlineTask).describe("What those runs did on those hosts, in order"),
});
export type FindingOutline = z.infer<typeof findingOutline>;

const taskOnHosts = z.object({ task: z.string(), source: z.string().nullable(), hosts: names });

export const revertPlan = z.object({
  command: z.string().nullable().describe("For a POSIX shell. Null where no host has the edit any more."),
  arguments: names.describe("The call of Ansible in it, word by word"),
  hosts: names,
  tags: names,
  alsoChanges: z.array(taskOnHosts.extend({ verdict })).describe("What else the last run says that it would change"),
  alsoRuns: z.array(taskOnHosts.omit({ hosts: true })).describe("Tasks that it runs, and that a check cannot predict"),
  handlers: z.array(taskOnHosts).describe("The handlers that it would set off"),
  notes: names,
});
export type RevertPlan = z.infer<typeof revertPlan>;

export const resolvingRoutes = {
  "GET /findings/:id/revert": {
    summary: "The narrowest command that puts a finding's hosts right, and what else it would do",
    access: "read",
    params: byId,
    response: revertPlan,
  },
  "GET /findings/:id/outline": {
    summary: "What the runs that showed a finding did on its hosts, for `driftsift revert` and `adopt`",
    access: "read",
    params: byId,
    response: findingOutline,
  },
} as const satisfies RouteTable;
