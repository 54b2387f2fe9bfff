import { z } from "zod";
import {
  byId,
  count,
  done,
  flag,
  inProject,
  instant,
  label,
  mode,
  page,
  paging,
  proof,
  text,
  time,
  verdictCounts,
  webUrl,
} from "./common.ts";
import type { RouteTable } from "./route.ts";

export const run = z.object({
  id: z.string(),
  url: z.string(),
  project: z.string(),
  playbook: z.string(),
  environment: z.string(),
  startedAt: time,
  durationMs: count.nullable(),
  uploadedAt: time,
  format: z.string(),
  ansibleVersion: z.string().nullable(),
  mode,
  modeInferred: z.boolean(),
  preview: z.boolean().describe("A check from a branch that its environment does not follow"),
  fresh: z.boolean(),
  complete: z.boolean(),
  pruned: z.boolean().describe("Retention removed its results and evidence"),
  commit: z.string().nullable(),
  uncommitted: z.boolean().describe("Its checkout had edits that the commit lacks"),
  branch: z.string().nullable(),
  ciUrl: z.string().nullable(),
  hosts: count,
  results: count,
  changed: count,
  failed: count,
  unreachable: count,
  skipped: count,
  silenced: count,
  leftOut: count.describe("Tasks that it did not look at: left out by tags, or holding drift from an earlier run"),
  verdicts: verdictCounts,
  proofs: z.record(proof, count).nullable().describe("What a dry run proved; null for an apply"),
  caveats: z
    .array(z.enum(["no-hosts", "incomplete", "failures", "unreachable", "blind", "silenced", "left-out"]))
    .describe("Why a run without drift is still not plainly clean"),
});
export type Run = z.infer<typeof run>;

export const runDetail = run.extend({
  previous: z.string().nullable().describe("The run before it in its stream"),
  next: z.string().nullable(),
  limit: z.string().nullable(),
  tags: z.array(z.string()).readonly(),
});
export type RunDetail = z.infer<typeof runDetail>;

/** CI systems pass an unset variable as an empty value. */
const unlessEmpty = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value: z.input<Schema> | "" | undefined) => (value === "" ? undefined : value), schema.optional());

export const uploadQuery = z
  .object({
    playbook: unlessEmpty(label),
    environment: unlessEmpty(label),
    mode: unlessEmpty(mode),
    commit: unlessEmpty(label),
    uncommitted: unlessEmpty(flag).describe("The checkout had edits that the commit lacks"),
    branch: unlessEmpty(text(500)),
    ci_url: unlessEmpty(webUrl),
    checkout: unlessEmpty(text(4096)).describe("The root of the repository where Ansible ran, for links to the source"),
    fresh: unlessEmpty(flag),
    host: unlessEmpty(text(255).trim().min(1)).describe("The name of the host that Ansible called `localhost`"),
  })
  .partial();
export type UploadQuery = z.infer<typeof uploadQuery>;

export const uploadAnswer = z.object({
  runs: z.array(
    run
      .pick({ id: true, url: true, hosts: true, results: true, changed: true, verdicts: true, preview: true })
      .extend({ duplicate: z.boolean() }),
  ),
  warnings: z.array(z.string()),
});
export type UploadAnswer = z.infer<typeof uploadAnswer>;

export const runFilter = z.object({
  playbook: label.optional(),
  environment: label.optional(),
  mode: mode.optional(),
  branch: text(500).optional(),
  commit: label.optional(),
  host: text(500).optional(),
  from: instant.optional(),
  to: instant.optional(),
  has_drift: flag.optional(),
});
export type RunFilter = z.infer<typeof runFilter>;

export const runRoutes = {
  "POST /projects/:project/runs": {
    summary: "Upload Ansible's output as it was saved. Answers 200 when the project already has every run in it.",
    access: "upload",
    createsProject: true,
    params: inProject,
    query: uploadQuery,
    response: uploadAnswer,
    status: 201,
  },
  "GET /projects/:project/runs": {
    summary: "Runs, newest start first",
    access: "read",
    params: inProject,
    query: paging.extend(runFilter.shape),
    response: page(run),
  },
  "GET /runs/:id": { summary: "One run", access: "read", params: byId, response: runDetail },
  "DELETE /runs/:id": {
    summary: "Erase a run, and judge the later ones again",
    access: "manage",
    params: byId,
    response: done,
  },
  "GET /runs/:id/raw": {
    summary: "The run as a json-callback document, redacted",
    access: "read",
    params: byId,
    response: z.string(),
    produces: "application/json",
  },
} as const satisfies RouteTable;
