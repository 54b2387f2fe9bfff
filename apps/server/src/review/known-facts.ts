// The facts behind the evidence that people decided on. They outlive the runs that showed them.
import { objectOf, type Redactor } from "@driftsift/ansible";
import { type Db, type FindingRow, knownEvidence, type RunRow, runs } from "@driftsift/store";
import { factsIn, type HostFact, type Tracked } from "@driftsift/verdict";
import { storedEvidence } from "../judging/outcome.ts";

export async function keepFacts(db: Db, { taskId }: FindingRow, { evidence }: Tracked): Promise<void> {
  for (const runId of new Set(evidence.map(([, run]) => run))) {
    const run = await runs.byPublicId(db, runId);
    const inRun = evidence.filter(([, each]) => each === runId);
    const stored =
      run &&
      (await storedEvidence(
        db,
        run.id,
        inRun.map(([, , line]) => line),
      ));
    const known = inRun.flatMap(([fingerprint, , line]) => {
      const one = stored?.get(line);
      const facts = one ? factsIn(one, runId) : [];
      return facts.length ? { fingerprint, facts } : [];
    });
    await knownEvidence.add(db, taskId, known);
  }
}

/** Under the key that a run has it under, since that decides what is secret. */
function redacted(fact: HostFact, redactor: Redactor): HostFact {
  const key = fact.aspect === "line" ? "content" : (fact.name?.split(".").at(-1) ?? "text");
  const value = (text: string | null) => text && String(Object.values(objectOf(redactor.value({ [key]: text })))[0]);
  return { ...fact, thing: redactor.text(fact.thing), expected: value(fact.expected), found: value(fact.found) };
}

/** So that they go on matching the runs that are redacted in this way from now on. */
export const redactKnownFacts = (db: Db, projectId: number, redactor: Redactor) =>
  knownEvidence.rewrite(db, projectId, (facts) => facts.map((fact) => redacted(fact, redactor)));

/** A deleted run leaves nothing behind. Decisions then go by the fingerprint alone. */
export const forgetFactsOf = (db: Db, { projectId, publicId }: RunRow) =>
  knownEvidence.rewrite(db, projectId, (facts) => facts.filter(({ run }) => run !== publicId));
