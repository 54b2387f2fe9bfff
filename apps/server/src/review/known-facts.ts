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

type KeptEvidence = Awaited<ReturnType<typeof evidenceIn>>;

const factsByFingerprint = (evidence: KeptEvidence): Map<string, HostFact[]> =>
  new Map(evidence.flatMap(({ fingerprint, facts }) => (facts.length ? [[fingerprint, facts]] : [])));

/** By fingerprint. */
export const factsShown = async (db: Db, finding: Tracked) => factsByFingerprint(await evidenceIn(db, finding));

export const keepFacts = async (db: Db, row: FindingRow, finding: Tracked): Promise<void> =>
  keepFactsIn(db, row, await evidenceIn(db, finding));

async function keepFactsIn(db: Db, { taskId, subject }: FindingRow, evidence: KeptEvidence): Promise<void> {
  const known = [...factsByFingerprint(evidence)].map(([fingerprint, facts]) => ({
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
    const evidence = await evidenceIn(db, trackedOf(row));
    await keepFactsIn(db, row, evidence);
    redactor.learnFrom(evidence.map(({ stored }) => stored));
  }
  await knownEvidence.rewrite(db, projectId, (facts) => facts.map((fact) => redactor.fact(fact)));
}

/** A deleted run leaves nothing behind. Decisions then go by the fingerprint alone. */
export const forgetFactsOf = (db: Db, { projectId, publicId }: RunRow) =>
  knownEvidence.rewrite(db, projectId, (facts) => facts.filter(({ run }) => run !== publicId));
