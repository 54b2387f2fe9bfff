import type { Change, Judgement, Reported, Verdict } from "../model.ts";
import type { EvidenceIndex, Recognised } from "./known-evidence.ts";
import type { Review } from "./tracked.ts";
import { isFaultOfTask } from "./tracker.ts";

export type GroupKind = Verdict | "silenced";

export interface RunInReview {
  readonly id: string;
  readonly startedAt: string;
  /** Orders runs, and places people's decisions among them. */
  readonly sortKey: string;
  /** How long no host must have a finding before it closes by itself. */
  readonly quietDays: number;
}

/** A person's verdict on one piece of evidence. */
export interface VerdictCorrection {
  readonly taskKey: string;
  readonly fingerprint: string;
  readonly verdict: Verdict;
  /** The sort keys of the first run that it holds for, and of the newest run when it was made. */
  readonly fromKey: string;
  readonly anchor: string;
  /** That of the newest run when it was taken back. */
  readonly takenBackAfter: string | null;
  readonly actor: string;
  readonly at: string;
  readonly reason: string | null;
}

/** A change or a silenced write, with a person's verdict standing in place of the engine's where there is one. */
export interface Decided extends Pick<Recognised, "fingerprint" | "partOf"> {
  /** Of the finding that it belongs in. */
  readonly subject: string;
  readonly reported: Reported;
  readonly change: Change | null;
  readonly kind: GroupKind;
  readonly correction: VerdictCorrection | null;
  /**
   * The verdict that stood when the run was new, and any other that it has had. The review goes by these, so that a
   * correction acts on it from when it was made until it was taken back, and rewrites nothing before.
   */
  readonly kindThen: GroupKind;
  readonly everyKind: readonly GroupKind[];
}

/** The changes by position, the commands that would have run, and the silenced writes: the order in which their evidence is stored. */
export function withDecisions(
  judgement: Judgement,
  run: RunInReview,
  corrections: readonly VerdictCorrection[],
  known: EvidenceIndex,
  review: Review,
): Decided[] {
  const byTask = new Map<string, VerdictCorrection[]>();
  for (const each of corrections) {
    if (each.fromKey <= run.sortKey && run.sortKey <= (each.takenBackAfter ?? run.sortKey))
      byTask.get(each.taskKey)?.push(each) ?? byTask.set(each.taskKey, [each]);
  }
  const heldWithoutSubject = evidenceWithoutSubject(review, judgement);
  const changes = [...judgement.changes, ...judgement.wouldHaveRun].map((change): Decided => {
    const { fingerprint, partOf, wasDriftToEngine1, subject = change.subject } = known.recognise(change, run);
    const evidence = [fingerprint, ...partOf];
    const own = byTask.get(change.taskKey)?.filter((each) => evidence.includes(each.fingerprint)) ?? [];
    const correction = own.findLast(({ takenBackAfter }) => takenBackAfter === null) ?? null;
    // Mere doubt does not take a finding, and the decisions on it, away from a team that upgrades.
    const verdict = change.verdict === "undecided" && wasDriftToEngine1 ? "drift" : change.verdict;
    const stays = subject !== "" && evidence.some((each) => heldWithoutSubject.has(`${change.taskKey} ${each}`));
    return {
      reported: change,
      change,
      fingerprint,
      partOf,
      correction,
      subject: stays ? "" : subject,
      kind: correction?.verdict ?? verdict,
      kindThen: own.findLast(({ anchor }) => anchor < run.sortKey)?.verdict ?? verdict,
      everyKind: [...new Set([verdict, ...own.map((each) => each.verdict)])],
    };
  });
  const silenced = judgement.silenced.map((reported): Decided => {
    const kinds = { kind: "silenced", kindThen: "silenced", everyKind: ["silenced"] } as const;
    const { fingerprint } = reported;
    return { reported, change: null, fingerprint, partOf: [], subject: "", correction: null, ...kinds };
  });
  return [...changes, ...silenced];
}

/** What a finding held before its task was known to have several subjects stays in it, while it lasts or is muted. */
function evidenceWithoutSubject({ findings }: Review, { tasks }: Judgement): Set<string> {
  const withSubjects = new Set(tasks.flatMap(({ key, subjects }) => (subjects ? key : [])));
  return new Set(
    findings
      .filter(({ taskKey, kind, subject }) => !subject && !isFaultOfTask(kind) && withSubjects.has(taskKey))
      .flatMap(({ taskKey, hosts, standing }) => {
        const lasting = hosts.flatMap(([, fingerprint, condition]) => (condition === "present" ? fingerprint : []));
        return [...lasting, ...standing.mutes.flatMap((mute) => mute.fingerprints)].map((each) => `${taskKey} ${each}`);
      }),
  );
}
