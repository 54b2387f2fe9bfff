// What each fingerprint that a decision holds stands for.
import type { HostFact, KnownEvidence } from "@driftsift/verdict";
import { batches } from "./queries.ts";
import type { Db } from "./schema.ts";

const withTask = (db: Db) => db.selectFrom("knownEvidence").innerJoin("tasks", "tasks.id", "taskId");

export async function inStream(db: Db, streamId: number): Promise<KnownEvidence[]> {
  const rows = await withTask(db)
    .select(["tasks.key as taskKey", "fingerprint", "facts", "formerThrough", "formerKind", "subject"])
    .where("streamId", "=", streamId)
    .orderBy("fingerprint")
    .execute();
  return rows.map(({ formerThrough, formerKind, facts, ...row }) => ({
    ...row,
    engine1Through: formerThrough,
    wasDriftToEngine1: formerKind === "drift",
    facts: JSON.parse(facts),
  }));
}

/** The first decision on a piece of evidence says what it is, unless those facts are not kept. */
export async function add(
  db: Db,
  taskId: number,
  known: readonly Pick<KnownEvidence, "fingerprint" | "facts" | "subject">[],
): Promise<void> {
  for (const batch of batches(known)) {
    await db
      .insertInto("knownEvidence")
      .values(batch.map(({ facts, ...row }) => ({ ...row, taskId, facts: JSON.stringify(facts) })))
      .onConflict((conflict) =>
        conflict
          .columns(["taskId", "fingerprint"])
          .doUpdateSet((eb) => ({ facts: eb.ref("excluded.facts") }))
          .where("knownEvidence.facts", "=", "[]"),
      )
      .execute();
  }
}

export async function setFacts(db: Db, streamId: number, known: readonly KnownEvidence[]): Promise<void> {
  for (const { taskKey, fingerprint, facts } of known) {
    await db
      .updateTable("knownEvidence")
      .set({ facts: JSON.stringify(facts) })
      .where("fingerprint", "=", fingerprint)
      .where(
        "taskId",
        "=",
        db.selectFrom("tasks").select("id").where("streamId", "=", streamId).where("key", "=", taskKey),
      )
      .execute();
  }
}

export async function move(db: Db, fromTask: number, toTask: number): Promise<void> {
  const had = db.selectFrom("knownEvidence").select("fingerprint").where("taskId", "=", toTask);
  await db
    .updateTable("knownEvidence")
    .set({ taskId: toTask })
    .where("taskId", "=", fromTask)
    .where("fingerprint", "not in", had)
    .execute();
}

export async function rewrite(db: Db, projectId: number, change: (facts: HostFact[]) => HostFact[]): Promise<void> {
  for (const { facts, ...key } of await withTask(db)
    .select(["taskId", "fingerprint", "facts"])
    .where("projectId", "=", projectId)
    .execute()) {
    const changed = JSON.stringify(change(JSON.parse(facts)));
    if (changed !== facts)
      await db
        .updateTable("knownEvidence")
        .set({ facts: changed })
        .where((eb) => eb.and(key))
        .execute();
  }
}

/** Evidence of the first release, or from before its task had subjects, learns which finding has it. */
export async function setSubject(db: Db, taskId: number, fingerprints: readonly string[], subject: string) {
  for (const batch of batches(fingerprints)) {
    await db
      .updateTable("knownEvidence")
      .set({ subject })
      .where("taskId", "=", taskId)
      .where("fingerprint", "in", batch)
      .where("subject", "is", null)
      .execute();
  }
}
