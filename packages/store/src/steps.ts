// What each run did to each finding. With people's decisions, this is all that a summary of the past reads.
import type { FindingKind, Step } from "@driftsift/verdict";
import { pack, unpack } from "./packing.ts";
import { batches, inBatches } from "./queries.ts";
import type { Db } from "./schema.ts";

export interface StepRow {
  readonly taskId: number;
  readonly kind: FindingKind;
  readonly subject: string;
  readonly sortKey: string;
  readonly step: Step;
}

export async function add(db: Db, streamId: number, rows: readonly StepRow[]): Promise<void> {
  for (const batch of batches(rows)) {
    await db
      .insertInto("findingSteps")
      .values(batch.map(({ step, ...row }) => ({ ...row, streamId, body: pack(step) })))
      .execute();
  }
}

export const removeOfRun = (db: Db, { streamId, sortKey }: { streamId: number; sortKey: string }) =>
  db
    .deleteFrom("findingSteps")
    .where((eb) => eb.and({ streamId, sortKey }))
    .execute();

export async function ofTasks(db: Db, taskIds: readonly number[]): Promise<StepRow[]> {
  const rows = await inBatches(taskIds, (batch) =>
    db.selectFrom("findingSteps").selectAll().where("taskId", "in", batch).orderBy("id").execute(),
  );
  return rows.map(({ body, ...row }) => ({ ...row, step: unpack<Step>(body) }));
}

export const move = (db: Db, fromTask: number, toTask: number) =>
  db.updateTable("findingSteps").set({ taskId: toTask }).where("taskId", "=", fromTask).execute();

/** Rewrites those of a stream's runs up to a sort key. */
export async function rewrite(db: Db, streamId: number, through: string, change: (step: Step) => Step): Promise<void> {
  const stored = db.selectFrom("findingSteps").select(["id", "body"]).where("streamId", "=", streamId);
  for (const { id, body } of await stored.where("sortKey", "<=", through).execute()) {
    await db
      .updateTable("findingSteps")
      .set({ body: pack(change(unpack(body))) })
      .where("id", "=", id)
      .execute();
  }
}

/** For the findings that were closed before the time, and stayed so. */
export const removeClosedBefore = (db: Db, projectId: number, time: string) =>
  db
    .deleteFrom("findingSteps")
    .where("sortKey", "<", time)
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom("findings")
          .select("id")
          .whereRef("findings.taskId", "=", "findingSteps.taskId")
          .whereRef("findings.kind", "=", "findingSteps.kind")
          .whereRef("findings.subject", "=", "findingSteps.subject")
          .where("projectId", "=", projectId)
          .where("closedAt", "<", time),
      ),
    )
    .execute();
