import { type Run, resultCount } from "@driftsift/ansible";
import {
  type Db,
  type EnvironmentRow,
  flag,
  overlaps,
  projects,
  type RunRow,
  runBodies,
  runs,
  streams,
} from "@driftsift/store";
import { engineVersion } from "@driftsift/verdict";
import { ensureProject } from "../accounts/projects.ts";
import { catchUp, judgeAlone, type Scope, stepMs } from "../judging/catch-up.ts";
import { sortKeyOf } from "../judging/judge.ts";
import { slipIn } from "../judging/slip-in.ts";
import { announceNews } from "../notify/announce-news.ts";
import { isImported, withdrawNews } from "../notify/news.ts";
import { afterRemoval, removeRun } from "../operations/remove-run.ts";
import { newPublicId } from "../secrets.ts";
import { now } from "../time.ts";
import { chooseStream } from "./choose-stream.ts";
import { endOf, factsOf, storedFacts } from "./run-facts.ts";
import type { Upload } from "./upload.ts";

export interface Arrival {
  readonly run: Run;
  readonly packed: runBodies.PackedRun;
  readonly startedAt: string;
  readonly ciUrl: string | null;
}

export function hasMore({ run }: Arrival, stored: RunRow): boolean {
  const { complete, plays } = storedFacts(stored);
  if (stored.pruned) return false;
  // Several playbooks on one command line print a whole document after each.
  return complete
    ? run.plays.length > plays && resultCount(run) >= stored.results
    : run.complete || resultCount(run) > stored.results;
}

function duplicateWarning({ declared }: Upload, stored: RunRow): string[] {
  const { playbook, environment, declaredMode: mode, commitId: commit, branch } = stored;
  const differing = Object.entries({ playbook, environment, mode, commit, branch })
    .filter(([name, value]) => (declared[name as keyof typeof declared] ?? value) !== value)
    .map(([name]) => name);
  if (!differing.length) return [];
  return [
    `The run was stored before with another ${differing.join(" and ")}, which it keeps. To change that, delete it and upload it again.`,
  ];
}

async function insert(
  db: Db,
  environment: EnvironmentRow,
  { declared }: Upload,
  arrival: Arrival,
  replaced: RunRow | undefined,
  warnings: string[],
) {
  const { run, startedAt } = arrival;
  const playbook = declared.playbook ?? replaced?.playbook;
  const stream = playbook
    ? await streams.ensure(db, environment, playbook)
    : await chooseStream(db, environment, run, declared.commit ?? null, warnings);
  const [newest] = await runs.inStream(db, stream.id, { limit: 1, previews: false });
  const sortKey = sortKeyOf(startedAt, run.identity);
  const id = await runs.insert(db, {
    publicId: replaced?.publicId ?? newPublicId(),
    projectId: environment.projectId,
    environmentId: environment.id,
    streamId: stream.id,
    identity: run.identity,
    sortKey,
    startedAt,
    endedAt: endOf(run, startedAt),
    uploadedAt: now(),
    declaredMode: declared.mode ?? replaced?.declaredMode ?? null,
    commitId: declared.commit ?? replaced?.commitId ?? null,
    branch: declared.branch ?? replaced?.branch ?? null,
    ciUrl: arrival.ciUrl ?? replaced?.ciUrl ?? null,
    fresh: flag(declared.fresh ?? Boolean(replaced?.fresh)),
    uncommitted: flag(declared.uncommitted ?? Boolean(replaced?.uncommitted)),
    results: resultCount(run),
    facts: JSON.stringify(factsOf(run)),
  });
  await runBodies.save(db, { id, projectId: environment.projectId }, arrival.packed);
  const newestInStream = !newest || newest.sortKey < sortKey;
  return { id, run, sortKey, environmentId: environment.id, streamId: stream.id, newestInStream };
}
type Inserted = Awaited<ReturnType<typeof insert>>;

