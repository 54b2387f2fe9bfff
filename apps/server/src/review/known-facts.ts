// The facts behind the evidence that people decided on. They outlive the runs that showed them.
import { type Db, type FindingRow, findings, knownEvidence, type RunRow, runs } from "@driftsift/store";
import { factsIn, type HostFact, notClosed, type Tracked } from "@driftsift/verdict";
import { storedEvidence } from "../judging/outcome.ts";
import type { StoredRedactor } from "../operations/redact-stored.ts";
import { trackedOf } from "./finding-row.ts";

/** The evidence whose runs are still stored. */
export async function evidenceIn(db: Db, { evidence }: Pick<Tracked, "evidence">) {
  const kept = [];
  for (const runId of new Set(evidence.map(([, run]) => run))) {
    const run = await runs.byPublicId(db, runId);
    const inRun = evidence.filter(([, each]) => each === runId);
    const lines = inRun.map(([, , line]) => line);
    const byLine = run && (await storedEvidence(db, run.id, lines));
    for (const [fingerprint, , line] of inRun) {
      const stored = byLine?.get(line);
      if (stored) kept.push({ fingerprint, stored, facts: factsIn(stored, runId) });
    }
  }
  return kept;
}

/** By fingerprint. */
export const factsShown = async (db: Db, finding: Tracked): Promise<Map<string, HostFact[]>> =>
  new Map(
    (await evidenceIn(db, finding)).flatMap(({ fingerprint, facts }) => (facts.length ? [[fingerprint, facts]] : [])),
  );

export async function keepFacts(db: Db, { taskId, subject }: FindingRow, finding: Tracked): Promise<void> {
  const known = [...(await factsShown(db, finding))].map(([fingerprint, facts]) => ({
    fingerprint,
    facts,
    subject: subject || null,
  }));
  await knownEvidence.add(db, taskId, known);
  if (subject)
    await knownEvidence.setSubject(
      db,
      taskId,
      known.map(({ fingerprint }) => fingerprint),
      subject,
    );
}

/** So that what the queue has, decided on or not, goes on matching the runs that are redacted in this way from now on. */
export async function redactKnownFacts(db: Db, projectId: number, redactor: StoredRedactor): Promise<void> {
  const unclosed = { states: notClosed, kinds: ["drift", "undecided"] } as const;
  for (const row of await findings.list(db, projectId, unclosed)) {
    const finding = trackedOf(row);
    await keepFacts(db, row, finding);
    redactor.learnFrom((await evidenceIn(db, finding)).map(({ stored }) => stored));
  }
  await knownEvidence.rewrite(db, projectId, (facts) => facts.map((fact) => redactor.fact(fact)));
}

/** A deleted run leaves nothing behind. Decisions then go by the fingerprint alone. */
export const forgetFactsOf = (db: Db, { projectId, publicId }: RunRow) =>
  knownEvidence.rewrite(db, projectId, (facts) => facts.filter(({ run }) => run !== publicId));
