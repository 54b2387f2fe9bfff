// The facts behind the evidence that people decided on. They outlive the runs that showed them.
import type { Redactor } from "@driftsift/ansible";
import { type Db, type FindingRow, findings, knownEvidence, type RunRow, runs } from "@driftsift/store";
import { factsIn, type HostFact, type Tracked } from "@driftsift/verdict";
import { storedEvidence } from "../judging/outcome.ts";
import { redactFact } from "../operations/redact-stored.ts";
import { trackedOf } from "./finding-row.ts";

/** By fingerprint, for the evidence whose runs are still stored. */
export async function factsShown(db: Db, { evidence }: Tracked): Promise<Map<string, HostFact[]>> {
  const shown = new Map<string, HostFact[]>();
  for (const runId of new Set(evidence.map(([, run]) => run))) {
    const run = await runs.byPublicId(db, runId);
    const inRun = evidence.filter(([, each]) => each === runId);
    const lines = inRun.map(([, , line]) => line);
    const stored = run && (await storedEvidence(db, run.id, lines));
    for (const [fingerprint, , line] of inRun) {
      const one = stored?.get(line);
      const facts = one ? factsIn(one, runId) : [];
      if (facts.length) shown.set(fingerprint, facts);
    }
  }
  return shown;
}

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
export async function redactKnownFacts(db: Db, projectId: number, redactor: Redactor): Promise<void> {
  const unclosed = { states: ["open", "acknowledged", "muted"], kinds: ["drift", "undecided"] } as const;
  for (const row of await findings.list(db, projectId, unclosed)) await keepFacts(db, row, trackedOf(row));
  await knownEvidence.rewrite(db, projectId, (facts) => facts.map((fact) => redactFact(fact, redactor)));
}

/** A deleted run leaves nothing behind. Decisions then go by the fingerprint alone. */
export const forgetFactsOf = (db: Db, { projectId, publicId }: RunRow) =>
  knownEvidence.rewrite(db, projectId, (facts) => facts.filter(({ run }) => run !== publicId));
