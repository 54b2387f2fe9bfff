// Engine 1 kept only a hash of what a mute was about, and the hash is of the redacted line. Where its runs are pruned and
// that line is now redacted otherwise, the diff that the finding has kept is all there is to go by.
import type { Db } from "@driftsift/store";
import type { Diff, Judgement, KnownEvidence, Review, RunContext } from "@driftsift/verdict";
import { evidenceIn } from "../review/known-facts.ts";

const textOf = (units: readonly { readonly diffs: readonly Diff[] }[]): string =>
  units
    .flatMap(({ diffs }) => diffs)
    .map((diff) => (diff.kind === "text" ? `${diff.before}\n\0\n${diff.after}` : JSON.stringify(diff)))
    .join("\n\0\n");

/** The known evidence without facts that this run shows again, with the facts that it has now. */
export async function recognisedByDiff(
  db: Db,
  known: readonly KnownEvidence[],
  review: Review,
  { changes }: Judgement,
  { id, sameText }: RunContext,
): Promise<Map<KnownEvidence, KnownEvidence>> {
  const recognised = new Map<KnownEvidence, KnownEvidence>();
  for (const each of known.filter(({ facts, engine1Through }) => facts.length === 0 && engine1Through !== null)) {
    const candidates = changes.filter(({ taskKey, facts }) => taskKey === each.taskKey && facts.length > 0);
    if (candidates.length === 0) continue;
    const evidence = review.findings
      .filter(({ taskKey }) => taskKey === each.taskKey)
      .flatMap((finding) => finding.evidence.filter(([fingerprint]) => fingerprint === each.fingerprint));
    const [kept] = await evidenceIn(db, { evidence });
    const was = kept && textOf(kept.stored.units);
    const same = was && candidates.find(({ units }) => sameText?.(was, textOf(units)));
    // What still reads as engine 1 stored it is recognised by its hash, on every host.
    if (same && "reason" in kept.stored && textOf(same.units) === was) continue;
    if (same)
      recognised.set(each, { ...each, facts: same.facts.map((fact) => ({ ...fact, host: same.host, run: id })) });
  }
  return recognised;
}
