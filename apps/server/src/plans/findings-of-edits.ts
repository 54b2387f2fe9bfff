import { type Db, findings, tasks } from "@driftsift/store";
import { countedHosts, type FindingState, type PlannedDiff } from "@driftsift/verdict";
import { trackedOf } from "../review/finding-row.ts";

export type FindingsOfEdits = ReadonlyMap<PlannedDiff, { id: string; state: FindingState }[]>;

/** For each hand edit of a plan, the findings that hold it on one of its hosts. */
export async function findingsOfEdits(
  db: Db,
  streamId: number,
  edits: readonly PlannedDiff[],
): Promise<FindingsOfEdits> {
  const taskIds = await tasks.idsByKey(db, streamId);
  const rows = await findings.ofTasks(db, [...new Set(edits.flatMap(({ taskKey }) => taskIds.get(taskKey) ?? []))]);
  const standing = rows
    .filter(({ kind }) => kind === "drift" || kind === "undecided")
    .map((row) => {
      const present = countedHosts(trackedOf(row)).filter(([, , condition]) => condition === "present");
      return { row, hosts: new Set(present.map(([host]) => host)) };
    });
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
