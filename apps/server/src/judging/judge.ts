import { inventoryGroupsIn, type Json, type Run } from "@driftsift/ansible";
import {
  type Db,
  decisions,
  hosts,
  knownEvidence,
  overlaps,
  type ProjectRow,
  type RunRow,
  runBodies,
  runs,
} from "@driftsift/store";
import {
  hostKey,
  type Judgement,
  judgeRun,
  lessonsKey,
  type Memory,
  memoryKeys,
  type Overtaker,
  type RunContext,
  type RunReport,
  reportRun,
  reviewShard,
  type Taught,
  watchLessons,
} from "@driftsift/verdict";
import { endOf } from "../ingest/run-facts.ts";
import { settingsOf } from "../project-settings.ts";
import { reviewWithDecisions } from "../review/replay-decisions.ts";
import { shifted } from "../time.ts";
import { knownAsShown, newSameText } from "./as-redacted-now.ts";
import { storedOutcome } from "./outcome.ts";
import { recognisedByDiff } from "./recognise-by-diff.ts";
import { type UnseenDrift, unseenDrift } from "./unseen-drift.ts";

export interface Judged extends RunReport {
  readonly judgement: Judgement;
  /** The shards to store. */
  readonly written: Memory;
  readonly rollout: Taught["rollout"];
  readonly unseen: UnseenDrift;
  /** By host, where the plugin gave them. */
  readonly groups: ReadonlyMap<string, readonly string[]>;
}

export const sortKeyOf = (startedAt: string, identity: string) => `${startedAt} ${identity}`;
const startIn = (sortKey: string) => sortKey.slice(0, sortKey.indexOf(" "));

export async function rebuildsBefore(db: Db, environmentId: number, sortKey: string): Promise<RunContext["rebuiltAt"]> {
  const rebuilds = await hosts.rebuildsBefore(db, environmentId, sortKey);
  return new Map(
    rebuilds.filter(({ anchor }) => anchor).map(({ host, anchor }) => [host, shifted(startIn(anchor), 1)]),
  );
}

async function contextOf(db: Db, row: RunRow): Promise<RunContext> {
  return {
    id: row.publicId,
    startedAt: row.startedAt,
    playbook: row.playbook,
    mode: row.declaredMode,
    commit: row.commitId,
    branch: row.branch,
    follows: row.follows ? JSON.parse(row.follows) : undefined,
    uncommitted: Boolean(row.uncommitted),
    fresh: Boolean(row.fresh),
    sameText: newSameText(),
    rebuiltAt: await rebuildsBefore(db, row.environmentId, row.sortKey),
  };
}

/** The applies that started on one of its hosts while the run was under way. `shards` are those that it needs. */
async function overtakersOf(db: Db, row: RunRow, run: Run, shards: ReadonlySet<string>): Promise<Overtaker[]> {
  const during = await overlaps.appliesDuring(db, row, endOf(run, row.startedAt) ?? row.startedAt);
  const overtakers: Overtaker[] = [];
  for (const id of new Set(during.filter(({ host }) => shards.has(hostKey(host))).map(({ id }) => id))) {
    const body = await runBodies.load(db, id);
    if (body) overtakers.push({ run: body, context: await contextOf(db, await runs.byId(db, id)) });
  }
  return overtakers;
}

/** Judges one run and moves its stream's review on. Stores nothing. */
export async function judge(
  db: Db,
  project: ProjectRow,
  row: RunRow,
  run: Run,
  recall: (shards: string[]) => Promise<Memory>,
): Promise<Judged> {
  const shardsOfRun = memoryKeys(run, row);
  const context = { ...(await contextOf(db, row)), overtakers: await overtakersOf(db, row, run, new Set(shardsOfRun)) };
  const memory = await recall([...shardsOfRun, reviewShard(row.playbook), lessonsKey(row.playbook)]);
  const taughtBy = watchLessons(memory, context);
  const judgement = judgeRun(memory, run, context);

  // A preview is told what would be new, on a copy.
  const reviewed = judgement.preview
    ? structuredClone(new Map([...memory].filter(([key]) => key === reviewShard(row.playbook))))
    : memory;
  const review = await reviewWithDecisions(db, reviewed, { id: row.streamId, playbook: row.playbook }, row.sortKey);
  const place = {
    id: row.publicId,
    startedAt: row.startedAt,
    sortKey: row.sortKey,
    quietDays: settingsOf(project).quietDays,
  };
  const stored = knownAsShown(await knownEvidence.inStream(db, row.streamId), judgement, context);
  const recognised = await recognisedByDiff(db, stored, review, judgement, context);
  const known = stored.map((each) => recognised.get(each) ?? each);
  const judgedByEngine1 = known.some(({ engine1Through }) => row.sortKey <= (engine1Through ?? ""));
  const report = reportRun(review, run, judgement, place, {
    corrections: await decisions.corrections(db, row.streamId),
    known,
    earlier: judgedByEngine1 ? await storedOutcome(db, row.id) : undefined,
  });

  const unseen = await unseenDrift(db, row, { review, judgement, hosts: report.outcome.hosts }, recall);
  const judged = {
    ...report,
    learnt: [...recognised.values(), ...report.learnt],
    judgement,
    unseen,
    groups: inventoryGroupsIn(run),
  };
  if (judgement.preview) return { ...judged, news: [], steps: [], learnt: [], written: new Map(), rollout: "none" };
  const { shards, rollout } = taughtBy(judgement.memory);
  const written = new Map([...judgement.memory, ...shards]);
  written.set(reviewShard(row.playbook), review as unknown as Json);
  return { ...judged, written, rollout };
}