/** What a run called drift may be the work of an apply that overtook it, and has only now arrived. */
async function judgeOvertaken(scope: Scope, arrived: readonly Inserted[]): Promise<void> {
  const overtaken: string[] = [];
  for (const { id } of arrived) {
    const row = await runs.byId(scope.db, id);
    const first = row.mode === "apply" && (await overlaps.firstOvertakenBy(scope.db, row, { withDrift: true }));
    if (first) overtaken.push(first);
  }
  const [from] = overtaken.sort();
  if (from) await catchUp(scope, from, { tell: true, patienceMs: stepMs });
}

async function judgeInserted(scope: Scope, upload: Upload, inserted: Inserted[], lost: RunRow[], warnings: string[]) {
  const { db, environment } = scope;
  const inHistory = inserted.filter(({ sortKey }) => sortKey > environment.prunedThrough);
  for (const { id, run } of inserted.filter((each) => !inHistory.includes(each))) {
    await judgeAlone(scope, await runs.byId(db, id), run);
    warnings.push(
      "The run is older than the details that retention has kept, so it was judged on its own and moves no finding.",
    );
  }
  const waiting = inHistory.toSorted((a, b) => (a.sortKey < b.sortKey ? -1 : 1));
  while (!lost.length && waiting[0] && (await slipIn(scope, waiting[0], warnings))) waiting.shift();
  const [from] = [...waiting, ...lost].map(({ sortKey }) => sortKey).sort();
  if (from) {
    const inHand = new Map(waiting.map(({ id, run }) => [id, run]));
    await catchUp(scope, from, {
      inHand,
      lostRuns: lost.map((run) => run.streamId),
      tell: true,
      warnings,
      patienceMs: stepMs,
    });
  }
  await judgeOvertaken(scope, inHistory);
  for (const { id, streamId } of inHistory.filter(({ newestInStream }) => newestInStream)) {
    const row = await runs.byId(db, id);
    if (!row.preview) await streams.update(db, streamId, { silenceTold: flag(isImported(row)) });
  }
  await announceNews(scope, upload.origin);
}

/** Stores and judges the runs of one upload, within the caller's transaction. Answers them in the order given. */
export async function storeArrivals(db: Db, upload: Upload, arrivals: readonly Arrival[], warnings: string[]) {
  const project = await projects.lock(db, (await ensureProject(db, upload.project, upload.actor)).id);
  const stored = new Map<Arrival, { id: number; duplicate: boolean }>();
  const inserted: Inserted[] = [];
  const replaced: RunRow[] = [];

  for (const arrival of arrivals.toSorted((a, b) => (a.startedAt < b.startedAt ? -1 : 1))) {
    const known = await runs.byIdentity(db, project.id, arrival.run.identity);
    if (known && (!hasMore(arrival, known) || inserted.some(({ id }) => id === known.id))) {
      stored.set(arrival, { id: known.id, duplicate: true });
      warnings.push(...duplicateWarning(upload, known));
      continue;
    }
    const tieTo = known && (await runs.untie(db, known.id));
    if (known) {
      await withdrawNews(db, known);
      await removeRun(db, known);
      replaced.push(known);
    }
    // The whole of a cut-off run stays where that was filed, unless it says otherwise.
    const environment = await streams.ensureEnvironment(
      db,
      project.id,
      upload.declared.environment ?? known?.environment ?? "default",
      engineVersion,
    );
    const run = await insert(db, environment, upload, arrival, known, warnings);
    await tieTo?.(run.id);
    inserted.push(run);
    stored.set(arrival, { id: run.id, duplicate: false });
  }

  for (const id of new Set([...inserted, ...replaced].map((run) => run.environmentId))) {
    const here = <T extends { environmentId: number }>(all: T[]) => all.filter((run) => run.environmentId === id);
    const scope = { db, project, environment: await streams.environment(db, id) };
    await judgeInserted(scope, upload, here(inserted), here(replaced), warnings);
  }
  for (const run of replaced) await afterRemoval(db, run);
  return arrivals.flatMap((arrival) => stored.get(arrival) ?? []);
}
