import { causeId, type NoiseFilter, noiseStatus } from "@driftsift/contract";
import { everything, noise } from "@driftsift/store";
import { causeIds, causePages } from "@driftsift/verdict";
import { z } from "zod";
import { zeros } from "../judging/tallies.ts";
import { Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import { noiseItems } from "../views/noise.ts";
import { noiseAsCsv, noiseAsMarkdown } from "../views/noise-exports.ts";
import { download } from "./download.ts";
import { offsetPage } from "./paging.ts";
import type { Router } from "./router.ts";

// The engine alone lists the causes, and the OpenAPI document gets them from here.
z.globalRegistry.add(causeId, { ...causeId.meta(), enum: causeIds });

function queryOf({ status, ...filter }: NoiseFilter): noise.NoiseQuery {
  if (filter.cause !== undefined && !causeIds.includes(filter.cause))
    throw new Problem(400, `\`cause\` must be one of ${causeIds.join(", ")}.`);
  return { ...filter, status: status === "all" ? undefined : status };
}

export function noiseRoutes(route: Router, { store: { db } }: Services): void {
  route("GET /projects/:project/noise", async ({ project, query }) => {
    const counts = zeros(noiseStatus.options);
    for (const { status, count } of await noise.countByStatus(db, project.id, queryOf({ ...query, status: "all" })))
      counts[status] = count;
    return {
      ...(await offsetPage(
        query,
        (window) => noiseItems(db, project, queryOf(query), window),
        (item) => item,
      )),
      counts,
    };
  });

  route("GET /projects/:project/noise/export", async ({ project, query, reply }) => {
    const items = await noiseItems(db, project, queryOf(query), everything);
    return query.format === "csv"
      ? download(reply, `${project.name}-flaky-changed.csv`, noiseAsCsv(items))
      : download(reply, `${project.name}-flaky-changed.md`, noiseAsMarkdown(project.name, items));
  });

  route("GET /causes", async () => ({ items: [...causePages], next: null }));
}
