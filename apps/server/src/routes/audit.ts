import type { AuditEntry } from "@driftsift/contract";
import { audit, type Db, everything, findings } from "@driftsift/store";
import type { Services } from "../services.ts";
import { asCsv } from "../views/csv.ts";
import { download } from "./download.ts";
import { numberPlace, pageOf, placeOf } from "./paging.ts";
import type { Router } from "./router.ts";

type Row = Awaited<ReturnType<typeof audit.list>>[number];

/** The log holds a finding's id, and its task is looked up here: a name in the log would be out of redaction's reach. */
async function entriesOf(db: Db, rows: readonly Row[]): Promise<AuditEntry[]> {
  const findingIn = ({ action, detail }: Row) => (action.startsWith("finding.") ? detail.split(":", 1) : []);
  const named = await findings.byPublicIds(db, [...new Set(rows.flatMap(findingIn))]);
  const names = new Map(named.map(({ publicId, task }) => [publicId, `${task} (${publicId})`]));
  return rows.map((row) => {
    const [id = ""] = findingIn(row);
    return { ...row, id: String(row.id), detail: (names.get(id) ?? id) + row.detail.slice(id.length) };
  });
}

export function auditRoutes(route: Router, { store: { db } }: Services): void {
  async function page(query: { limit: number; cursor?: string }, projectId?: number) {
    const rows = await audit.list(db, { projectId, beforeId: placeOf(query, numberPlace), limit: query.limit + 1 });
    const { items, next } = pageOf(query, rows, (last) => last.id);
    return { items: await entriesOf(db, items), next };
  }
  async function csv(projectId?: number) {
    const entries = await entriesOf(db, await audit.list(db, { projectId, limit: everything.limit }));
    return asCsv(["at", "actor", "action", "project", "detail"], entries);
  }

  route("GET /audit", ({ query }) => page(query));
  route("GET /audit/export", async ({ reply }) => download(reply, "audit.csv", await csv()));
  route("GET /projects/:project/audit", ({ query, project }) => page(query, project.id));
  route("GET /projects/:project/audit/export", async ({ project, reply }) =>
    download(reply, `${project.name}-audit.csv`, await csv(project.id)),
  );
}
