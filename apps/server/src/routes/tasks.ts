import type { Cell, TaskGrid } from "@driftsift/contract";
import { findings, hosts, runs, tasks } from "@driftsift/store";
import { byHostName, cellLetters } from "@driftsift/verdict";
import { rankOf } from "../judging/tallies.ts";
import { found, rowId } from "../problem.ts";
import type { Services } from "../services.ts";
import { noiseItems } from "../views/noise.ts";
import { runRef } from "../views/run.ts";
import { slicePage } from "./paging.ts";
import type { Router } from "./router.ts";

type GridRow = Omit<TaskGrid["items"][number], "host">;

function rowsOf(columns: readonly (tasks.TaskColumn | undefined)[]): Map<number, GridRow> {
  const rows = new Map<number, GridRow>();
  for (const [run, column] of columns.entries()) {
    for (const [index, hostId] of column?.hostIds.entries() ?? []) {
      const row = rows.get(hostId) ?? {
        cells: columns.map((): Cell => "not-observed"),
        positions: columns.map(() => null),
      };
      rows.set(hostId, row);
      const cell = cellLetters.at(column?.cells ?? "", index) ?? "not-observed";
      // An include in a loop gives a host several results of one task.
      if (rankOf(cell) >= rankOf(row.cells[run] ?? "not-observed")) continue;
      row.cells[run] = cell;
      row.positions[run] = column?.positions[index] ?? null;
    }
  }
  return rows;
}

export function taskRoutes(route: Router, { store: { db } }: Services): void {
  const taskOf = async (projectId: number, id: string) =>
    found(await tasks.byId(db, projectId, rowId(id, "task")), "task");

  route("GET /projects/:project/tasks/:id", async ({ project, params }) => {
    const task = await taskOf(project.id, params.id);
    const [report] = await noiseItems(db, project, { taskId: task.id }, { limit: 1, offset: 0 });
    return {
      ...task,
      id: String(task.id),
      commit: task.commitId,
      handler: Boolean(task.handler),
      targets: task.targets.split("\n").filter(Boolean),
      noise: report ?? null,
      findings: (await findings.ofTasks(db, [task.id])).map(({ publicId, kind, state }) => ({
        id: publicId,
        kind,
        state,
      })),
    };
  });

  route("GET /projects/:project/tasks/:id/grid", async ({ project, params, query }) => {
    const task = await taskOf(project.id, params.id);
    const before = query.before ? await runs.byPublicId(db, query.before) : undefined;
    const bound = query.before ? found(before?.projectId === project.id ? before : null, "run").sortKey : undefined;
    const recent = await runs.inStream(db, task.streamId, { limit: query.runs + 1, before: bound, previews: false });
    const shown = recent.slice(0, query.runs).reverse();
    const columns = await tasks.columns(
      db,
      task.id,
      shown.map((run) => run.id),
    );
    const rows = rowsOf(shown.map((run) => columns.get(run.id)));
    const names = await hosts.namesById(db, [...rows.keys()]);
    const text = query.q?.toLowerCase() ?? "";
    const matching = [...rows]
      // Retention may have deleted the host.
      .filter(([id]) => names.has(id))
      .map(([id, row]) => ({ ...row, host: names.get(id) ?? "", worst: Math.min(...row.cells.map(rankOf)) }))
      .filter(({ host }) => host.toLowerCase().includes(text))
      .sort((a, b) => a.worst - b.worst || byHostName(a.host, b.host));
    return {
      runs: shown.map(runRef),
      olderRuns: recent.length > query.runs,
      total: matching.length,
      ...(await slicePage(query, matching)),
    };
  });
}
