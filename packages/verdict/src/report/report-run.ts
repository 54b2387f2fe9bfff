import { placedResults, type Run } from "@driftsift/ansible";
import type { Judgement } from "../model.ts";
import { buildOutcome } from "./build-outcome.ts";
import { type RunInReview, type VerdictCorrection, withDecisions } from "./decisions.ts";
import { EvidenceIndex, type KnownEvidence } from "./known-evidence.ts";
import type { Outcome } from "./outcome.ts";
import { reviewedRun } from "./sightings.ts";
import { type FindingStep, watchSteps } from "./steps.ts";
import { type StoredEvidence, toStore } from "./stored-evidence.ts";
import { trackInPlace } from "./track-late.ts";
import type { Review } from "./tracked.ts";
import type { News, ReviewedRun } from "./tracker.ts";
import { entriesOf } from "./views.ts";

export interface Decisions {
  readonly corrections: readonly VerdictCorrection[];
  readonly known: readonly KnownEvidence[];
  /** For a run that engine 1 judged. It says exactly what that engine made of each change, whatever the rules are now. */
  readonly earlier?: Outcome;
}

export interface RunReport {
  /** A task's `id` in it is its key. */
  readonly outcome: Outcome;
  /** One for each of the outcome's `observed`. */
  readonly evidence: readonly StoredEvidence[];
  /** What the review did not know before this run. */
  readonly news: readonly News[];
  readonly steps: readonly FindingStep[];
  /** The run as the review takes it in. */
  readonly reviewed: ReviewedRun;
  /** False if the review had later runs, and this one cannot simply be added. The review and the news are then void. */
  readonly fits: boolean;
  readonly learnt: readonly KnownEvidence[];
}

/** Makes the report of a judged run, for the server and the command alike, and moves the stream's review on by it. */
export function reportRun(
  review: Review,
  run: Run,
  judgement: Judgement,
  place: RunInReview,
  { corrections, known, earlier }: Decisions = { corrections: [], known: [] },
): RunReport {
  const results = placedResults(run);
  const index = new EvidenceIndex(
    known,
    new Map(earlier && entriesOf(earlier).map(({ position, group }) => [position, group.fingerprint])),
  );
  const decided = withDecisions(judgement, place, corrections, index, review);
  const reviewed = reviewedRun(place, judgement, results, decided);
  const stepsOf = watchSteps(review, reviewed.mark);
  const tracked = trackInPlace(review, reviewed);
  const news = tracked ?? [];
  const newLines = new Set(news.flatMap(({ sightings }) => sightings.map(({ line }) => line)));
  return {
    outcome: buildOutcome(judgement, results, decided, newLines),
    evidence: decided.map(toStore),
    news,
    steps: stepsOf(news),
    reviewed,
    fits: tracked !== null,
    learnt: index.learnt(),
  };
}
