import { type NoiseFilter, noiseStatus } from "@driftsift/contract";
import { noise } from "@driftsift/store";
import { causePages } from "@driftsift/verdict";
import { zeros } from "../judging/tallies.ts";
import type { Services } from "../services.ts";
import { noiseAsCsv, noiseAsMarkdown } from "../views/exports.ts";
import { noiseItems } from "../views/noise.ts";
import { offsetPage } from "./paging.ts";
import type { Router } from "./router.ts";

const queryOf = ({ status, ...filter }: NoiseFilter): noise.NoiseQuery => ({
  ...filter,
  status: status === "all" ? undefined : status,
});

export function noiseRoutes(route: Router, { store: { db } }: Services): void {
  route("GET /projects/:project/noise", async ({ project, query }) => {
    const counts = zeros(noiseStatus.options);
    for (const { status, count } of await noise.countByStatus(db, project.id, queryOf({ ...query, status: "all" })))
      counts[status] = count;
    return {
      ...(await offsetPage(
        query,
        (window) => noiseItems(db, project.id, queryOf(query), window),
        (item) => item,
      )),
      counts,
    };
  });

  route("GET /projects/:project/noise/export", async ({ project, query, reply }) => {
    const items = await noiseItems(db, project.id, queryOf(query), { limit: 2 ** 31 - 1, offset: 0 });
    const csv = query.format === "csv";
    return reply
      .type(`text/${query.format}; charset=utf-8`)
      .header("content-disposition", `attachment; filename="${project.name}-flaky-changed.${csv ? "csv" : "md"}"`)
      .send(csv ? noiseAsCsv(items) : noiseAsMarkdown(project.name, items));
  });

  route("GET /causes", async () => ({ items: [...causePages], next: null }));
}
