// What people did to findings. It is kept apart from all that is worked out from runs, and so outlives it.
import type { Insertable, Selectable } from "kysely";
import { inBatches } from "./queries.ts";
import type { Db, Tables } from "./schema.ts";

export type EditRow = Selectable<Tables["findingEdits"]>;
export type CorrectionRow = Selectable<Tables["corrections"]> & { taskKey: string; takenBackAfter: string | null };

export const add = (db: Db, edit: Insertable<Tables["findingEdits"]>) =>
  db.insertInto("findingEdits").values(edit).returningAll().executeTakeFirstOrThrow();
export const byId = (db: Db, id: number) =>
  db.selectFrom("findingEdits").selectAll().where("id", "=", id).executeTakeFirst();
export const ofFinding = (db: Db, findingId: number) =>
  db.selectFrom("findingEdits").selectAll().where("findingId", "=", findingId).orderBy("id").execute();
export const ofFindings = (db: Db, findingIds: readonly number[]) =>
  inBatches(findingIds, (batch) =>
    db.selectFrom("findingEdits").selectAll().where("findingId", "in", batch).orderBy("id").execute(),
  );

/** The states that people set while the stream's newest run was at `from` or later, and before `before`. */
export function standings(db: Db, streamId: number, from: string, before?: string) {
  const query = db
    .selectFrom("findingEdits")
    .innerJoin("findings", "findings.id", "findingId")
    .innerJoin("tasks", "tasks.id", "findings.taskId")
    .select(["tasks.key as taskKey", "findings.kind", "findings.subject", "standing", "overrules"])
    .where("findingEdits.streamId", "=", streamId)
    .where("anchor", ">=", from)
    .where("standing", "is not", null)
    .$narrowType<{ standing: string }>()
    .orderBy("findingEdits.id");
  return (before === undefined ? query : query.where("anchor", "<", before)).execute();
}

export const moveEdits = (db: Db, fromFinding: number, toFinding: number) =>
  db.updateTable("findingEdits").set({ findingId: toFinding }).where("findingId", "=", fromFinding).execute();

/** When a stream's newest run is deleted, what was anchored to it holds from the run before. */
export async function pullBack(db: Db, streamId: number, anchor: string): Promise<void> {
  for (const table of ["findingEdits", "corrections"] as const) {
    await db.updateTable(table).set({ anchor }).where("streamId", "=", streamId).where("anchor", ">", anchor).execute();
  }
}

export const addCorrection = (db: Db, correction: Insertable<Tables["corrections"]>) =>
  db.insertInto("corrections").values(correction).execute();
export const takeBackCorrection = (db: Db, id: number, editId: number) =>
  db.updateTable("corrections").set({ takenBackBy: editId }).where("id", "=", id).execute();
export const moveCorrections = (db: Db, fromTask: number, toTask: number) =>
  db.updateTable("corrections").set({ taskId: toTask }).where("taskId", "=", fromTask).execute();

/** With those that were taken back. Oldest first, so that a later correction of the same evidence wins. */
export const corrections = (db: Db, streamId: number): Promise<CorrectionRow[]> =>
  db
    .selectFrom("corrections")
    .innerJoin("tasks", "tasks.id", "corrections.taskId")
    .leftJoin("findingEdits", "findingEdits.id", "takenBackBy")
    .selectAll("corrections")
    .select(["tasks.key as taskKey", "findingEdits.anchor as takenBackAfter"])
    .where("corrections.streamId", "=", streamId)
    .orderBy("corrections.id")
    .execute();

export const anyInStream = async (db: Db, streamId: number) =>
  Boolean(
    await db.selectFrom("findingEdits").select("id").where("streamId", "=", streamId).limit(1).executeTakeFirst(),
  );
