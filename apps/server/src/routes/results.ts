import type { Result } from "@driftsift/contract";
import { blocks, type runBodies } from "@driftsift/store";
import { type Outcome, proofLetters, resultAt, statusOf, verdictOf } from "@driftsift/verdict";
import { evidenceOf, outcomeOf } from "../judging/outcome.ts";
import { found } from "../problem.ts";
import type { Services } from "../services.ts";
import { passes } from "./changes.ts";
import { numberPlace, pageOf, placeOf } from "./paging.ts";
import type { Router } from "./router.ts";

function resultViewer(outcome: Outcome): (position: number) => Result {
  const messages = new Map(outcome.messages);
  const notes = new Map(outcome.notes.map(({ position, text }) => [position, text]));
  return (position) => {
    const { host, name, path, task, cell } = resultAt(outcome, position);
    return {
      ...{ position, host, task: name, taskId: task.id, path, module: task.module },
      status: statusOf(cell),
      verdict: verdictOf(cell),
      proof: proofLetters.at(outcome.proofs ?? "", position) ?? null,
      message: messages.get(position) ?? null,
      note: notes.get(position) ?? null,
    };
  };
}

export function resultRoutes(route: Router, { store: { db }, workers }: Services): void {
  route("GET /runs/:id/results", async ({ run, query }) => {
    const outcome = await outcomeOf(db, run);
    const viewAt = resultViewer(outcome);
    const text = query.q?.toLowerCase();
    const inJson = new Set(text ? await workers.run("searchResults", { runId: run.id, text }) : []);
    const matches = ({ position, status, proof, host, task, taskId }: Result) =>
      passes(query.status, status) &&
      passes<string | null>(query.proof, proof) &&
      passes(query.host, host) &&
      passes(query.task, taskId) &&
      (!text || inJson.has(position) || `${host}\n${task}`.toLowerCase().includes(text));

    const rows: Result[] = [];
    for (
      let position = placeOf(query, numberPlace) ?? 0;
      position < run.results && rows.length <= query.limit;
      position++
    ) {
      const result = viewAt(position);
      if (matches(result)) rows.push(result);
    }
    return pageOf(query, rows, (last) => last.position + 1);
  });

  route("GET /runs/:id/results/:position", async ({ run, params: { position } }) => {
    const outcome = await outcomeOf(db, run);
    const [data] = found(
      (await blocks.readLines<runBodies.ResultLine>(db, run.id, "results", [position])).get(position),
      "result",
    );
    const line = outcome.observed.findIndex(([at]) => at === position);
    const evidence = line < 0 ? null : ((await evidenceOf(db, run.id, [line])).get(line) ?? null);
    const correction = outcome.groups[outcome.observed[line]?.[1] ?? -1]?.correction ?? null;
    return { ...resultViewer(outcome)(position), data, evidence, correction };
  });
}
