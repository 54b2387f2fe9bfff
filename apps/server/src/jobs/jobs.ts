import { takeIn } from "../ingest/take-in.ts";
import { catchUpStep } from "../judging/catch-up-step.ts";
import { rebuildStep } from "../judging/rebuild.ts";
import { setBranches } from "../judging/set-branches.ts";
import { unmarkRebuilt } from "../operations/rebuilt-hosts.ts";
import { redactAgain } from "../operations/redact-again.ts";
import { previewRedaction } from "../operations/redact-preview.ts";
import { eraseRun } from "../operations/remove-run.ts";
import { prune } from "../operations/retention.ts";
import { makePlan } from "../plans/make-plan.ts";
import { editFindings, undoEdits } from "../review/orders.ts";
import { summarise, summaryInWords } from "../summary/summarise.ts";
import { findingOutline, findingRevert } from "../views/finding-outline.ts";
import { compareRequests } from "../views/request-differences.ts";
import { rawDocument, searchResults } from "../views/whole-run.ts";
import type { WorkerContext } from "./worker-context.ts";

/** Everything whose cost grows with the size of a run, and so must stay off the thread that answers requests. */
export const jobs = {
  takeIn,
  makePlan,
  compareRequests,
  catchUpStep,
  setBranches,
  eraseRun,
  redactAgain,
  previewRedaction,
  prune,
  editFindings,
  undoEdits,
  unmarkRebuilt,
  summarise,
  summaryInWords,
  rawDocument,
  searchResults,
  findingOutline,
  findingRevert,
  rebuildStep: ({ store }: WorkerContext, environment: { projectId: number; id: number }) =>
    rebuildStep(store, environment.projectId, environment.id),
};

export type JobName = keyof typeof jobs;
export type JobInput<Name extends JobName> = Parameters<(typeof jobs)[Name]>[1];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;

/** Errors lose their class between threads, so a refusal travels as data. */
export type JobReply =
  | { readonly kind: "done"; readonly output: unknown }
  | { readonly kind: "refused"; readonly status: number; readonly detail: string; readonly retryAfterSeconds?: number }
  | { readonly kind: "broken"; readonly stack: string };
