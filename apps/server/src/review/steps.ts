import { type Db, memory, type RunRow, type StreamRow, steps, tasks } from "@driftsift/store";
import { type FindingStep, needsReview, type Review, reviewShard, stepsTo } from "@driftsift/verdict";
import { rowKey } from "./finding-row.ts";

export async function replaceSteps(
  db: Db,
  run: RunRow,
  made: readonly FindingStep[],
  taskIds: ReadonlyMap<string, number>,
) {
  await steps.removeOfRun(db, run);
  const rows = made.flatMap(({ taskKey, ...rest }) => {
    const taskId = taskIds.get(taskKey);
    return taskId === undefined ? [] : { ...rest, taskId, sortKey: run.sortKey };
  });
  await steps.add(db, run.streamId, rows);
}

/** The first release kept no steps. For the runs that it pruned, its findings as they then stood are all there is. */
export async function addStepsOfPruned(db: Db, stream: StreamRow, baseline: memory.MemoryRef): Promise<void> {
  const shard = reviewShard(stream.playbook);
  const review = (await memory.load(db, baseline, [shard])).get(shard) as Review | undefined;
  const taskIds = await tasks.idsByKey(db, stream.id);
  const stored = await steps.ofTasks(db, [...taskIds.values()]);
  const told = new Set(stored.filter(({ sortKey }) => sortKey <= (review?.through ?? "")).map(rowKey));
  const rows = (review?.findings ?? []).flatMap((finding) => {
    const { kind, subject = "" } = finding;
    const taskId = taskIds.get(finding.taskKey);
    if (taskId === undefined || !needsReview.includes(kind) || told.has(rowKey({ taskId, kind, subject }))) return [];
    return stepsTo(finding).map((step) => ({ taskId, kind, subject, step, sortKey: step.run.startedAt }));
  });
  await steps.add(db, stream.id, rows);
}
