import type { PlacedResult, Status } from "@driftsift/ansible";
import type { Judgement } from "../model.ts";
import type { Decided, GroupKind, RunInReview } from "./decisions.ts";
import type { FindingKind } from "./tracked.ts";
import type { ReviewedRun, Sighting } from "./tracker.ts";

function findingKinds({ kind, correction }: Decided, run: RunInReview, firstInStream: boolean): FindingKind[] {
  const kinds = new Set<GroupKind>();
  // Calling something noise is a decision already; calling it drift asks for one.
  if (!correction || kind === "drift" || kind === "undecided") kinds.add(kind);
  // The finding in which the verdict was corrected keeps the sightings that the person was looking at.
  if (correction && run.sortKey <= correction.anchor) kinds.add(correction.kind);
  if (firstInStream) kinds.delete("undecided");
  return [...kinds].filter((each) => each !== "intended" && each !== "follow-up");
}

export function reviewedRun(
  run: RunInReview,
  judgement: Judgement,
  results: readonly PlacedResult[],
  decided: readonly Decided[],
): ReviewedRun {
  const sightings = decided.flatMap((each, line) =>
    findingKinds(each, run, judgement.firstInStream).map((kind): Sighting => {
      const { fingerprint, partOf } = each;
      const { taskKey, host, grounds } = each.reported;
      const corrected = (kind === "drift" || kind === "undecided") && each.change?.predicted === false;
      const cause = kind === "noise" ? (each.change?.cause ?? null) : null;
      return {
        taskKey,
        kind,
        host,
        fingerprint,
        partOf,
        grounds,
        cause,
        corrected,
        keepsReturning: (each.change?.returns ?? 0) >= 2,
        line,
      };
    }),
  );
  const doubtful = new Set(
    decided
      .filter(({ kind, change }) => kind === "undecided" && change?.predicted)
      .map((each) => each.reported.position),
  );
  const tasks = new Map(judgement.tasks.map((task) => [task.key, task]));
  return {
    mark: { id: run.id, startedAt: run.startedAt },
    sortKey: run.sortKey,
    sightings,
    resultsOf(taskKey) {
      const byHost = new Map<string, Status | "doubtful">();
      const task = tasks.get(taskKey);
      for (const position of task?.positions ?? []) {
        const result = results[position]?.result;
        const inOrder = task?.guardShowsHost && result?.data.skip_reason;
        if (result && (byHost.get(result.host) ?? "ok") === "ok")
          byHost.set(result.host, doubtful.has(position) ? "doubtful" : inOrder ? "ok" : result.status);
      }
      return byHost;
    },
    removedTasks: judgement.removedTasks,
    noise: judgement.noise,
    quietDays: run.quietDays,
  };
}
