import { z } from "zod";
import { byId, count, flag, text, verdict } from "./common.ts";
import type { RouteTable } from "./route.ts";
import { run } from "./runs.ts";
import { taskRef } from "./tasks.ts";

const hostList = z.object({
  hostCount: count,
  hosts: z.array(z.string()).describe("The first 50, unless all were asked for"),
});
const taskOnHosts = hostList.extend({
  task: taskRef,
  results: count.describe("An include in a loop gives a host several"),
  verdict: verdict.nullable().describe("In the run where it changed. A task has an entry for each verdict."),
  run: z.string().describe("The run that `position` is in"),
  position: count.describe("A result that shows it"),
});
export type TaskOnHosts = z.infer<typeof taskOnHosts>;

export const comparison = z.object({
  run,
  other: run,
  newlyChanged: z.array(taskOnHosts).describe("With drift that is new on a task that changed before too"),
  changedInBoth: z.array(taskOnHosts),
  nowQuiet: z.array(taskOnHosts),
  nowSilenced: z.array(taskOnHosts).describe("Changed in the other run; here it still wrote, and reported ok"),
  newlyFailing: z.array(taskOnHosts),
  newlyUnreachable: z.array(taskOnHosts),
  noLongerFailing: z.array(taskOnHosts).describe("Failed or unreachable in the other run"),
  handlersStopped: z.array(taskOnHosts).describe("Fired in the other run, and not in this one"),
  notObserved: z.array(taskOnHosts).describe("Observed in the other run; here skipped, filtered out or not reached"),
  tasksAdded: z.array(taskRef).describe("New to the playbook, or a handler that only this run notified"),
  tasksGone: z.array(taskRef).describe("Gone from the playbook, as against left out by tags"),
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
    query: z.object({ all_hosts: flag.optional().describe("True lists every host") }),
    response: comparison,
  },
} as const satisfies RouteTable;
