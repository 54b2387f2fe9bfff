import { type Db, decisions, hostRuns, hosts, projects, type RunRow, runs, streams } from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import type { WorkerContext } from "../jobs/worker-context.ts";
import { catchUp } from "../judging/catch-up.ts";
import { found } from "../problem.ts";
import { inUtc } from "../time.ts";

export async function removeRun(db: Db, run: RunRow): Promise<void> {
  const hostIds = await hostRuns.hostIdsOf(db, run.id);
  await runs.remove(db, run.id);
  await hostRuns.recount(db, hostIds);
}

/** Once the later runs are judged again: an empty stream goes, and no decision stays anchored beyond the newest run. */
export async function afterRemoval(db: Db, removed: RunRow): Promise<void> {
  const [newest] = await runs.inStream(db, removed.streamId, { limit: 1, previews: true });
  if (newest) await decisions.pullBack(db, removed.streamId, newest.sortKey);
  else await streams.remove(db, removed.streamId);
  const newestOfAll = await runs.newestInEnvironment(db, removed.environmentId);
  await hosts.pullRebuildsBack(db, removed.environmentId, newestOfAll?.sortKey ?? "");
}

export async function eraseRun(
  { store }: WorkerContext,
  order: { projectId: number; runId: string; actor: string },
): Promise<void> {
  await store.write(async (db) => {
    const project = await projects.lock(db, order.projectId);
    const run = found(await runs.byPublicId(db, order.runId), "run");
    const environment = await streams.environment(db, run.environmentId);
    await removeRun(db, run);
    await catchUp({ db, project, environment }, run.sortKey, { lostRuns: [run.streamId] });
    await afterRemoval(db, run);
    await audited(db, order.actor, project.id, "run.deleted", `${run.publicId}, started ${inUtc(run.startedAt)}`);
  });
  await store.dialect.erase();
}
