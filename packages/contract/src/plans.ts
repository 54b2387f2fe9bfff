import { z } from "zod";
import { byIdInProject, causeId, count, done, inProject, page, paging, text, time } from "./common.ts";
import { findingState } from "./findings.ts";
import { advice } from "./noise.ts";
import type { RouteTable } from "./route.ts";
import { uploadQuery } from "./runs.ts";

const hosts = { hosts: z.array(z.string()).readonly().describe("The first 50"), hostCount: count };
const entry = z.object({ task: z.string(), source: z.string().nullable(), ...hosts });
export type PlanEntry = z.infer<typeof entry>;

const plannedDiff = entry.extend({
  lines: z
    .array(z.string())
    .readonly()
    .describe("A unified diff for the first host: `-` is what it holds, `+` what the task wants, `@@` a place"),
  linesLeftOut: count,
  reason: z.string().nullable(),
  doubtful: z.boolean().describe("The output does not show whether the host or the request moved"),
  since: z.object({ at: time, commit: z.string().nullable() }).nullable().describe("For a change that is waiting"),
  findings: z
    .array(z.object({ id: z.string(), url: z.string(), state: findingState }))
    .describe("For a hand edit, as they stood when the plan was made. Empty if no run has reported the edit yet."),
});
export type PlannedDiff = z.infer<typeof plannedDiff>;

const plannedRestart = entry.extend({
  service: z.string().nullable(),
  because: z.enum(["branch", "hand-edit", "waiting", "noise"]).nullable(),
});
export type PlannedRestart = z.infer<typeof plannedRestart>;

const plannedNoise = entry.extend({ cause: causeId.nullable(), reason: z.string(), advice: advice.nullable() });
export type PlannedNoise = z.infer<typeof plannedNoise>;

const unseen = entry.extend({
  kind: z.enum(["blind", "maybe-blind", "executed-and-changed", "failed", "left-out"]),
  reason: z.string(),
  brought: z.boolean().describe("The branch adds or edits the task"),
});
export type PlanUnseen = z.infer<typeof unseen>;

export const planSummary = z.object({
  id: z.string(),
  url: z.string(),
  playbook: z.string(),
  environment: z.string(),
  branch: z.string().nullable(),
  commit: z.string().nullable(),
  ciUrl: z.string().nullable(),
  startedAt: time,
  counts: z
    .object({
      hosts: count,
      changedHosts: count,
      changes: count,
      restarts: count,
      overwrites: count,
      waiting: count,
      noiseAdded: count,
      noiseFixed: count,
      noisyTasks: count.describe("Those whose known noise is left out"),
      unseen: count,
    })
    .describe("Of tasks, but for the first two"),
});
export type PlanSummary = z.infer<typeof planSummary>;

export const plan = planSummary.extend({
  baseline: z
    .object({ commit: z.string().nullable() })
    .nullable()
    .describe("The playbook's last run here. Null without one: all that differs then counts as the branch's."),
  complete: z.boolean(),
  rechecked: z.boolean().describe("A second check showed which values move by themselves"),
  changes: z.array(plannedDiff).describe("What the branch changes"),
  restarts: z.array(plannedRestart),
  overwrites: z.array(plannedDiff).describe("Hand edits that the apply would undo"),
  waiting: z.array(plannedDiff).describe("What the apply would bring without the branch too"),
  removed: z.array(entry).describe("Tasks that the branch takes out"),
  noiseAdded: z.array(plannedNoise),
  noiseFixed: z.array(plannedNoise),
  silenced: z.array(plannedNoise).describe("Tasks that the branch has report ok, though they write"),
  unseen: z.array(unseen),
  unreachable: z.object(hosts),
  behind: z.object(hosts).describe("Changed hosts that were last looked at before the baseline's commit"),
  notChecked: z.object(hosts).describe("Hosts that the playbook has had, and that the check did not name"),
  entriesLeftOut: count.describe("A list holds at most 500"),
});
export type Plan = z.infer<typeof plan>;

export const planAnswer = z.object({
  plan,
  doubts: z.object({
    recheck: z.boolean().describe("Sending this check with a second one would show values that move by themselves"),
    times: z
      .array(z.string())
      .readonly()
      .describe("Taken for time stamps. Send those that stand in the checkout as they are in `written`."),
  }),
  warnings: z.array(z.string()),
});
export type PlanAnswer = z.infer<typeof planAnswer>;

export const planRoutes = {
  "POST /projects/:project/plans": {
    summary: "Make a plan from a check with diffs, or from two of one checkout. It changes no finding.",
    access: "upload",
    createsProject: true,
    params: inProject,
    query: uploadQuery
      .omit({ mode: true, fresh: true, uncommitted: true })
      .extend({ written: text(2000).optional().describe("Some of `doubts.times`, one on each line") }),
    response: planAnswer,
    status: 201,
  },
  "GET /projects/:project/plans": {
    summary: "Plans, newest first",
    access: "read",
    params: inProject,
    query: paging,
    response: page(planSummary),
  },
  "GET /projects/:project/plans/:id": { summary: "One plan", access: "read", params: byIdInProject, response: plan },
  "DELETE /projects/:project/plans/:id": {
    summary: "Delete a plan for good",
    access: "manage",
    params: byIdInProject,
    response: done,
  },
} as const satisfies RouteTable;
