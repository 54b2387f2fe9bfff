import type { CauseId, Grounds } from "../model.ts";
import { reasonOf } from "../rules/index.ts";

export type FindingKind = "drift" | "undecided" | "noise" | "silenced";
export type FindingState = "open" | "acknowledged" | "muted" | "closed";
export type Resolution = "reverted" | "adopted" | "expected" | "wrong-verdict" | "gone" | "withdrawn";
export type Condition = "present" | "corrected" | "gone";

export interface Mute {
  readonly until: string | null;
  /** Null for all hosts. */
  readonly hosts: readonly string[] | null;
  /** The evidence that it was set on. */
  readonly fingerprints: readonly string[];
}

/** The part of a finding that a person's decision sets, as a whole. */
export interface Standing {
  readonly state: FindingState;
  readonly reason: string | null;
  readonly resolution: Resolution | null;
  readonly closedAt: string | null;
  /** They can outlast the state `muted`: other evidence reopens the finding, and the muted evidence stays muted. */
  readonly mutes: readonly Mute[];
}

export interface RunMark {
  readonly id: string;
  readonly startedAt: string;
}

export interface RunEvent {
  readonly kind: "opened" | "recurred" | "new-evidence" | "closed-itself";
  readonly run: RunMark;
  readonly text: string;
}

/** Where the latest sighting of one piece of evidence is stored. */
export type EvidenceRef = readonly [fingerprint: string, run: string, line: number, startedAt?: string];
/** An include in a loop can give one host several. `partOf` is evidence that people decided on, and that has all of its facts. */
export type HostCondition = readonly [host: string, fingerprint: string, condition: Condition, ...partOf: string[]];

/** A finding, as the runs and the decisions so far leave it. Stored as JSON. */
export interface Tracked {
  readonly taskKey: string;
  readonly kind: FindingKind;
  cause: CauseId | null;
  /** Of its latest sighting. Words stand here only for a finding that was withdrawn, or last seen by engine 1. */
  summary: Grounds | string;
  standing: Standing;
  hosts: HostCondition[];
  evidence: EvidenceRef[];
  recurrences: number;
  keepsReturning: boolean;
  firstSeen: RunMark;
  lastSeen: RunMark;
  /** When it last opened or recurred. */
  openedAt: string;
  /** When it last had something new to say. */
  raisedAt: string;
  /** Since when no host has it. */
  quietSince: string | null;
  events: RunEvent[];
}

/** One stream's review. It is a shard of the engine's memory, so it is wound back and worked out again with it. */
export interface Review {
  /** The sort key of the last run taken in. Decisions anchored there or later are not in it yet. */
  through: string;
  readonly findings: Tracked[];
  /** Decisions on findings that no run has shown yet, because the run that did was deleted. By `findingKey`. */
  readonly waiting: Record<string, Standing>;
}

export const reviewShard = (playbook: string) => `review:${playbook}`;
export const emptyReview = (): Review => ({ through: "", findings: [], waiting: {} });
export const summaryOf = ({ summary }: Tracked) => (typeof summary === "string" ? summary : reasonOf(summary));
export const findingKey = ({ taskKey, kind }: { taskKey: string; kind: string }) => `${kind} ${taskKey}`;

export const isPresent = (finding: Tracked) => finding.hosts.some(([, , condition]) => condition === "present");

export const urgencyOf = (conditions: readonly Condition[]) =>
  conditions.includes("present") ? 2 : Number(conditions.includes("corrected"));

export const openStanding: Standing = { state: "open", reason: null, resolution: null, closedAt: null, mutes: [] };

export const hostNames = (finding: Tracked) => [...new Set(finding.hosts.map(([host]) => host))];

/** For hosts that are deleted. */
export function withoutHosts(review: Review, names: ReadonlySet<string>): Review {
  for (const finding of review.findings) {
    finding.hosts = finding.hosts.filter(([host]) => !names.has(host));
    const inUse = new Set(finding.hosts.map(([, fingerprint]) => fingerprint));
    finding.evidence = finding.evidence.filter(([fingerprint]) => inUse.has(fingerprint));
  }
  return review;
}

/** The test takes the evidence's own fingerprint, and those that it is part of. */
export function muteTest(mutes: readonly Mute[]): (host: string, ...evidence: readonly string[]) => boolean {
  const scopes = mutes.map((mute) => ({
    fingerprints: new Set(mute.fingerprints),
    hosts: mute.hosts && new Set(mute.hosts),
  }));
  return (host, ...evidence) =>
    scopes.some(
      ({ fingerprints, hosts }) => evidence.some((each) => fingerprints.has(each)) && (!hosts || hosts.has(host)),
    );
}

/** Muting some hosts must not take the others out of the queue. */
export function mutedEverywhere(finding: Tracked, mutes: readonly Mute[]): boolean {
  const covers = muteTest(mutes);
  return (
    mutes.length > 0 &&
    finding.hosts.every(
      ([host, fingerprint, condition, ...partOf]) => condition === "gone" || covers(host, fingerprint, ...partOf),
    )
  );
}

export const firstMuteEnd = ({ mutes }: Standing) => mutes.flatMap((mute) => mute.until ?? []).sort()[0] ?? null;

export const unresolved: readonly FindingState[] = ["open", "acknowledged"];
/** Noise is for the playbook's author, and has its own report. */
export const needsReview: readonly FindingKind[] = ["drift", "undecided", "silenced"];

/** Drift that is put right and returns within a week is one story. */
export const defaultQuietDays = 7;
