import { z } from "zod";
import { count, inProject, label, mode, runRef, text, verdictCounts } from "./common.ts";
import { finding, findingKind } from "./findings.ts";
import { host } from "./hosts.ts";
import { noiseItem } from "./noise.ts";
import type { RouteTable } from "./route.ts";
import { run } from "./runs.ts";
import { stream } from "./streams.ts";

export const overview = z.object({
  latest: z
    .object({ changed: count, verdicts: verdictCounts })
    .describe("Summed over the last run of each stream that is not retired"),
  streams: z.array(stream.extend({ silent: z.boolean(), lastRun: run })),
  unresolved: z.record(findingKind, count).describe("Findings that are open or acknowledged"),
  openDrift: z.array(finding).describe("The first 8, in the queue's order"),
  trend: z
    .array(runRef.extend({ playbook: z.string(), environment: z.string(), mode, verdicts: verdictCounts }))
    .describe("The last 60 runs, oldest first"),
  noisiest: z.array(noiseItem).describe("The first 5"),
  hosts: z.object({ total: count, silent: count, unreachable: count }),
  missingHosts: z.array(host).describe("The first 10 that are unreachable or silent"),
});
export type Overview = z.infer<typeof overview>;

export const searchHit = z.object({
  kind: z.enum(["host", "task", "target", "commit", "playbook"]),
  id: z
    .string()
    .describe("Of the host or the stream; of the task, for a task or a target; of the newest run, for a commit"),
  title: z.string(),
  detail: z.string(),
});
export type SearchHit = z.infer<typeof searchHit>;

export const overviewRoutes = {
  "GET /projects/:project/overview": {
    summary: "The overview's figures",
    access: "read",
    params: inProject,
    query: z.object({ environment: label.optional() }),
    response: overview,
  },
  "GET /projects/:project/revision": {
    summary:
      "A number that moves whenever a run or a decision changes the project. Poll it to know when to read again.",
    access: "read",
    params: inProject,
    response: z.object({ revision: count }),
  },
  "GET /projects/:project/facets": {
    summary: "The values that filters can take",
    access: "read",
    params: inProject,
    response: z.object({
      playbooks: z.array(z.string()),
      environments: z.array(z.string()),
      branches: z.array(z.string()),
      groups: z.array(z.string()),
    }),
  },
  "GET /projects/:project/search": {
    summary: "Find a playbook, host, task, managed path or commit",
    access: "read",
    params: inProject,
    query: z.object({ q: text(200).trim().min(1) }),
    response: z.object({ items: z.array(searchHit) }),
  },
} as const satisfies RouteTable;
