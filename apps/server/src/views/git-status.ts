import type { GitStatus } from "@driftsift/contract";
import { type Db, everything, type FindingRow, lastLooks, tasks } from "@driftsift/store";
import type { HostTally } from "../judging/tallies.ts";
import { presentEdits } from "../review/present-edits.ts";

const gitOf = ({ tally, unknown }: lastLooks.LookRow) =>
  tally && unknown !== "rebuilt" ? (JSON.parse(tally) as HostTally).git : undefined;

/** The id of the finding that holds a host's difference, by `kind taskId host`. */
async function findingIds(db: Db, taskIds: readonly number[]): Promise<Map<string, string>> {
  const edits = await presentEdits(db, taskIds);
  return new Map(
    edits.flatMap(({ row, hosts }) => [...hosts].map((host) => [`${row.kind} ${row.taskId} ${host}`, row.publicId])),
  );
}

export async function gitStatusViews(db: Db, rows: readonly lastLooks.LookRow[]): Promise<GitStatus[]> {
  const looks = rows.map((row) => ({ row, git: gitOf(row) }));
  const taskIds = [...new Set(looks.flatMap(({ git }) => git?.first.map(([taskId]) => taskId) ?? []))];
  const [names, findingOf] = [await tasks.namesById(db, taskIds), await findingIds(db, taskIds)];
  return looks.map(({ row, git }) => {
    const { host, environment, playbook, run, startedAt, mode } = row;
    return {
      host,
      hostId: String(row.hostId),
      environment,
      playbook,
      state: row.state as GitStatus["state"],
      unknown: row.unknown as GitStatus["unknown"],
      run: run && startedAt && mode ? { id: run, startedAt, mode, commit: row.commitId } : null,
      waitingSince: (git && row.waitingSince) || null,
      overdue: Boolean(row.overdue),
      differences: (git?.first ?? []).map(([taskId, kind, since, commit]) => ({
        kind,
        task: names.get(taskId) ?? "A task of a deleted run",
        taskId: String(taskId),
        since,
        commit,
        findingId: findingOf.get(`${kind === "override" ? "drift" : kind} ${taskId} ${host}`) ?? null,
      })),
      differenceCount: git?.count ?? 0,
    };
  });
}

/** The hosts on which a finding's task has a change waiting. */
export async function hostsWaitingFor(db: Db, { projectId, environment, playbook, taskId }: FindingRow) {
  const rows = await lastLooks.list(
    db,
    projectId,
    { environment, playbook, silentBefore: "", overdueBefore: "" },
    everything,
  );
  return rows
    .filter((row) => gitOf(row)?.first.some(([task, kind]) => task === taskId && kind === "waiting"))
    .map(({ host }) => host);
}
