import { blindSpots, entriesOf, grouped, rulePages } from "@driftsift/verdict";
import { detailsPruned, evidenceOf, outcomeOf } from "../judging/outcome.ts";
import { found } from "../problem.ts";
import { settingsOf } from "../project-settings.ts";
import type { Services } from "../services.ts";
import { changesWithMutes, groupViews } from "../views/changes.ts";
import { runView } from "../views/run.ts";
import { slicePage } from "./paging.ts";
import type { Router } from "./router.ts";

/** A filter that is not given lets everything through. */
export const passes = <T>(wanted: T | undefined, value: T) => wanted === undefined || wanted === value;

export function changeRoutes(route: Router, { store: { db } }: Services): void {
  route("GET /rules", async () => ({ items: [...rulePages], next: null }));

  route("GET /runs/:id/changes", async ({ run, query }) => {
    const matching = entriesOf(await outcomeOf(db, run)).filter(
      ({ group, host, task }) =>
        group.kind !== "silenced" &&
        passes(query.verdict, group.kind) &&
        passes(query.host, host) &&
        passes(query.task, task.id) &&
        passes(query.fingerprint, group.fingerprint),
    );
    const { items, next } = await slicePage(query, matching);
    return { items: await changesWithMutes(db, items), next };
  });

  route("GET /runs/:id/changes/groups", async ({ project, run, query, origin }) => {
    const outcome = await outcomeOf(db, run);
    const groups = grouped(
      entriesOf(outcome).filter(({ group, host }) => passes(query.kind, group.kind) && passes(query.host, host)),
    );
    const { items, next } = await slicePage(query, groups);
    return {
      items: await groupViews(db, run, outcome, items, { diffs: query.diffs ?? true, project }),
      next,
      total: groups.length,
      run: runView(run, project.name, origin),
      overdueAfterDays: settingsOf(project).overdueAfterDays,
    };
  });

  route("GET /runs/:id/evidence/:line", async ({ run, params: { line } }) => {
    const evidence = (await evidenceOf(db, run.id, [line])).get(line);
    if (!evidence && run.pruned) throw detailsPruned();
    return found(evidence, "evidence");
  });

  route("GET /runs/:id/changes/blind-spots", async ({ run, query }) =>
    slicePage(query, blindSpots(await outcomeOf(db, run))),
  );
}
