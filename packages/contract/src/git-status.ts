import { z } from "zod";
import { count, flag, inProject, label, mode, page, paging, runRef, text, time } from "./common.ts";
import type { RouteTable } from "./route.ts";

const difference = z.enum(["drift", "override", "undecided", "waiting"]);
export const gitState = z.enum([...difference.options, "unknown", "matches"]);
export type GitState = z.infer<typeof gitState>;

export const gitStatus = z.object({
  host: z.string(),
  hostId: z.string(),
  environment: z.string(),
  playbook: z.string().nullable().describe("Null for a host of which no run is left"),
  state: gitState.describe("That of its most serious difference"),
  unknown: z
    .enum([
      "unreachable",
      "failed",
      "incomplete",
      "left-out",
      "uncommitted",
      "silent",
      "commit-moved",
      "rebuilt",
      "no-run",
    ])
    .nullable()
    .describe("Why it may differ in more than is listed"),
  run: runRef.extend({ mode, commit: z.string().nullable() }).nullable().describe("The last that tried the host"),
  waitingSince: time.nullable(),
  overdue: z.boolean().describe("A change has waited longer than the project's `overdueAfterDays`"),
  differences: z
    .array(
      z.object({
        kind: difference,
        task: z.string(),
        taskId: z.string(),
        since: time,
        commit: z.string().nullable().describe("Of a waiting change: that of the first check that showed it"),
        findingId: z.string().nullable(),
      }),
    )
    .describe("The most serious first, and within a kind the oldest: the first 20"),
  differenceCount: count,
});
export type GitStatus = z.infer<typeof gitStatus>;

export const gitStatusFilter = z.object({
  state: gitState.optional(),
  overdue: flag.optional(),
  environment: label.optional(),
  playbook: label.optional(),
  host: text(500).optional(),
  q: text(200).optional().describe("A part of the host's name"),
  group: text(500).optional(),
});
export type GitStatusFilter = z.infer<typeof gitStatusFilter>;

export const gitStatusRoutes = {
  "GET /projects/:project/git-status": {
    summary: "For each host and playbook: whether it matches git, and if not, how it differs and since when",
    access: "read",
    params: inProject,
    query: paging.extend(gitStatusFilter.shape),
    response: page(gitStatus).extend({
      counts: z.record(gitState, count).describe("Under every filter but `state` and `overdue`"),
      overdue: count,
    }),
  },
} as const satisfies RouteTable;
