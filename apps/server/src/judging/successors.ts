import { type Db, decisions, findings, knownEvidence, type StreamRow, steps, tasks } from "@driftsift/store";

/**
 * Hands the findings of each task that judging again has replaced to the task that took its place.
 * Answers whether decisions moved with them: the runs must then be gone through once more.
 */
export async function handOverFindings(db: Db, stream: StreamRow): Promise<boolean> {
  const existing = new Set((await tasks.idsByKey(db, stream.id)).values());
  let decided = false;
  for (const { id, successorId } of await tasks.withoutRuns(db, stream.id)) {
    if (successorId === null || !existing.has(successorId)) continue;
    const rivals = await findings.ofTasks(db, [successorId]);
    for (const finding of await findings.ofTasks(db, [id])) {
      decided ||= (await decisions.ofFinding(db, finding.id)).length > 0;
      for (const rival of rivals.filter(({ kind, subject }) => kind === finding.kind && subject === finding.subject)) {
        await decisions.moveEdits(db, rival.id, finding.id);
        await findings.remove(db, rival.id);
      }
      await findings.update(db, finding.id, { taskId: successorId });
    }
    await decisions.moveCorrections(db, id, successorId);
    await knownEvidence.move(db, id, successorId);
    await steps.move(db, id, successorId);
    await tasks.remove(db, id);
    existing.delete(id);
  }
  return decided;
}

export async function dropUnusedTasks(db: Db, stream: StreamRow, stillReported: ReadonlySet<string>): Promise<void> {
  for (const task of await tasks.withoutRuns(db, stream.id)) {
    if (!stillReported.has(task.key) && !(await findings.ofTasks(db, [task.id])).length)
      await tasks.remove(db, task.id);
  }
}
