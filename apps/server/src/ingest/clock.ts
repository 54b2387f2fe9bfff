import { type Run, withTimesMoved } from "@driftsift/ansible";
import { counted } from "@driftsift/verdict";
import { between, hour, minute, now } from "../time.ts";

/** Clocks that are kept in time differ by far less. */
const tolerance = minute;

const inWords = (ms: number) =>
  ms < 2 * hour ? counted(Math.round(ms / minute), "minute") : counted(Math.round(ms / hour), "hour");

/**
 * A run from the future would stay its stream's newest, and no run could reopen a finding until that time had come.
 * So such runs are moved back, all by as much, until the last of them ends now.
 */
export function outOfTheFuture(runs: readonly Run[], warnings: string[]): readonly Run[] {
  const aheadBy = (time: string | null) => (time ? between(now(), time) : 0);
  const early = new Set(runs.filter((run) => aheadBy(run.startedAt) > tolerance));
  if (!early.size) return runs;
  const skew = [...early].reduce((most, run) => Math.max(most, aheadBy(run.startedAt), aheadBy(run.endedAt)), 0);
  warnings.push(
    `The run says that it started in the future: its clock is about ${inWords(skew)} ahead of the server's. ` +
      "It is placed at the time of this upload. Set the clock of the machine that ran Ansible.",
  );
  return runs.map((run) => (early.has(run) ? withTimesMoved(run, -skew) : run));
}
