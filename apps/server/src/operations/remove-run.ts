import {
  type Db,
  decisions,
  hostRuns,
  hosts,
  lastLooks,
  overlaps,
  projects,
  type RunRow,
  runs,
  steps,
  streams,
  tasks,
} from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import type { WorkerContext } from "../jobs/worker-context.ts";
import { catchUp } from "../judging/catch-up.ts";
import { found } from "../problem.ts";
import { forgetFactsOf } from "../review/known-facts.ts";
import { inUtc } from "../time.ts";

export async function removeRun(db: Db, run: RunRow): Promise<void> {
  const hostIds = await hostRuns.hostIdsOf(db, run.id);
  await lastLooks.moveOff(db, run);
  await runs.remove(db, run.id);
  await steps.removeOfRun(db, run);
  await hostRuns.recount(db, hostIds);
}

/** Once the later runs are judged again: a stream with nothing left goes, and no decision stays anchored beyond the newest run. */
export async function afterRemoval(db: Db, removed: RunRow): Promise<void> {
  const { streamId } = removed;
  const newest = async (previews: boolean) => (await runs.inStream(db, streamId, { limit: 1, previews }))[0];
  await decisions.pullBack(db, streamId, (await newest(false))?.sortKey ?? "");
  if (!(await newest(true)) && !(await decisions.anyInStream(db, streamId))) await streams.remove(db, streamId);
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
    const overtaken = await overlaps.firstOvertakenBy(db, run, { withDrift: false });
    const [from = ""] = [overtaken ?? run.sortKey, ...(await tasks.forgetDescriptions(db, run))].sort();
    await removeRun(db, run);
    await forgetFactsOf(db, run);
    await catchUp({ db, project, environment }, from, { lostRuns: [run.streamId] });
    await afterRemoval(db, run);
    await audited(db, order.actor, project.id, "run.deleted", `${run.publicId}, started ${inUtc(run.startedAt)}`);
  });
  await store.dialect.erase();
}
