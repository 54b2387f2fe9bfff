import type { Run } from "@driftsift/ansible";
import { between, shifted } from "../time.ts";

const durationOf = ({ startedAt, endedAt }: Run) =>
  startedAt && endedAt ? Math.max(0, between(startedAt, endedAt)) : null;

/** For a run that is filed under this start, which need not be the one in its output. */
export function endOf(run: Run, startedAt: string): string | null {
  const duration = durationOf(run);
  return duration === null ? null : shifted(startedAt, duration);
}

/** What the output says of the run as a whole. It outlives the run's details. */
export function factsOf(run: Run) {
  return {
    format: run.format,
    complete: run.complete,
    plays: run.plays.length,
    durationMs: durationOf(run),
    ansibleVersion: run.hints.ansibleVersion ?? null,
    limit: run.hints.limit ?? null,
    tags: run.hints.tags ?? [],
  };
}

export const storedFacts = (row: { facts: string }): ReturnType<typeof factsOf> => JSON.parse(row.facts);
