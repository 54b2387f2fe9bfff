import { z } from "zod";
import { byId, causeId, count, flag, page, paging, ruleId, text, time, verdict } from "./common.ts";
import { correction, editWindow, evidence } from "./evidence.ts";
import { advice } from "./noise.ts";
import type { RouteTable } from "./route.ts";
import { run } from "./runs.ts";
import { taskRef } from "./tasks.ts";

export const change = z.object({
  position: count.describe("The result's place in the run"),
  host: z.string(),
  task: z.string(),
  taskId: z.string(),
  path: z.string().nullable(),
  verdict,
  cause: causeId.nullable(),
  rule: ruleId,
  reason: z.string(),
  window: editWindow.nullable(),
  fingerprint: z.string().describe("Equal for the same evidence, on any host and in any run"),
  muted: z.boolean(),
  new: z.boolean().describe("The review queue did not know this evidence before this run"),
  engineVerdict: verdict,
  correction: correction.nullable(),
});
export type Change = z.infer<typeof change>;

export const groupKind = z.enum([...verdict.options, "silenced"]);
export type GroupKind = z.infer<typeof groupKind>;

export const changeGroup = z
  .object({
    key: z.string(),
    kind: groupKind,
    task: taskRef,
    title: z.string().describe("The task's name, or under an include in a loop, its name for this item"),
    sensitive: z.boolean().describe("Drift in a path or module that the project marks so"),
    windows: z
      .array(editWindow.extend({ hostCount: count, hosts: z.array(z.string()).describe("The first 50") }))
      .describe("Its hosts by when they drifted, earliest first: the first 50 windows"),
    fingerprint: z.string(),
    hostCount: count,
    hosts: z.array(z.string()).describe("The first 50. `changes` with `task` and `fingerprint` lists them all."),
    position: count.describe("The result whose evidence is shown"),
    evidence,
    advice: advice.nullable(),
    trigger: taskRef.nullable().describe("For a follow-up: the task that set it off"),
    oddOneOut: z.boolean(),
    predicted: z.boolean(),
    waitingSince: time.nullable().describe("The first check that asked for it, where it is new and not yet applied"),
    overdue: z.boolean().describe("By this run it had waited longer than the project's `overdueAfterDays`"),
    muted: z.boolean(),
    new: z.boolean(),
    engineVerdict: verdict.nullable(),
    correction: correction.nullable(),
    findingId: z.string().nullable(),
  })
  .describe("The hosts on which one task has the same verdict and evidence");
export type ChangeGroup = z.infer<typeof changeGroup>;

export const blindSpot = z.object({
  task: taskRef,
  kind: z.enum(["blind", "maybe-blind", "executed-and-changed", "dry-run-failure"]),
  text: z.string(),
  hostCount: count,
});
export type BlindSpot = z.infer<typeof blindSpot>;

export const rulePage = z.object({
  id: z.string(),
  section: z.string(),
  verdict: groupKind,
  when: z.string().describe("When it applies. Backticks mark code."),
});

export const changeRoutes = {
  "GET /rules": {
    summary: "The rules that give verdicts, in the order in which they are tried",
    access: "signed-in",
    response: page(rulePage),
  },
  "GET /runs/:id/changes": {
    summary: "The run's changes with their verdicts, in the run's order",
    access: "read-own",
    params: byId,
    query: paging.extend({
      verdict: verdict.optional(),
      host: text(500).optional(),
      task: text(100).optional().describe("A task's id"),
      fingerprint: text(100).optional(),
    }),
    response: page(change),
  },
  "GET /runs/:id/changes/groups": {
    summary: "Changes and silenced writes grouped by evidence: drift, undecided, silenced, intended, follow-up, noise",
    access: "read-own",
    params: byId,
    query: paging.extend({
      kind: groupKind.optional(),
      host: text(500).optional(),
      diffs: flag.optional().describe("False leaves the diffs out"),
    }),
    response: page(changeGroup).extend({
      total: count,
      run: run.describe("So that a gate knows how far the run can be trusted"),
      overdueAfterDays: count.nullable().describe("The project's setting. With null, no group is ever overdue."),
    }),
  },
  "GET /runs/:id/evidence/:line": {
    summary: "The whole of evidence that a list has marked as `omitted`",
    access: "read-own",
    params: byId.extend({
      line: z.coerce
        .number<number>()
        .int()
        .min(0)
        .max(2 ** 31 - 1),
    }),
    response: evidence,
  },
  "GET /runs/:id/changes/blind-spots": {
    summary: "The tasks whose changes a dry run could not predict, and its warnings",
    access: "read-own",
    params: byId,
    query: paging,
    response: page(blindSpot),
  },
} as const satisfies RouteTable;
