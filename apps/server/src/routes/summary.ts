import type { ReviewSummary } from "@driftsift/contract";
import { type Db, findings, type ProjectRow } from "@driftsift/store";
import { needsReview, unresolved } from "@driftsift/verdict";
import { Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import { between, day, now, shifted } from "../time.ts";
import { summaryAsMarkdown } from "../views/exports.ts";
import { findingView } from "../views/finding.ts";
import { noiseItems } from "../views/noise.ts";
import type { Router } from "./router.ts";

const shown = { limit: 100, offset: 0 };

function median(values: readonly number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[Math.floor((sorted.length - 1) / 2)], sorted[Math.floor(sorted.length / 2)]];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}

async function summarise(
  db: Db,
  project: ProjectRow,
  period: { from?: string; to?: string },
  origin: string,
): Promise<ReviewSummary> {
  const to = period.to ?? now();
  const from = period.from ?? shifted(to, -7 * day);
  if (from > to) throw new Problem(400, "`from` is after `to`. Swap them.");
  const listed = async (filter: findings.FindingQuery) => ({
    total: (await findings.count(db, project.id, filter)).reduce((sum, { count }) => sum + count, 0),
    items: (await findings.list(db, project.id, filter, shown)).map((row) => findingView(row, project.name, origin)),
  });
  const closed = { kinds: needsReview, during: { column: "closedAt", from, to } } as const;
  const lifetimes = await findings.lifetimes(db, project.id, closed);
  return {
    from,
    to,
    opened: await listed({ kinds: needsReview, during: { column: "openedAt", from, to } }),
    closed: await listed(closed),
    stillOpen: await listed({ kinds: needsReview, states: unresolved, during: { column: "openedAt", from: "", to } }),
    medianTimeToCloseMs: median(
      lifetimes.map(({ openedAt, closedAt }) => Math.max(0, between(openedAt, closedAt ?? to))),
    ),
    noiseFixed: await noiseItems(db, project.id, { status: "fixed", since: { from, to } }, shown),
  };
}

export function summaryRoutes(route: Router, { store: { db } }: Services): void {
  route("GET /projects/:project/summary", ({ project, query, origin }) => summarise(db, project, query, origin));

  route("GET /projects/:project/summary/markdown", async ({ project, query, origin, reply }) =>
    reply
      .type("text/markdown; charset=utf-8")
      .send(summaryAsMarkdown(project.name, await summarise(db, project, query, origin))),
  );
}
