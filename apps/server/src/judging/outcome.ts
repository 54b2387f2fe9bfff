// Reads what judging stored of a run.
import { blocks, type Db, type RunRow } from "@driftsift/store";
import { type Engine1Evidence, type Outcome, type StoredEvidence, shownEvidence } from "@driftsift/verdict";
import { Problem } from "../problem.ts";

export const storedOutcome = async (db: Db, runId: number) => (await blocks.readAll<Outcome>(db, runId, "outcome"))[0];

export const detailsPruned = () =>
  new Problem(410, "The project's retention has removed this run's details. Its summary is all that is left.");

/** By content, so never stale. Paging through a large run would otherwise parse all of it for every page. */
const lately = new Map<string | undefined, Outcome>();
const outcomesKept = 4;

export async function outcomeOf(db: Db, run: RunRow): Promise<Outcome> {
  const hash = await blocks.hashOf(db, run.id, "outcome");
  const outcome = hash && (lately.get(hash) ?? (await storedOutcome(db, run.id)));
  if (!outcome) throw detailsPruned();
  lately.delete(hash);
  lately.set(hash, outcome);
  if (lately.size > outcomesKept) lately.delete(lately.keys().next().value);
  return outcome;
}

export const storedEvidence = (db: Db, runId: number, lines: readonly number[]) =>
  blocks.readLines<StoredEvidence | Engine1Evidence>(db, runId, "evidence", lines);

export const evidenceOf = async (db: Db, runId: number, lines: readonly number[]) =>
  new Map([...(await storedEvidence(db, runId, lines))].map(([line, stored]) => [line, shownEvidence(stored)]));
