import { z } from "zod";
import { count, inProject, page, paging, projectName, text, time, webUrl } from "./common.ts";
import type { RouteTable } from "./route.ts";

export const role = z.enum(["viewer", "reviewer", "admin"]);
export type Role = z.infer<typeof role>;

const days = z.number().int().min(1).max(36_500);
const marks = z.array(text(500).trim().min(1)).max(200);

export const projectSettings = z.object({
  repositoryUrl: webUrl
    .nullable()
    .describe("Where `file:line` and commits link to. A user name, password, query or fragment in it is dropped."),
  quietDays: days.describe("A finding that no host has any more closes after this long, in the runs' time"),
  silentAfterHours: z
    .number()
    .int()
    .min(1)
    .max(87_600)
    .describe("A stream or host without a run for this long is silent"),
  retireHostsAfterDays: days
    .nullable()
    .describe("A host that no run has named for this long is retired. Null retires none."),
  overdueAfterDays: days
    .nullable()
    .describe("A change that has waited this long for an apply is overdue. Null sets no limit."),
  redactionPatterns: z
    .array(text(1000).min(1))
    .max(100)
    .describe("RE2 syntax. The first group, or else the match, is removed."),
  storeFileContents: z.boolean(),
  sensitivePaths: marks.describe("Drift in these paths, services or packages comes first. `*` stands for any text."),
  sensitiveModules: marks.describe("And drift that these modules find"),
  keepDetailsDays: days.nullable().describe("Results and evidence. Null keeps them."),
  keepSummariesDays: days.nullable().describe("The runs themselves. Null keeps them."),
});
export type ProjectSettings = z.infer<typeof projectSettings>;

export const project = z.object({
  name: z.string(),
  createdAt: time,
  role: role.describe("Yours"),
  hasRuns: z.boolean(),
  openDrift: count,
  settings: projectSettings,
});
export type Project = z.infer<typeof project>;

export const pruneReport = z.object({
  applied: z.boolean(),
  details: z.object({ runs: count, results: count }),
  summaries: z.object({ runs: count }),
  hosts: count.optional().describe("Retired hosts that go with the last of their details. Left out for none."),
});
export type PruneReport = z.infer<typeof pruneReport>;

const redactionReport = z.object({
  runs: count.describe("All that the project has stored"),
  changedRuns: count,
  values: count.describe("How many different values go"),
});
export type RedactionReport = z.infer<typeof redactionReport>;

const redactionPreview = redactionReport.extend({
  searchedRuns: count.describe("The newest, as many as ten seconds allow. The other counts are of these."),
  patterns: z.array(
    z.object({
      pattern: z.string(),
      values: count,
      examples: z
        .array(
          z.object({
            run: z.string(),
            task: z.string().nullable(),
            host: z.string().nullable(),
            before: z.string(),
            after: z.string(),
          }),
        )
        .describe("Up to five lines, each with another value"),
    }),
  ),
});
export type RedactionPreview = z.infer<typeof redactionPreview>;

export const projectRoutes = {
  "GET /projects": {
    summary: "The projects that you can read",
    access: "signed-in",
    query: paging,
    response: page(project),
  },
  "POST /projects": {
    summary: "Create a project",
    access: "admin",
    body: z.strictObject({ name: projectName }),
    response: project,
    status: 201,
  },
  "GET /projects/:project": { summary: "One project", access: "read", params: inProject, response: project },
  "PATCH /projects/:project": {
    summary: "Change a project's settings",
    access: "manage",
    params: inProject,
    body: projectSettings.partial().strict(),
    response: project,
  },
  "POST /projects/:project/redact": {
    summary: "Apply the project's redaction settings to its stored runs, for good",
    access: "manage",
    params: inProject,
    response: redactionReport,
  },
  "POST /projects/:project/redact/preview": {
    summary: "Show what redaction would remove from the stored runs. Changes nothing.",
    access: "manage",
    params: inProject,
    body: projectSettings
      .pick({ redactionPatterns: true, storeFileContents: true })
      .partial()
      .strict()
      .describe("Settings given here stand in for the project's"),
    response: redactionPreview,
  },
  "POST /projects/:project/prune": {
    summary: "Show what retention would delete and, with `confirm`, delete it",
    access: "manage",
    params: inProject,
    body: projectSettings
      .pick({ keepDetailsDays: true, keepSummariesDays: true, retireHostsAfterDays: true })
      .partial()
      .extend({ confirm: z.boolean().default(false) })
      .strict()
      .describe("Periods given here stand in for the project's"),
    response: pruneReport,
  },
} as const satisfies RouteTable;
