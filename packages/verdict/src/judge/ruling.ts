import type { RunRef } from "../memory/shapes.ts";
import type { CauseId, Verdict } from "../model.ts";

export interface Ruling {
  readonly verdict: Verdict;
  readonly cause: CauseId | null;
  readonly reason: string;
  /** For drift: what was done to the host, as far as the output shows it. */
  readonly essence?: string;
  /** For drift that an earlier run saw better than this one does. */
  readonly fingerprint?: string;
  /** For drift: the run that it happened after, where that is not the one in which the host last matched. */
  readonly clean?: RunRef;
}

const ruling =
  (verdict: Verdict) =>
  (reason: string): Ruling => ({ verdict, cause: null, reason });

export const drift = ruling("drift");
export const undecided = ruling("undecided");
export const intended = ruling("intended");
export const followUp = ruling("follow-up");
