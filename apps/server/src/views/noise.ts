import type { NoiseItem } from "@driftsift/contract";
import { type Db, noise, runs, tasks, type Window } from "@driftsift/store";
import { cellLetters } from "@driftsift/verdict";
import { remediesOf } from "./noise-remedies.ts";
import { runRef } from "./run.ts";

const stripLength = 20;

export async function noiseItems(
  db: Db,
  project: { readonly id: number; readonly name: string },
  filter: noise.NoiseQuery,
  window: Window,
): Promise<NoiseItem[]> {
  const rows = await noise.list(db, project.id, filter, window);
  const strips = new Map<number, NoiseItem["recent"]>();
  for (const streamId of new Set(rows.map((row) => row.streamId))) {
    const recent = (await runs.inStream(db, streamId, { limit: stripLength, previews: false })).reverse();
    const taskIds = rows.filter((row) => row.streamId === streamId).map((row) => row.id);
    const seen = await tasks.worstCells(
      db,
      taskIds,
      recent.map((run) => run.id),
    );
    const cells = new Map(seen.map((each) => [`${each.taskId} ${each.runId}`, each]));
    for (const taskId of taskIds) {
      const strip = recent.map((run) => {
        const { cell = "", changed = 0 } = cells.get(`${taskId} ${run.id}`) ?? {};
        return { ...runRef(run), cell: cellLetters.at(cell, 0) ?? ("not-observed" as const), changed };
      });
      strips.set(taskId, strip);
    }
  }
  return rows.map(
    ({
      id,
      name,
      source,
      commitId,
      module,
      role,
      playbook,
      environment,
      report: { advice, taskKey: _, installed = null, ...report },
    }) => ({
      ...{ task: name, taskId: String(id), source, commit: commitId, module, role, playbook, environment },
      ...report,
      ...advice,
      installed,
      ...remediesOf(project.name, { ...report, task: name, taskId: String(id), installed }),
      recent: strips.get(id) ?? [],
    }),
  );
}
