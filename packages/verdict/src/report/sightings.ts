import type { PlacedResult, Status } from "@driftsift/ansible";
import { agreedEnding } from "../evidence/ending.ts";
import type { Ending, JudgedTask, Judgement } from "../model.ts";
import type { Decided, GroupKind, RunInReview } from "./decisions.ts";
import { at } from "./outcome.ts";
import type { FindingKind } from "./tracked.ts";
import { isFaultOfTask, type ReviewedRun, type Sighting } from "./tracker.ts";

const mostThings = 500;

function findingKinds({ everyKind, change }: Decided, firstInStream: boolean): FindingKind[] {
  const hasFinding = (kind: GroupKind): kind is FindingKind => {
    if (kind === "undecided") return !firstInStream;
    // Calling something noise is a decision already; calling it drift asks for one.
    if (kind === "noise") return change?.verdict === "noise";
    return kind === "drift" || kind === "silenced";
  };
  return everyKind.filter(hasFinding);
}

export const thingsIn = ({ change }: Decided) =>
  [
    ...new Set(
      change?.facts.length ? change.facts.map(({ thing }) => thing) : change?.units.map(({ target }) => target),
    ),
  ]
    .filter((thing): thing is string => Boolean(thing))
    .slice(0, mostThings);

function sightingOf(decided: Decided, kind: FindingKind, line: number, name: string | undefined): Sighting {
  const { fingerprint, partOf, change } = decided;
  const { taskKey, host, grounds } = decided.reported;
  const ofHost = !isFaultOfTask(kind);
  const subject = (ofHost && decided.subject) || undefined;
  return {
    taskKey,
    kind,
    subject,
    host,
    fingerprint,
    partOf,
    grounds,
    line,
    title: subject && name,
    cause: kind === "noise" ? (change?.cause ?? null) : null,
    window: change?.window ?? null,
    things: ofHost ? thingsIn(decided) : [],
    corrected: ofHost && change?.predicted === false,
    overruled: kind !== decided.kindThen,
    keepsReturning: (change?.returns ?? 0) >= 2,
  };
}

type Showing = Status | "doubtful";

/** A host's worst result for the subject or, where none of its results names that, for the whole task. */
function showingsOf(task: JudgedTask, subject: string | undefined, showingAt: (position: number) => [string, Showing]) {
  const [whole, own] = [new Map<string, Showing>(), new Map<string, Showing>()];
  for (const [index, position] of task.positions.entries()) {
    const [host, showing] = showingAt(position);
    for (const byHost of subject && task.subjects?.[index] === subject ? [whole, own] : [whole])
      if ((byHost.get(host) ?? "ok") === "ok") byHost.set(host, showing);
  }
  return own.size ? new Map([...whole, ...own]) : whole;
}

export function reviewedRun(
  run: RunInReview,
  judgement: Judgement,
  results: readonly PlacedResult[],
  decided: readonly Decided[],
): ReviewedRun {
  const sightings = decided.flatMap((each, line) =>
    findingKinds(each, judgement.firstInStream).map((kind) =>
      sightingOf(each, kind, line, results[each.reported.position]?.task.name),
    ),
  );
  const doubtful = new Set(
    decided
      .filter(({ kindThen, change }) => kindThen === "undecided" && change?.predicted)
      .map((each) => each.reported.position),
  );
  const tasks = new Map(judgement.tasks.map((task) => [task.key, task]));
  return {
    mark: { id: run.id, startedAt: run.startedAt },
    commit: judgement.commit,
    sortKey: run.sortKey,
    sightings,
    resultsOf({ taskKey, subject }) {
      const task = tasks.get(taskKey);
      if (!task) return new Map();
      return showingsOf(task, subject, (position) => {
        const { host, status, data } = at(results, position).result;
        const inOrder = task.guardShowsHost && data.skip_reason;
        return [host, doubtful.has(position) ? "doubtful" : inOrder ? "ok" : status];
      });
    },
    endingsOf({ taskKey, subject }) {
      const task = tasks.get(taskKey);
      const byHost = new Map<string, Ending>();
      for (const [index, position] of task?.positions.entries() ?? []) {
        const ending = judgement.endings.get(position);
        if (!ending || (subject && task?.subjects && task.subjects[index] !== subject)) continue;
        const { host } = at(results, position).result;
        byHost.set(host, agreedEnding([ending, byHost.get(host) ?? ending]));
      }
      return byHost;
    },
    removedTasks: judgement.removedTasks,
    noise: judgement.noise,
    quietDays: run.quietDays,
  };
}
