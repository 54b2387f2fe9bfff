import type { JudgedTask } from "@driftsift/verdict";
import type { Selectable } from "kysely";
import { pack, unpack } from "./packing.ts";
import { batches, contains, inBatches } from "./queries.ts";
import type { RunRow } from "./runs.ts";
import { type Db, flag, type Tables } from "./schema.ts";

export type TaskRow = Selectable<Tables["tasks"]>;

/** Neither database takes every string that a result can hold. */
export const storable = (text: string) => text.toWellFormed().replaceAll("\0", "\ufffd");

export async function idsByKey(db: Db, streamId: number): Promise<Map<string, number>> {
  const rows = await db.selectFrom("tasks").select(["key", "id"]).where("streamId", "=", streamId).execute();
  return new Map(rows.map(({ key, id }) => [key, id]));
}

/** A task is described as its newest run has it. Answers the ids of all the stream's tasks, by key. */
export async function ensure(db: Db, run: RunRow, judged: readonly JudgedTask[]): Promise<Map<string, number>> {
  const known = await idsByKey(db, run.streamId);
  const rows = judged.map((task) => ({
    projectId: run.projectId,
    streamId: run.streamId,
    key: task.key,
    name: storable(task.name),
    source: task.source && storable(task.source),
    module: storable(task.module),
    role: task.role && storable(task.role),
    handler: flag(task.handler),
    targets: storable(task.targets.join("\n")),
    commitId: run.commitId,
    // A preview's description stands only until a real run gives one.
    sortKey: run.preview ? "" : run.sortKey,
  }));
  for (const batch of batches(rows.filter((row) => !known.has(row.key)))) {
    for (const { key, id } of await db.insertInto("tasks").values(batch).returning(["key", "id"]).execute())
      known.set(key, id);
  }
  const described = ["name", "source", "module", "role", "handler", "targets", "commitId", "sortKey"] as const;
  for (const batch of batches(rows)) {
    await db
      .insertInto("tasks")
      // With its id, an existing row does not use up a number of the sequence.
      .values(batch.map((row) => ({ ...row, id: known.get(row.key) })))
      .onConflict((conflict) =>
        conflict
          .column("id")
          .doUpdateSet((eb) => Object.fromEntries(described.map((column) => [column, eb.ref(`excluded.${column}`)])))
          .whereRef("excluded.sortKey", ">=", "tasks.sortKey"),
      )
      .execute();
  }
  return known;
}

const placed = (db: Db) =>
  db
    .selectFrom("tasks")
    .innerJoin("streams", "streams.id", "tasks.streamId")
    .innerJoin("environments", "environments.id", "streams.environmentId")
    .selectAll("tasks")
    .select(["streams.playbook", "environments.name as environment"]);

export const byId = (db: Db, projectId: number, id: number) =>
  placed(db).where("tasks.projectId", "=", projectId).where("tasks.id", "=", id).executeTakeFirst();
export const inProject = (db: Db, projectId: number) => placed(db).where("tasks.projectId", "=", projectId).execute();
export const search = (db: Db, projectId: number, column: "name" | "targets", text: string, limit: number) =>
  placed(db)
    .where("tasks.projectId", "=", projectId)
    .where(contains(`tasks.${column}`, text))
    .orderBy("tasks.sortKey", "desc")
    .orderBy("tasks.id")
    .limit(limit)
    .execute();

export async function namesById(db: Db, ids: readonly number[]): Promise<Map<number, string>> {
  const rows = await inBatches(ids, (batch) =>
    db.selectFrom("tasks").select(["id", "name"]).where("id", "in", batch).execute(),
  );
  return new Map(rows.map(({ id, name }) => [id, name]));
}

export const update = (db: Db, id: number, change: Partial<Pick<TaskRow, "name" | "targets" | "successorId">>) =>
  db.updateTable("tasks").set(change).where("id", "=", id).execute();
export const remove = (db: Db, id: number) => db.deleteFrom("tasks").where("id", "=", id).execute();

/** Tasks that no stored run has. */
export const withoutRuns = (db: Db, streamId: number) =>
  db
    .selectFrom("tasks")
    .selectAll()
    .where("streamId", "=", streamId)
    .where(({ not, exists, selectFrom }) =>
      not(exists(selectFrom("runTasks").select("taskId").whereRef("taskId", "=", "tasks.id"))),
    )
    .execute();

/** One task's results in one run: a cell's letter, a host's id and a position for each. */
export interface TaskColumn {
  readonly cells: string;
  readonly hostIds: readonly number[];
  readonly positions: readonly number[];
}

/** Both lists mostly count up by one, and their steps compress to almost nothing. */
const steps = (numbers: readonly number[]) => numbers.map((value, index) => value - (numbers[index - 1] ?? 0));
function sums(differences: readonly number[]): number[] {
  let total = 0;
  return differences.map((step) => {
    total += step;
    return total;
  });
}

export interface TaskInRun {
  readonly taskId: number;
  readonly cell: string;
  readonly changed: number;
  readonly column: TaskColumn;
}

export async function replaceInRun(db: Db, runId: number, tasks: readonly TaskInRun[]): Promise<void> {
  await db.deleteFrom("runTasks").where("runId", "=", runId).execute();
  for (const batch of batches(tasks)) {
    const rows = batch.map(({ column, ...task }) => ({
      ...task,
      runId,
      body: pack([column.cells, steps(column.hostIds), steps(column.positions)]),
    }));
    await db.insertInto("runTasks").values(rows).execute();
  }
}

export async function columns(db: Db, taskId: number, runIds: readonly number[]): Promise<Map<number, TaskColumn>> {
  const rows = await inBatches(runIds, (batch) =>
    db
      .selectFrom("runTasks")
      .select(["runId", "body"])
      .where("taskId", "=", taskId)
      .where("runId", "in", batch)
      .execute(),
  );
  return new Map(
    rows.map(({ runId, body }) => {
      const [cells, hostIds, positions] = unpack<[string, number[], number[]]>(body);
      return [runId, { cells, hostIds: sums(hostIds), positions: sums(positions) }];
    }),
  );
}

export const worstCells = (db: Db, taskIds: readonly number[], runIds: readonly number[]) =>
  inBatches(runIds.length ? taskIds : [], (batch) =>
    db
      .selectFrom("runTasks")
      .select(["runId", "taskId", "cell", "changed"])
      .where("runId", "in", runIds)
      .where("taskId", "in", batch)
      .execute(),
  );

/**
 * Blanks the tasks that are described as this run has them.
 * Answers the sort keys of the newest other runs that have them, which describe them anew when judged again.
 */
export async function forgetDescriptions(db: Db, run: RunRow): Promise<string[]> {
  const inRun = db.selectFrom("runTasks").select("taskId").where("runId", "=", run.id);
  const blanked = await db
    .updateTable("tasks")
    .set({ name: "A task of a deleted run", source: null, role: null, targets: "", commitId: null, sortKey: "" })
    .where("id", "in", inRun)
    .where("sortKey", "in", [run.sortKey, ""])
    .returning("id")
    .execute();
  const newest = await inBatches(
    blanked.map(({ id }) => id),
    (batch) =>
      db
        .selectFrom("runTasks")
        .innerJoin("runs", "runs.id", "runId")
        .select(({ fn }) => fn.max<string>("sortKey").as("sortKey"))
        .where("taskId", "in", batch)
        .where("runId", "!=", run.id)
        .groupBy("taskId")
        .execute(),
  );
  return newest.map(({ sortKey }) => sortKey);
}
