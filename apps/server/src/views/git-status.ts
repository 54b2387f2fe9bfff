import type { GitStatus } from "@driftsift/contract";
import { type Db, findings, type lastLooks, tasks } from "@driftsift/store";
import { countedHosts } from "@driftsift/verdict";
import type { HostTally } from "../judging/tallies.ts";
import { trackedOf } from "../review/finding-row.ts";

const gitOf = ({ tally, unknown }: lastLooks.LookRow) =>
  tally && unknown !== "rebuilt" ? (JSON.parse(tally) as HostTally).git : undefined;

/** The id of the finding that holds a host's difference, by `kind taskId host`. */
async function findingIds(db: Db, taskIds: readonly number[]): Promise<Map<string, string>> {
  const rows = (await findings.ofTasks(db, taskIds)).filter(({ kind }) => kind === "drift" || kind === "undecided");
  return new Map(
    rows.flatMap((row) =>
      countedHosts(trackedOf(row))
        .filter(([, , condition]) => condition === "present")
        .map(([host]) => [`${row.kind} ${row.taskId} ${host}`, row.publicId]),
    ),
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
