import type { Change, Judgement, Reported, Verdict } from "../model.ts";
import type { EvidenceIndex, Recognised } from "./known-evidence.ts";
import type { FindingKind } from "./tracked.ts";

export type GroupKind = Verdict | "silenced";

export interface RunInReview {
  readonly id: string;
  readonly startedAt: string;
  /** Orders runs, and places people's decisions among them. */
  readonly sortKey: string;
  /** How long no host must have a finding before it closes by itself. */
  readonly quietDays: number;
}

/** A person's verdict on one piece of evidence. */
export interface VerdictCorrection {
  readonly taskKey: string;
  readonly fingerprint: string;
  readonly verdict: Verdict;
  /** Of the finding in which it was made. */
  readonly kind: FindingKind;
  /** The sort keys of the first run that it holds for, and of the newest run when it was made. */
  readonly fromKey: string;
  readonly anchor: string;
  readonly actor: string;
  readonly at: string;
  readonly reason: string | null;
}

/** A change or a silenced write, with a person's verdict standing in place of the engine's where there is one. */
export interface Decided extends Pick<Recognised, "fingerprint" | "partOf"> {
  readonly reported: Reported;
  readonly change: Change | null;
  readonly kind: GroupKind;
  readonly correction: VerdictCorrection | null;
}

/** The changes by position, the commands that would have run, and the silenced writes: the order in which their evidence is stored. */
export function withDecisions(
  judgement: Judgement,
  run: RunInReview,
  corrections: readonly VerdictCorrection[],
  known: EvidenceIndex,
): Decided[] {
  const inForce = new Map(
    corrections
      .filter(({ fromKey }) => fromKey <= run.sortKey)
      .map((each) => [`${each.fingerprint} ${each.taskKey}`, each]),
  );
  const changes = [...judgement.changes, ...judgement.wouldHaveRun].map((change): Decided => {
    const { fingerprint, partOf, wasDriftToEngine1 } = known.recognise(change, run);
    const [correction = null] = [fingerprint, ...partOf].flatMap(
      (each) => inForce.get(`${each} ${change.taskKey}`) ?? [],
    );
    // Mere doubt does not take a finding, and the decisions on it, away from a team that upgrades.
    const verdict = change.verdict === "undecided" && wasDriftToEngine1 ? "drift" : change.verdict;
    return { reported: change, change, fingerprint, partOf, kind: correction?.verdict ?? verdict, correction };
  });
  const silenced = judgement.silenced.map((reported): Decided => {
    return {
      reported,
      change: null,
      fingerprint: reported.fingerprint,
      partOf: [],
      kind: "silenced",
      correction: null,
    };
  });
  return [...changes, ...silenced];
}
