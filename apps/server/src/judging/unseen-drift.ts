// A run that finds nothing says little of a host whose known drift it did not look at.
import { type Db, type RunRow, streams } from "@driftsift/store";
import { countedHosts, type Judgement, type Memory, type Review, reviewShard } from "@driftsift/verdict";
import { reviewWithDecisions } from "../review/replay-decisions.ts";

export interface UnseenDrift {
  /** Those that still have drift in some playbook, as far as anybody has looked. */
  readonly hosts: ReadonlySet<string>;
  /** The keys of this playbook's tasks that hold such drift on the run's hosts, and that it did not run. */
  readonly tasks: readonly string[];
}

const presentIn = ({ findings }: Review) =>
  findings
    .filter(({ kind, standing }) => kind === "drift" && standing.state !== "closed")
    .flatMap((finding) =>
      countedHosts(finding).flatMap(([host, , condition]) =>
        condition === "present" ? { host, task: finding.taskKey } : [],
      ),
    );

/** `review` has taken the run in. */
export async function unseenDrift(
  db: Db,
  row: RunRow,
  { review, judgement, hosts }: { review: Review; judgement: Judgement; hosts: readonly string[] },
  recall: (shards: string[]) => Promise<Memory>,
): Promise<UnseenDrift> {
  const own = presentIn(review);
  const drifted = new Set(own.map(({ host }) => host));
  const { driftElsewhere } = judgement;
  if (driftElsewhere.length) {
    const memory = await recall(driftElsewhere.map(reviewShard));
    for (const stream of await streams.inEnvironment(db, row.environmentId)) {
      if (stream.retired || !driftElsewhere.includes(stream.playbook)) continue;
      for (const { host } of presentIn(await reviewWithDecisions(db, memory, stream, row.sortKey))) drifted.add(host);
    }
  }
  const [inRun, absent] = [new Set(hosts), new Set(judgement.absentTasks)];
  return { hosts: drifted, tasks: own.flatMap(({ host, task }) => (inRun.has(host) && absent.has(task) ? task : [])) };
}
