import type { hostRuns } from "@driftsift/store";
import { type AgainstGit, entriesOf, type GroupKind, type Outcome, type Unmatched } from "@driftsift/verdict";

const mostSeriousFirst: readonly Unmatched["kind"][] = ["drift", "override", "undecided", "waiting"];
const mostListed = 20;

export interface GitTally {
  readonly count: number;
  readonly first: readonly (readonly [taskId: number, kind: Unmatched["kind"], since: string, commit: string | null])[];
}

const afterCorrection: Partial<Record<GroupKind, Unmatched["kind"]>> = {
  drift: "drift",
  undecided: "undecided",
  intended: "waiting",
};

/** For each host, what people have corrected the run's predictions to, by task. */
function correctionsIn(outcome: Outcome) {
  const byHost = new Map<string, Map<number, Unmatched["kind"] | undefined>>();
  if (!outcome.groups.some(({ correction }) => correction)) return byHost;
  for (const { host, task, group } of entriesOf(outcome)) {
    if (group.correction && group.predicted)
      byHost.set(host, (byHost.get(host) ?? new Map()).set(Number(task.id), afterCorrection[group.kind]));
  }
  return byHost;
}

type Columns = Pick<hostRuns.HostInRun, "gitState" | "gitUnseen" | "waitingSince">;

/** Answers a function that gives what is stored of one host's standing against git. */
export function gitTallies(
  outcome: Outcome,
  byHost: ReadonlyMap<string, AgainstGit>,
  taskIds: ReadonlyMap<string, number>,
  startedAt: string,
) {
  const corrections = correctionsIn(outcome);
  return (host: string): { columns: Columns; git?: GitTally } => {
    const standing = byHost.get(host);
    if (!standing) return { columns: {} };
    const found = standing.unmatched.map(({ taskKey, ...rest }) => ({ taskId: taskIds.get(taskKey) ?? 0, ...rest }));
    const corrected = corrections.get(host) ?? new Map<number, Unmatched["kind"] | undefined>();
    const all = found.filter(({ taskId }) => !corrected.has(taskId));
    for (const [taskId, kind] of corrected) {
      const since = found.find((each) => each.taskId === taskId)?.since ?? { id: "", at: startedAt, commit: null };
      if (kind) all.push({ taskId, kind, since });
    }
    const rank = ({ kind }: Pick<Unmatched, "kind">) => mostSeriousFirst.indexOf(kind);
    all.sort((a, b) => rank(a) - rank(b) || a.since.at.localeCompare(b.since.at));
    const columns = {
      gitState: all[0]?.kind ?? "matches",
      gitUnseen: standing.unseen ?? "",
      waitingSince: all.find(({ kind }) => kind === "waiting")?.since.at ?? "",
    };
    const first = all
      .slice(0, mostListed)
      .map(({ taskId, kind, since }) => [taskId, kind, since.at, since.commit] as const);
    return { columns, git: all.length > 0 ? { count: all.length, first } : undefined };
  };
}
