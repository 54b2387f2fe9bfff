import { type Db, type HostRow, hosts, projects, runs, streams } from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import type { WorkerContext } from "../jobs/worker-context.ts";
import { catchUp, stepMs } from "../judging/catch-up.ts";
import { now } from "../time.ts";

type Host = Pick<HostRow, "projectId" | "environmentId" | "name" | "lastTriedAt">;

/** Once is enough until a run has been to the host. The caller holds the project's lock. */
export async function markRebuilt(db: Db, { projectId, environmentId, name, lastTriedAt }: Host, actor: string) {
  const last = await hosts.lastRebuild(db, environmentId, name);
  if (last && last.anchor >= lastTriedAt) return;
  const anchor = (await runs.newestInEnvironment(db, environmentId))?.sortKey ?? "";
  await hosts.addRebuild(db, { environmentId, host: name, anchor, at: now() });
  await audited(db, actor, projectId, "host.rebuilt", name);
}

/** The runs since the mark are judged again, and drift that it hid is announced. */
export const unmarkRebuilt = ({ store }: WorkerContext, { host, actor }: { host: Host; actor: string }) =>
  store.write(async (db) => {
    const project = await projects.lock(db, host.projectId);
    const last = await hosts.lastRebuild(db, host.environmentId, host.name);
    if (!last) return;
    await hosts.removeRebuild(db, last.id);
    await audited(db, actor, project.id, "host.rebuild-undone", host.name);
    const environment = await streams.environment(db, host.environmentId);
    await catchUp({ db, project, environment }, `${last.anchor} `, { tell: true, patienceMs: stepMs });
  });
