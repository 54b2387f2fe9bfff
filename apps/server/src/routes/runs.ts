import { runs } from "@driftsift/store";
import { storedFacts } from "../ingest/run-facts.ts";
import { outcomeOf } from "../judging/outcome.ts";
import { notFound } from "../problem.ts";
import type { Services } from "../services.ts";
import { compare } from "../views/comparison.ts";
import { runView } from "../views/run.ts";
import { pageOf, placeOf, textPlace } from "./paging.ts";
import type { Router } from "./router.ts";

export function runRoutes(route: Router, { store: { db }, workers }: Services): void {
  route("GET /projects/:project/runs", async ({ project, query, origin }) => {
    const filter = { ...query, hasDrift: query.has_drift, before: placeOf(query, textPlace) };
    const { items, next } = pageOf(
      query,
      await runs.list(db, project.id, filter, query.limit + 1),
      (last) => last.sortKey,
    );
    return { items: items.map((row) => runView(row, project.name, origin)), next };
  });

  route("GET /runs/:id", async ({ project, run, origin }) => {
    const [previous] = await runs.inStream(db, run.streamId, { limit: 1, before: run.sortKey, previews: false });
    const next = await runs.nextInStream(db, run);
    const { limit, tags } = storedFacts(run);
    return {
      ...runView(run, project.name, origin),
      previous: previous?.publicId ?? null,
      next: next?.publicId ?? null,
      limit,
      tags,
    };
  });

  route("DELETE /runs/:id", async ({ run, actor }) => {
    await workers.run("eraseRun", { projectId: run.projectId, runId: run.publicId, actor: actor.name });
    return { ok: true };
  });

  route("GET /runs/:id/raw", async ({ run, reply }) => {
    const bytes = await workers.run("rawDocument", run.id);
    return reply
      .type("application/json; charset=utf-8")
      .send(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  });

  route("GET /runs/:id/compare/:otherId", async ({ project, run, params, query, origin }) => {
    const other = await runs.byPublicId(db, params.otherId);
    if (other?.projectId !== project.id) throw notFound("run in this project");
    const differences = compare([run, await outcomeOf(db, run)], [other, await outcomeOf(db, other)], query.all_hosts);
    return { run: runView(run, project.name, origin), other: runView(other, project.name, origin), ...differences };
  });
}
