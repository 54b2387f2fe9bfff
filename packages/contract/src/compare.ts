import { z } from "zod";
import { byId, count, text, verdict } from "./common.ts";
import type { RouteTable } from "./route.ts";
import { run } from "./runs.ts";
import { taskRef } from "./tasks.ts";

const hostList = z.object({ hostCount: count, hosts: z.array(z.string()).describe("The first 50") });
const taskOnHosts = hostList.extend({
  task: taskRef,
  verdict: verdict.nullable().describe("In the run where it changed. A task has an entry for each verdict."),
  run: z.string().describe("The run that `position` is in"),
  position: count.describe("A result that shows it"),
});
export type TaskOnHosts = z.infer<typeof taskOnHosts>;

export const comparison = z.object({
  run,
  other: run,
  newlyChanged: z.array(taskOnHosts),
  changedInBoth: z.array(taskOnHosts),
  nowQuiet: z.array(taskOnHosts),
  newlyFailing: z.array(taskOnHosts),
  notObserved: z.array(taskOnHosts).describe("Observed in the other run; here skipped, filtered out or not reached"),
  tasksAdded: z.array(taskRef).describe("Only in this run, as a handler is when only this run notified it"),
  tasksGone: z.array(taskRef),
  hostsAdded: hostList,
  hostsGone: hostList,
  slower: z.array(z.object({ task: taskRef, durationMs: count, otherDurationMs: count })),
});
export type Comparison = z.infer<typeof comparison>;

export const compareRoutes = {
  "GET /runs/:id/compare/:otherId": {
    summary: "What differs in a run, taking the other as the one before",
    access: "read",
    params: byId.extend({ otherId: text(100) }),
    response: comparison,
  },
} as const satisfies RouteTable;
