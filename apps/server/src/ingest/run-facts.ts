import type { Run } from "@driftsift/ansible";
import { between } from "../time.ts";

/** What the output says of the run as a whole. It outlives the run's details. */
export function factsOf(run: Run) {
  return {
    format: run.format,
    complete: run.complete,
    plays: run.plays.length,
    durationMs: run.startedAt && run.endedAt ? Math.max(0, between(run.startedAt, run.endedAt)) : null,
    ansibleVersion: run.hints.ansibleVersion ?? null,
    limit: run.hints.limit ?? null,
    tags: run.hints.tags ?? [],
  };
}

export const storedFacts = (row: { facts: string }): ReturnType<typeof factsOf> => JSON.parse(row.facts);
