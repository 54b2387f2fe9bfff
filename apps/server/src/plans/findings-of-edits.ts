import { type Db, tasks } from "@driftsift/store";
import type { FindingState, PlannedDiff } from "@driftsift/verdict";
import { presentEdits } from "../review/present-edits.ts";

export type FindingsOfEdits = ReadonlyMap<PlannedDiff, { id: string; state: FindingState }[]>;

/** For each hand edit of a plan, the findings that hold it on one of its hosts. */
export async function findingsOfEdits(
  db: Db,
  streamId: number,
  edits: readonly PlannedDiff[],
): Promise<FindingsOfEdits> {
  const taskIds = await tasks.idsByKey(db, streamId);
  const standing = await presentEdits(db, [...new Set(edits.flatMap(({ taskKey }) => taskIds.get(taskKey) ?? []))]);
  return new Map(
    edits.map((edit) => [
      edit,
      standing
        .filter(
          ({ row, hosts }) => row.taskId === taskIds.get(edit.taskKey) && edit.hosts.some((host) => hosts.has(host)),
        )
        .map(({ row }) => ({ id: row.publicId, state: row.state })),
    ]),
  );
}
