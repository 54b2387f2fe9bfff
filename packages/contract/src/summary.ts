import { z } from "zod";
import { count, inProject, instant, label, time } from "./common.ts";
import { editWindow } from "./evidence.ts";
import { finding, timelineEntry } from "./findings.ts";
import { noiseItem } from "./noise.ts";
import type { RouteTable } from "./route.ts";

const period = z.object({
  from: instant.optional().describe("By default, a week before `to`"),
  to: instant.optional().describe("By default, now"),
  environment: label.optional(),
});
const listed = z.object({ total: count, items: z.array(finding).describe("The first 100, as they stood then") });

export const driftStatus = z
  .enum(["live", "muted", "closed", "corrected", "gone", "replaced", "wrong-verdict"])
  .describe(
    "At the period's end. `closed`: by a person, and no run has looked since. `corrected`: by an apply. " +
      "`gone`: put right in another way, or adopted. `replaced`: by another edit.",
  );
export type DriftStatus = z.infer<typeof driftStatus>;

export const reportedDrift = z
  .object({
    finding: finding.pick({ id: true, url: true, task: true, playbook: true, environment: true }),
    hosts: z.array(z.string()),
    status: driftStatus,
    sensitive: z.boolean(),
    change: z.string().describe("What changed. Backticks mark code."),
    window: editWindow.nullable(),
    foundAt: time,
    endedAt: time.nullable(),
    decisions: z.array(timelineEntry).describe("What people decided and wrote, up to the period's end"),
  })
  .describe("One edit, on the hosts that share its window and its fate");
export type ReportedDrift = z.infer<typeof reportedDrift>;

const figures = z.object({
  found: count.describe("Edits found, counted once for each host"),
  opened: count,
  closed: count,
  medianTimeToCloseMs: z.number().nullable(),
});
const day = z.string().describe("A date, in UTC");

export const coverage = z.object({
  runs: count,
  hostCount: count,
  checkedHostCount: count,
  hosts: z
    .array(
      z.object({
        environment: z.string(),
        names: z.array(z.string()),
        checked: z.array(day),
        unreachable: z.array(day).describe("Days on which every run that tried failed to reach them"),
      }),
    )
    .describe("Hosts with the same days share an entry. Those checked least come first."),
  blind: z
    .array(z.object({ task: z.string(), playbook: z.string(), environment: z.string(), runs: count }))
    .describe("Tasks that a dry run could not predict"),
  partialRuns: z.object({ leftOut: count, incomplete: count, failures: count }),
});
export type Coverage = z.infer<typeof coverage>;

export const reviewSummary = z.object({
  from: time,
  to: time,
  environment: z.string().nullable(),
  opened: listed.describe("Each time that one opened or recurred in the period. These lists leave noise out."),
  closed: listed.describe("Each closing in the period, also of a finding that came back"),
  stillOpen: listed.describe("At the period's end"),
  muted: listed.describe("At the period's end"),
  medianTimeToCloseMs: z.number().nullable(),
  noiseFixed: z.array(noiseItem),
  found: figures.shape.found,
  drift: z.object({
    counts: z.record(driftStatus, count).describe("Counted once for each host"),
    total: count,
    items: z.array(reportedDrift).describe("The first 1,000, live drift first. The Markdown has them all."),
  }),
  before: figures.describe("The period of the same length that ends where this one starts"),
  trend: z
    .array(z.object({ from: time, found: count, foundBefore: count }))
    .describe("By day, or in 30 steps for a period of over 62 days"),
  coverage,
});
export type ReviewSummary = z.infer<typeof reviewSummary>;

export const summaryRoutes = {
  "GET /projects/:project/summary": {
    summary: "The drift of a period, what the review made of it, and what the runs covered",
    access: "read",
    params: inProject,
    query: period,
    response: reviewSummary,
  },
  "GET /projects/:project/summary/markdown": {
    summary: "The same summary as Markdown",
    access: "read",
    params: inProject,
    query: period,
    response: z.string(),
    produces: "text/markdown",
  },
} as const satisfies RouteTable;
