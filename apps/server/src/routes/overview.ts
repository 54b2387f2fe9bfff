import { findingKind, type SearchHit, verdicts } from "@driftsift/contract";
import { type Db, findings, hosts, type ProjectRow, runs, streams, tasks } from "@driftsift/store";
import { unresolved } from "@driftsift/verdict";
import { zeros } from "../judging/tallies.ts";
import { silentBefore } from "../project-settings.ts";
import type { Services } from "../services.ts";
import { inUtc } from "../time.ts";
import { findingView } from "../views/finding.ts";
import { hostView } from "../views/host.ts";
import { noiseItems } from "../views/noise.ts";
import { runRef, runView, summaryOf } from "../views/run.ts";
import type { Router } from "./router.ts";

const first = (limit: number) => ({ limit, offset: 0 });
const hitsOfAKind = 8;

async function search(db: Db, projectId: number, text: string): Promise<SearchHit[]> {
  const matchingHosts = await hosts.list(
    db,
    projectId,
    { q: text, show: "all", silentBefore: "" },
    "name",
    first(hitsOfAKind),
  );
  const named = await tasks.search(db, projectId, "name", text, hitsOfAKind);
  const managing = await tasks.search(db, projectId, "targets", text, hitsOfAKind);
  const ofCommits = text.length < 4 ? [] : await runs.list(db, projectId, { commit: text }, 50);
  const stream = ({ playbook, environment }: { playbook: string; environment: string }) =>
    `${playbook} · ${environment}`;
  const playbooks = (await streams.withLastRun(db, projectId))
    .filter(({ playbook }) => playbook.toLowerCase().includes(text.toLowerCase()))
    .slice(0, hitsOfAKind);
  return [
    ...playbooks.map(
      ({ id, playbook, environment }): SearchHit => ({
        kind: "playbook",
        id: String(id),
        title: playbook,
        detail: environment,
      }),
    ),
    ...matchingHosts.map(
      (host): SearchHit => ({ kind: "host", id: String(host.id), title: host.name, detail: host.environment }),
    ),
    ...named.map((task): SearchHit => ({ kind: "task", id: String(task.id), title: task.name, detail: stream(task) })),
    ...managing.map((task): SearchHit => {
      const title =
        task.targets.split("\n").find((target) => target.toLowerCase().includes(text.toLowerCase())) ?? text;
      return { kind: "target", id: String(task.id), title, detail: `${task.name} · ${stream(task)}` };
    }),
    ...ofCommits
      .filter((run, index) => ofCommits.findIndex((each) => each.commitId === run.commitId) === index)
      .slice(0, hitsOfAKind)
      .map(
        (run): SearchHit => ({
          kind: "commit",
          id: run.publicId,
          title: run.commitId ?? "",
          detail: `${stream(run)} · ${inUtc(run.startedAt)}`,
        }),
      ),
  ];
}

/** Newest first. */
async function streamsOf(db: Db, project: ProjectRow, environment: string | undefined, origin: string) {
  const rows = (await streams.withLastRun(db, project.id)).filter(
    (row) => !environment || row.environment === environment,
  );
  const lastRuns = await runs.byIds(
    db,
    rows.flatMap((row) => row.lastRunId ?? []),
  );
  const byStream = new Map(lastRuns.map((run) => [run.streamId, runView(run, project.name, origin)]));
  return rows.flatMap(({ id, playbook, environment, retired }) => {
    const lastRun = byStream.get(id);
    if (!lastRun) return [];
    const silent = !retired && lastRun.startedAt < silentBefore(project);
    return { id: String(id), playbook, environment, retired: Boolean(retired), silent, lastRun };
  });
}

export function overviewRoutes(route: Router, { store: { db } }: Services): void {
  route("GET /projects/:project/overview", async ({ project, query: { environment }, origin }) => {
    const silence = silentBefore(project);
    const shown = await streamsOf(db, project, environment, origin);
    const latest = { changed: 0, verdicts: zeros(verdicts) };
    for (const { lastRun: run } of shown.filter(({ retired }) => !retired)) {
      latest.changed += run.changed;
      for (const verdict of verdicts) latest.verdicts[verdict] += run.verdicts[verdict];
    }
    const open = zeros(findingKind.options);
    for (const { kind, count } of await findings.count(db, project.id, { environment, states: unresolved }))
      open[kind] += count;
    const openDrift = await findings.list(
      db,
      project.id,
      { environment, states: unresolved, kinds: ["drift"] },
      first(8),
    );
    const trend = (await runs.list(db, project.id, { environment }, 60)).filter((run) => !run.preview).reverse();
    const missing = await hosts.list(
      db,
      project.id,
      { environment, show: "missing", silentBefore: silence },
      "last-seen",
      first(10),
    );

    return {
      latest,
      streams: shown,
      unresolved: open,
      openDrift: openDrift.map((row) => findingView(row, project.name, origin)),
      trend: trend.map((run) => ({
        ...runRef(run),
        playbook: run.playbook,
        environment: run.environment,
        verdicts: summaryOf(run).verdicts,
      })),
      noisiest: await noiseItems(db, project, { environment, status: "noisy" }, first(5)),
      hosts: await hosts.count(db, project.id, { environment, show: "active", silentBefore: silence }),
      missingHosts: missing.map((row) => hostView(row, silence)),
    };
  });

  route("GET /projects/:project/revision", async ({ project }) => ({ revision: project.revision }));

  route("GET /projects/:project/facets", async ({ project }) => {
    const all = await streams.withLastRun(db, project.id);
    const distinct = (key: "playbook" | "environment") => [...new Set(all.map((stream) => stream[key]))].sort();
    return {
      playbooks: distinct("playbook"),
      environments: distinct("environment"),
      branches: await runs.recentBranches(db, project.id),
      groups: await hosts.groupNames(db, project.id),
    };
  });

  route("GET /projects/:project/search", async ({ project, query }) => ({
    items: await search(db, project.id, query.q),
  }));
}
