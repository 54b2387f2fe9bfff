import type { Json } from "@driftsift/ansible";
import { type Db, findings, hosts, memory, projects, type Store, streams } from "@driftsift/store";
import {
  counted,
  engineVersion,
  hostKey,
  hostNames,
  needsReview,
  notClosed,
  type Review,
  reviewShard,
  withoutHosts,
} from "@driftsift/verdict";
import { audited } from "../accounts/audit.ts";
import { liveMemory, publishStream } from "../judging/catch-up.ts";
import { trackedOf } from "../review/finding-row.ts";
import { day, fromNow, now } from "../time.ts";

/** Hosts in one transaction: uploads wait for the project's lock meanwhile. */
const batchSize = 500;

/** The caller holds the project's lock. */
export async function retireQuietHosts(db: Db, projectId: number, days: number, actor: string): Promise<void> {
  const count = await hosts.retireQuiet(db, projectId, fromNow(-days * day), now());
  const what = `${counted(count, "host")} without a run for ${counted(days, "day")}`;
  if (count) await audited(db, actor, projectId, "hosts.retired", what);
}

/** Retired, with no run since `before`, and in no finding that somebody has yet to close. */
export async function prunableHosts(db: Db, projectId: number, before: string, retiringBefore = "") {
  const candidates = await hosts.retiredBefore(db, projectId, before, retiringBefore);
  if (!candidates.length) return [];
  const unclosed = { states: notClosed, kinds: needsReview } as const;
  const named = new Set(
    (await findings.list(db, projectId, unclosed)).flatMap((row) =>
      hostNames(trackedOf(row)).map((host) => `${row.environmentId} ${host}`),
    ),
  );
  return candidates.filter(({ environmentId, name }) => !named.has(`${environmentId} ${name}`));
}

async function pruneSome(db: Db, projectId: number, environmentId: number, before: string): Promise<number> {
  await projects.lock(db, projectId);
  const environment = await streams.environment(db, environmentId);
  if (environment.behindFrom !== null || environment.engineVersion < engineVersion) return 0;
  // A run that can still be judged again would bring its hosts back.
  const doomed = (await prunableHosts(db, projectId, before))
    .filter((host) => host.environmentId === environmentId && host.lastTriedAt < environment.prunedThrough)
    .slice(0, batchSize);
  if (!doomed.length) return 0;

  const ref = liveMemory(environment);
  const names = new Set(doomed.map(({ name }) => name));
  await memory.forget(db, ref, [...names].map(hostKey));
  await hosts.remove(db, environmentId, doomed);
  for (const stream of await streams.inEnvironment(db, environmentId)) {
    const trim = (review: Json) => withoutHosts(review as unknown as Review, names) as unknown as Json;
    await memory.rewriteShard(db, ref, reviewShard(stream.playbook), trim);
    await publishStream(db, stream, ref, false);
  }
  return doomed.length;
}

/** Deletes such hosts, with all that the engine knows of them. Answers how many. */
export async function pruneHosts(store: Store, projectId: number, before: string): Promise<number> {
  let total = 0;
  for (const { id } of await streams.environmentsOf(store.db, projectId)) {
    for (let pruned = batchSize; pruned === batchSize; total += pruned)
      pruned = await store.write((db) => pruneSome(db, projectId, id, before));
  }
  return total;
}
