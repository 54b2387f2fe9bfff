import { type Json, type PlacedResult, placedResults, type Run } from "@driftsift/ansible";
import { type Db, decisions, hosts, type ProjectRow, type RunRow } from "@driftsift/store";
import { type Judgement, judgeRun, type Memory, memoryKeys, type RunContext } from "@driftsift/verdict";
import { settingsOf } from "../project-settings.ts";
import { reviewWithDecisions } from "../review/replay-decisions.ts";
import { type Observed, observedIn, reviewedRun } from "../review/sightings.ts";
import { reviewShard } from "../review/tracked.ts";
import { type News, track } from "../review/tracker.ts";
import { shifted } from "../time.ts";

export interface Judged {
  readonly judgement: Judgement;
  readonly results: readonly PlacedResult[];
  readonly observed: readonly Observed[];
  readonly news: readonly News[];
  /** Of `observed`: what the queue did not know. */
  readonly newLines: ReadonlySet<number>;
  /** The shards to store. */
  readonly written: Memory;
}

export const sortKeyOf = (startedAt: string, identity: string) => `${startedAt} ${identity}`;
const startIn = (sortKey: string) => sortKey.slice(0, sortKey.indexOf(" "));

async function contextOf(db: Db, row: RunRow): Promise<RunContext> {
  const rebuilds = await hosts.rebuildsBefore(db, row.environmentId, row.sortKey);
  return {
    id: row.publicId,
    startedAt: row.startedAt,
    playbook: row.playbook,
    mode: row.declaredMode,
    commit: row.commitId,
    branch: row.branch,
    fresh: Boolean(row.fresh),
    rebuiltAt: new Map(
      rebuilds.filter(({ anchor }) => anchor).map(({ host, anchor }) => [host, shifted(startIn(anchor), 1)]),
    ),
  };
}

/** Judges one run and moves its stream's review on. Stores nothing. */
export async function judge(
  db: Db,
  project: ProjectRow,
  row: RunRow,
  run: Run,
  recall: (shards: string[]) => Promise<Memory>,
): Promise<Judged> {
  const context = await contextOf(db, row);
  const memory = await recall([...memoryKeys(run, context), reviewShard(row.playbook)]);
  const judgement = judgeRun(memory, run, context);
  const results = placedResults(run);
  const observed = observedIn(judgement, row, await decisions.corrections(db, row.streamId));

  // A preview is told what would be new, on a copy.
  const reviewed = judgement.preview
    ? structuredClone(new Map([...memory].filter(([key]) => key === reviewShard(row.playbook))))
    : memory;
  const review = await reviewWithDecisions(db, reviewed, { id: row.streamId, playbook: row.playbook }, row.sortKey);
  const news = track(review, reviewedRun(row, judgement, results, observed, settingsOf(project).quietDays));
  const newLines = new Set(news.flatMap(({ sightings }) => sightings.map(({ line }) => line)));

  if (judgement.preview) return { judgement, results, observed, news: [], newLines, written: new Map() };
  const written = new Map(judgement.memory).set(reviewShard(row.playbook), review as unknown as Json);
  return { judgement, results, observed, news, newLines, written };
}
