import type { ProjectSettings, PruneReport } from "@driftsift/contract";
import {
  blocks,
  type Db,
  findings,
  memory,
  type ProjectRow,
  projects,
  type RunRow,
  runs,
  type Store,
  steps,
  streams,
} from "@driftsift/store";
import { counted, engineVersion, type Memory, notClosed } from "@driftsift/verdict";
import { audited } from "../accounts/audit.ts";
import type { WorkerContext } from "../jobs/worker-context.ts";
import { bodyOf, liveMemory, type Scope } from "../judging/catch-up.ts";
import { judge } from "../judging/judge.ts";
import { trackedOf } from "../review/finding-row.ts";
import { day, fromNow } from "../time.ts";
import { prunableHosts, pruneHosts, retireQuietHosts } from "./retire-hosts.ts";

/** Runs in one transaction: uploads wait for the project's lock meanwhile. */
const batchSize = 5;

export interface PruneOrder
  extends Pick<ProjectSettings, "keepDetailsDays" | "keepSummariesDays" | "retireHostsAfterDays"> {
  readonly projectId: number;
  readonly confirm: boolean;
  readonly actor: string;
}

/** Saves the memory as it stood after the run: it is all that will be left of the runs up to there. */
async function saveBaseline({ db, project, environment }: Scope, last: RunRow): Promise<void> {
  const ref = liveMemory(environment);
  const checkpoint = await memory.lastCheckpoint(db, ref, `${last.sortKey} `);
  const written: Memory = new Map();
  const recall = async (shards: string[]) =>
    new Map([
      ...(await memory.load(
        db,
        ref,
        shards.filter((shard) => !written.has(shard)),
        checkpoint,
      )),
      ...written,
    ]);
  for (const row of await runs.afterInEnvironment(db, environment.id, checkpoint, batchSize)) {
    if (row.sortKey > last.sortKey) break;
    for (const [shard, value] of (await judge(db, project, row, await bodyOf(db, project, row), recall)).written)
      written.set(shard, value);
  }
  await memory.startAt(db, ref, last.sortKey, written);
  await streams.updateEnvironment(db, environment.id, { prunedThrough: last.sortKey });
}

/** Answers whether there may be more to do. */
async function moveBaseline(db: Db, project: ProjectRow, environmentId: number, before: string): Promise<boolean> {
  const environment = await streams.environment(db, environmentId);
  // While its runs are being judged again, they are all needed.
  if (environment.engineVersion < engineVersion || environment.behindFrom !== null) return false;
  const last = (await runs.afterInEnvironment(db, environmentId, environment.prunedThrough, batchSize)).findLast(
    (run) => run.sortKey < before,
  );
  if (last) await saveBaseline({ db, project, environment }, last);
  return Boolean(last);
}

/** The runs that hold the evidence of a finding that is not closed. */
async function runsInEvidence(db: Db, projectId: number): Promise<Set<string>> {
  const unclosed = await findings.list(db, projectId, { states: notClosed });
  return new Set(unclosed.flatMap((finding) => trackedOf(finding).evidence.map(([, run]) => run)));
}

async function plan(db: Db, projectId: number, detailsBefore: string, summariesBefore: string) {
  const inEvidence = await runsInEvidence(db, projectId);
  const lastOfStream = new Set((await streams.withLastRun(db, projectId)).map((stream) => stream.lastRunId));
  return (await runs.startedBefore(db, projectId, detailsBefore))
    .map((run) => {
      const keepEvidence = inEvidence.has(run.publicId);
      return {
        ...run,
        keepEvidence,
        whole: run.sortKey < summariesBefore && !keepEvidence && !lastOfStream.has(run.id),
      };
    })
    .filter((run) => run.whole || !run.pruned || (run.someBlock !== null && !run.keepEvidence));
}

async function carryOut(
  store: Store,
  projectId: number,
  detailsBefore: string,
  summariesBefore: string,
): Promise<boolean> {
  const baselines = new Map<number, string>();
  for (const { id } of await streams.environmentsOf(store.db, projectId)) {
    while (await store.write(async (db) => moveBaseline(db, await projects.lock(db, projectId), id, detailsBefore)));
    baselines.set(id, (await streams.environment(store.db, id)).prunedThrough);
  }
  const doomed = (await plan(store.db, projectId, detailsBefore, summariesBefore)).filter(
    (run) => run.sortKey <= (baselines.get(run.environmentId) ?? ""),
  );
  for (let from = 0; from < doomed.length; from += batchSize) {
    await store.write(async (db) => {
      await projects.lock(db, projectId);
      // Asked again under the lock: a finding may have been reopened since the plan was made.
      const inEvidence = await runsInEvidence(db, projectId);
      for (const run of doomed.slice(from, from + batchSize)) {
        const keepEvidence = inEvidence.has(run.publicId);
        await blocks.remove(db, run.id, [
          "layout",
          "results",
          "outcome",
          ...(keepEvidence ? [] : (["evidence"] as const)),
        ]);
        await (run.whole && !keepEvidence ? runs.remove(db, run.id) : runs.update(db, run.id, { pruned: 1 }));
      }
    });
  }
  if (summariesBefore) await store.write((db) => steps.removeClosedBefore(db, projectId, summariesBefore));
  return doomed.length > 0;
}

/** Details go first and summaries later. Without `confirm`, it only counts. */
export async function prune({ store }: WorkerContext, order: PruneOrder): Promise<PruneReport> {
  const cutoff = (days: number | null) => (days === null ? "" : fromNow(-days * day));
  const summariesBefore = cutoff(order.keepSummariesDays);
  const detailsBefore = [cutoff(order.keepDetailsDays), summariesBefore].sort().at(-1) ?? "";
  const details = await runs.countWithDetails(store.db, order.projectId, detailsBefore);
  const summaries = {
    runs: (await plan(store.db, order.projectId, detailsBefore, summariesBefore)).filter((run) => run.whole).length,
  };

  const { projectId, actor, retireHostsAfterDays } = order;
  if (!order.confirm) {
    const hosts = await prunableHosts(store.db, projectId, detailsBefore, cutoff(retireHostsAfterDays));
    return { applied: false, details, summaries, hosts: hosts.length || undefined };
  }

  if (retireHostsAfterDays)
    await store.write(async (db) =>
      retireQuietHosts(db, (await projects.lock(db, projectId)).id, retireHostsAfterDays, actor),
    );
  const anyRun = detailsBefore !== "" && (await carryOut(store, projectId, detailsBefore, summariesBefore));
  const hosts = detailsBefore ? await pruneHosts(store, projectId, detailsBefore) : 0;
  if (anyRun || hosts) {
    const what = `details of ${counted(details.runs, "run")}, and ${counted(summaries.runs, "run")} whole`;
    const andHosts = hosts ? `; ${counted(hosts, "retired host")}` : "";
    await store.write((db) => audited(db, actor, projectId, "runs.pruned", what + andHosts));
    await store.dialect.reclaim();
  }
  return { applied: true, details, summaries, hosts: hosts || undefined };
}
