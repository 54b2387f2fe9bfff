import { type VerdictCounts, verdicts } from "@driftsift/contract";
import { type Db, hostRuns, hosts, type ProjectRow, projects, runs, tasks } from "@driftsift/store";
import { z } from "zod";
import { audited } from "../accounts/audit.ts";
import type { HostTally } from "../judging/tallies.ts";
import { markRebuilt } from "../operations/rebuilt-hosts.ts";
import { found, rowId } from "../problem.ts";
import { silentBefore } from "../project-settings.ts";
import type { Services } from "../services.ts";
import { now } from "../time.ts";
import { hostView } from "../views/host.ts";
import { runRef } from "../views/run.ts";
import { numberPlace, offsetPage, pageOf, placeOf, textPlace } from "./paging.ts";
import type { Router } from "./router.ts";

async function hostOf(db: Db, project: ProjectRow, id: string) {
  const [row] = await hosts.list(db, project.id, { id: rowId(id, "host"), show: "all", silentBefore: "" }, "name", {
    limit: 1,
    offset: 0,
  });
  return found(row, "host");
}

export function hostRoutes(route: Router, { store, workers }: Services): void {
  const { db } = store;

  route("GET /projects/:project/hosts", async ({ project, query }) => {
    const filter = { ...query, silentBefore: silentBefore(project) };
    const page = await offsetPage(
      query,
      (window) => hosts.list(db, project.id, filter, query.sort, window),
      (row) => hostView(row, filter.silentBefore),
    );
    return { ...page, total: (await hosts.count(db, project.id, filter)).total };
  });

  route("GET /projects/:project/hosts/:id", async ({ project, params }) =>
    hostView(await hostOf(db, project, params.id), silentBefore(project)),
  );

  route("GET /projects/:project/hosts/:id/runs", async ({ project, params, query }) => {
    const host = await hostOf(db, project, params.id);
    const only = {
      limit: query.limit + 1,
      hasDrift: query.has_drift,
      before: placeOf(query, z.tuple([textPlace, numberPlace])),
    };
    const { items, next } = pageOf(query, await hostRuns.timeline(db, host.id, only), (last) => [
      last.startedAt,
      last.runId,
    ]);
    const entries = items.map((row) => ({ ...row, ...(JSON.parse(row.tally) as HostTally) }));
    const runsById = new Map(
      (
        await runs.byIds(
          db,
          items.map((row) => row.runId),
        )
      ).map((run) => [run.id, run]),
    );
    const taskNames = await tasks.namesById(db, [...new Set(entries.flatMap((entry) => entry.driftTasks))]);
    return {
      next,
      items: entries.flatMap(({ runId, results, failed, reached, changes, driftTasks }) => {
        const run = runsById.get(runId);
        if (!run) return [];
        return {
          run: { ...runRef(run), playbook: run.playbook, preview: Boolean(run.preview), commit: run.commitId },
          results,
          failed,
          unreachable: !reached,
          verdicts: Object.fromEntries(verdicts.map((verdict, index) => [verdict, changes[index]])) as VerdictCounts,
          driftTasks: driftTasks.flatMap((id) => taskNames.get(id) ?? []),
        };
      }),
    };
  });

  route("PATCH /projects/:project/hosts/:id", async ({ project, params, body, actor }) => {
    if (body.rebuilt === false)
      await workers.run("unmarkRebuilt", { host: await hostOf(db, project, params.id), actor: actor.name });
    return store.write(async (db) => {
      await projects.lock(db, project.id);
      const host = await hostOf(db, project, params.id);
      if (body.rebuilt) await markRebuilt(db, host, actor.name);
      if (body.retired !== undefined) {
        await hosts.setRetired(db, host.id, body.retired, now());
        await audited(db, actor.name, project.id, body.retired ? "host.retired" : "host.reinstated", host.name);
      }
      return hostView(await hostOf(db, project, params.id), silentBefore(project));
    });
  });
}
