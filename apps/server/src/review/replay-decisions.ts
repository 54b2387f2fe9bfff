import { type Db, decisions } from "@driftsift/store";
import {
  applyDecision,
  type Decision,
  emptyReview,
  findingKey,
  type Memory,
  type Review,
  reviewShard,
} from "@driftsift/verdict";

export const decisionIn = ({ standing, overrules }: { standing: string; overrules: string | null }): Decision => ({
  standing: JSON.parse(standing),
  overrules: JSON.parse(overrules ?? "{}"),
});

/**
 * The stream's review with the decisions made since its last run: all of them, or those anchored before a run.
 * Decisions take their place among the runs by their anchor, so the order of uploads cannot change the outcome.
 */
export async function reviewWithDecisions(
  db: Db,
  memory: Memory,
  stream: { id: number; playbook: string },
  before?: string,
): Promise<Review> {
  const review = (memory.get(reviewShard(stream.playbook)) as Review | undefined) ?? emptyReview();
  const findings = new Map(review.findings.map((finding) => [findingKey(finding), finding]));
  for (const decision of await decisions.standings(db, stream.id, review.through, before)) {
    const finding = findings.get(findingKey(decision));
    if (finding) applyDecision(finding, decisionIn(decision));
    else review.waiting[findingKey(decision)] = decisionIn(decision).standing;
  }
  return review;
}
