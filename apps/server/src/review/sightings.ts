import type { PlacedResult } from "@driftsift/ansible";
import type { FindingKind, GroupKind, Status } from "@driftsift/contract";
import type { CorrectionRow, RunRow } from "@driftsift/store";
import type { Change, Judgement, Observation } from "@driftsift/verdict";
import type { ReviewedRun, Sighting } from "./tracker.ts";

/** A change or a silenced write, with a person's verdict standing in place of the engine's where there is one. */
export interface Observed {
  readonly observation: Observation;
  readonly change: Change | null;
  readonly kind: GroupKind;
  readonly correction: CorrectionRow | null;
}

/** In the order in which their evidence is stored. */
export function observedIn(judgement: Judgement, run: RunRow, corrections: readonly CorrectionRow[]): Observed[] {
  const key = ({ taskKey, fingerprint }: { taskKey: string; fingerprint: string }) => `${fingerprint} ${taskKey}`;
  const inForce = new Map(
    corrections.filter(({ fromKey }) => fromKey <= run.sortKey).map((correction) => [key(correction), correction]),
  );
  return [
    ...judgement.changes.map((change): Observed => {
      const correction = inForce.get(key(change)) ?? null;
      return { observation: change, change, kind: correction?.verdict ?? change.verdict, correction };
    }),
    ...judgement.silenced.map(
      (observation): Observed => ({ observation, change: null, kind: "silenced", correction: null }),
    ),
  ];
}

function findingKinds({ kind, change, correction }: Observed, run: RunRow, firstInStream: boolean): FindingKind[] {
  const kinds = new Set<GroupKind>();
  // Calling something noise is a decision already; calling it drift asks for one.
  if (!correction || kind === "drift" || kind === "undecided") kinds.add(kind);
  // The finding in which the verdict was corrected keeps the sightings that the person was looking at.
  if (change && correction && run.sortKey <= correction.anchor) kinds.add(change.verdict);
  if (firstInStream) kinds.delete("undecided");
  return [...kinds].filter((each) => each !== "intended" && each !== "follow-up");
}

export function reviewedRun(
  run: RunRow,
  judgement: Judgement,
  results: readonly PlacedResult[],
  observed: readonly Observed[],
  quietDays: number,
): ReviewedRun {
  const sightings = observed.flatMap((each, line) =>
    findingKinds(each, run, judgement.firstInStream).map((kind): Sighting => {
      const { taskKey, host, fingerprint, reason } = each.observation;
      const corrected = (kind === "drift" || kind === "undecided") && each.change?.predicted === false;
      const cause = kind === "noise" ? (each.change?.cause ?? null) : null;
      return {
        taskKey,
        kind,
        host,
        fingerprint,
        reason,
        cause,
        corrected,
        keepsReturning: (each.change?.returns ?? 0) >= 2,
        line,
      };
    }),
  );
  const doubtful = new Set(
    observed
      .filter(({ kind, change }) => kind === "undecided" && change?.predicted)
      .map((each) => each.observation.position),
  );
  const positionsOf = new Map(judgement.tasks.map((task) => [task.key, task.positions]));
  return {
    mark: { id: run.publicId, startedAt: run.startedAt },
    sortKey: run.sortKey,
    sightings,
    resultsOf(taskKey) {
      const byHost = new Map<string, Status | "doubtful">();
      for (const position of positionsOf.get(taskKey) ?? []) {
        const result = results[position]?.result;
        if (result && (byHost.get(result.host) ?? "ok") === "ok")
          byHost.set(result.host, doubtful.has(position) ? "doubtful" : result.status);
      }
      return byHost;
    },
    removedTasks: judgement.removedTasks,
    noise: judgement.noise,
    quietDays,
  };
}
