import { type FindingEdit, type FindingFilter, findingState } from "@driftsift/contract";
import { findings, type ProjectRow } from "@driftsift/store";
import { needsReview, unresolved } from "@driftsift/verdict";
import type { Principal } from "../accounts/principal.ts";
import { zeros } from "../judging/tallies.ts";
import { Problem } from "../problem.ts";
import { commit } from "../review/commit.ts";
import { trackedOf } from "../review/finding-row.ts";
import { endDueMutes } from "../review/mutes.ts";
import { atDesk, editFindings, type Order } from "../review/orders.ts";
import type { Services } from "../services.ts";
import { editEntry, findingsAsCsv, findingView } from "../views/finding.ts";
import { findingDetail } from "../views/finding-detail.ts";
import { download } from "./download.ts";
import { offsetPage } from "./paging.ts";
import type { Router } from "./router.ts";

const editsInPassing = 50;

function assigneeIn(filter: string | undefined, principal: Principal): number | null | undefined {
  if (!filter) return undefined;
  if (filter === "none") return null;
  if (filter === "me" && principal.kind === "user") return principal.user.id;
  if (/^\d{1,9}$/.test(filter)) return Number(filter);
  throw new Problem(400, "`assignee` must be a user's id, `none`, or `me` for somebody who is signed in.");
}

function queryOf({ state, kind, assignee, ...filter }: FindingFilter, principal: Principal): findings.FindingQuery {
  return {
    ...filter,
    states: state === "unresolved" ? unresolved : state && [state],
    kinds: kind === "needs-review" ? needsReview : kind && [kind],
    assigneeId: assigneeIn(assignee, principal),
  };
}

export function findingRoutes(route: Router, services: Services): void {
  const { store, workers } = services;
  const { db } = store;
  const viewOf = async (id: number, project: ProjectRow, origin: string) =>
    findingView(await findings.byId(db, id), project.name, origin);

  async function edit(
    { project, ...order }: Omit<Order, "projectId"> & { project: ProjectRow },
    edits: [string, FindingEdit][],
  ) {
    const input = { projectId: project.id, actor: order.actor, origin: order.origin, edits };
    // A verdict that is corrected, or put back, has runs judged again. That and a long list are work for a worker.
    const ids = edits.map(([id]) => id);
    const isHeavy =
      edits.length > editsInPassing ||
      edits.some(([, each]) => each.verdict || each.takeBack) ||
      (await findings.byPublicIds(db, ids)).some((row) => trackedOf(row).overruled);
    const made = await (isHeavy ? workers.run("editFindings", input) : editFindings(services, input));
    return Promise.all(
      made.map(async ({ findingId, editId, warnings }) => ({
        ...(await viewOf(findingId, project, order.origin)),
        editId: String(editId),
        warnings,
      })),
    );
  }

  route("GET /projects/:project/findings", async ({ project, query, principal, origin }) => {
    await endDueMutes(store, origin);
    const filter = queryOf(query, principal);
    const counts = zeros(findingState.options);
    for (const { state, count } of await findings.count(db, project.id, { ...filter, states: undefined }))
      counts[state] += count;
    const page = await offsetPage(
      query,
      (window) => findings.list(db, project.id, filter, window),
      (row) => findingView(row, project.name, origin, { onlyHost: query.host }),
    );
    return { ...page, counts };
  });

  route("GET /projects/:project/findings/export", async ({ project, query, principal, origin, reply }) => {
    const rows = await findings.list(db, project.id, queryOf(query, principal));
    const items = rows.map((row) => findingView(row, project.name, origin, { onlyHost: query.host }));
    return download(reply, `${project.name}-findings.csv`, findingsAsCsv(items));
  });

  route("GET /findings/:id", ({ project, finding, origin }) => findingDetail(db, finding, project.name, origin));

  route("GET /findings/:id/revert", ({ finding }) => workers.run("findingRevert", finding.id));
  route("GET /findings/:id/outline", ({ finding }) => workers.run("findingOutline", finding.id));

  route("PATCH /findings/:id", async ({ project, finding, body, actor, origin }) => {
    const [edited] = await edit({ project, actor, origin }, [[finding.publicId, body]]);
    if (!edited) throw new Error("An edit gave no finding");
    return edited;
  });

  route("PATCH /projects/:project/findings", async ({ project, body, actor, origin }) => ({
    items: await edit(
      { project, actor, origin },
      body.findings.map(({ id, version }) => [id, { ...body.edit, version }]),
    ),
  }));

  route("POST /projects/:project/findings/undo", async ({ project, body, actor, origin }) => {
    const ids = await workers.run("undoEdits", { projectId: project.id, actor, origin, editIds: body.editIds });
    return { items: await Promise.all(ids.map((id) => viewOf(id, project, origin))) };
  });

  route("POST /findings/:id/comments", ({ project, finding, body, actor, origin }) =>
    atDesk(store, { projectId: project.id, actor, origin }, async (desk) =>
      editEntry(await commit(desk, finding, { kind: "comment", text: body.text })),
    ),
  );
}
