import type { Run } from "@driftsift/ansible";
import { judgeInDetail } from "./judge-run.ts";
import type { Memory, RunContext } from "./model.ts";
import { moduleOf } from "./modules/index.ts";
import { stoppedHosts } from "./observe/stopped.ts";
import { diffsFrom, isListed, type TracedResult } from "./plan/diffs.ts";
import { entryOf } from "./plan/entries.ts";
import { Main } from "./plan/main.ts";
import type { Plan } from "./plan/model.ts";
import { noiseAdded } from "./plan/noise-added.ts";
import { noiseFixed, silencedBy } from "./plan/noise-fixed.ts";
import { traceUnit } from "./plan/origins.ts";
import { restartsIn } from "./plan/restarts.ts";
import { twinsIn } from "./plan/second-check.ts";
import { unseenIn } from "./plan/unseen.ts";
import { withDecisions } from "./report/decisions.ts";
import { EvidenceIndex } from "./report/known-evidence.ts";
import type { Decisions } from "./report/report-run.ts";
import { emptyReview } from "./report/tracked.ts";
import { byHostName } from "./text/wording.ts";

export interface PlanSources extends Partial<Pick<Decisions, "corrections" | "known">> {
  /** A second check of the same checkout. */
  readonly recheck?: Run;
  /** Those of `Plan.doubts.times` that stand in the checkout as they are. */
  readonly written?: readonly string[];
}

/** No environment follows this branch. And the checkout may hold edits that have no commit, so it counts as a new one. */
const asProposal = { mode: "check", branch: "(plan)", follows: [], commit: "(plan)", fresh: false } as const;

const mostTimes = 20;

/** Says what merging the checkout that a redacted check ran from would do. It changes nothing in `memory`. */
export function planRun(
  memory: Memory,
  run: Run,
  context: Pick<RunContext, "id" | "startedAt" | "playbook" | "rebuiltAt" | "sameText">,
  { recheck, written = [], corrections = [], known = [] }: PlanSources = {},
): Plan {
  const main = new Main(memory, context.playbook);
  const { judgement, results, judged, playbook, stream } = judgeInDetail(memory, run, { ...context, ...asProposal });
  const place = { ...context, sortKey: `${context.startedAt} ~`, quietDays: 0 };
  const decided = withDecisions(judgement, place, corrections, new EvidenceIndex(known, new Map()), emptyReview());
  const corrected = new Map(decided.map(({ reported, correction }) => [reported.position, correction?.verdict]));

  const attribution = { main, twins: twinsIn(recheck, results), written };
  const traced = judged.map(({ result, known: { key }, units, worst }): TracedResult => {
    const overruling = (verdict: string) => (verdict === worst?.verdict ? corrected.get(result.position) : undefined);
    return {
      result,
      taskKey: key,
      units: units.map((unit) => traceUnit(unit, overruling(unit.verdict) ?? unit.verdict, attribution)),
    };
  });

  const added = noiseAdded(main, results, playbook.known, traced);
  const silenced = silencedBy(main, playbook, judged);
  const notFixed = new Set([...added, ...silenced].map(({ taskKey }) => taskKey));
  const stopped = stoppedHosts(run, results);
  const fixed = noiseFixed(main, playbook, stream.tasks, traced).filter(({ taskKey }) => !notFixed.has(taskKey));
  const fixedKeys = new Set(fixed.map(({ taskKey }) => taskKey));
  const units = traced.flatMap((each) => each.units).filter(isListed);
  const own = units.filter(({ origins }) => origins.has("branch"));
  const newlyMoving = units.flatMap(({ moving, movingName }) => [
    ...[...moving.values()].filter(({ against }) => against === "new"),
    ...(movingName ? [movingName] : []),
  ]);
  const noisy = traced.filter((each) =>
    each.units.some((unit) => unit.verdict !== "follow-up" && unit.origins.has("noise")),
  );
  return {
    baseline: main.hasRun ? { commit: main.commit } : null,
    complete: run.complete,
    hosts: [...new Set(results.map(({ host }) => host))].sort(byHostName),
    unreachable: [...stopped].flatMap(([host, why]) => (why === "unreachable" ? host : [])).sort(byHostName),
    behind: [...new Set(own.flatMap(({ isBehind, judged }) => (isBehind ? judged.change.unit.host : [])))].sort(
      byHostName,
    ),
    changes: diffsFrom("branch", traced),
    waiting: diffsFrom("waiting", traced),
    overwrites: diffsFrom("hand-edit", traced),
    restarts: restartsIn(results, playbook.known, judged, traced, new Set(added.map(({ taskKey }) => taskKey))),
    removed: [...playbook.absences.removed]
      .filter(({ key, module }) => !fixedKeys.has(key) && moduleOf(module).kind !== "controller")
      .map(entryOf),
    noiseAdded: added,
    noiseFixed: fixed,
    silenced,
    noisyTasks: new Set(noisy.map(({ taskKey }) => taskKey)).size,
    unseen: unseenIn(main, results, playbook, judgement, stopped, traced, context.startedAt),
    doubts: {
      recheck: !recheck && own.length > 0,
      times: [...new Set(newlyMoving.flatMap(({ next, stamps }) => (next === null ? stamps : [])))].slice(0, mostTimes),
    },
  };
}
