import type { Condition, FindingKind, FindingState, Resolution } from "@driftsift/contract";
import type { CauseId, NoiseReport } from "@driftsift/verdict";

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
export type EvidenceRef = readonly [fingerprint: string, run: string, line: number];
/** An include in a loop can give one host several. */
export type HostCondition = readonly [host: string, fingerprint: string, condition: Condition];

/** A finding, as the runs and the decisions so far leave it. Stored as JSON. */
export interface Tracked {
  readonly taskKey: string;
  readonly kind: FindingKind;
  cause: CauseId | null;
  summary: string;
  standing: Standing;
  hosts: HostCondition[];
  evidence: EvidenceRef[];
  recurrences: number;
  keepsReturning: boolean;
  readonly firstSeen: RunMark;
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
  noise: readonly NoiseReport[];
  /** Decisions on findings that no run has shown yet, because the run that did was deleted. By `findingKey`. */
  readonly waiting: Record<string, Standing>;
}

export const reviewShard = (playbook: string) => `review:${playbook}`;
export const findingKey = ({ taskKey, kind }: { taskKey: string; kind: string }) => `${kind} ${taskKey}`;

export const isPresent = (finding: Tracked) => finding.hosts.some(([, , condition]) => condition === "present");

export const urgencyOf = (conditions: readonly Condition[]) =>
  conditions.includes("present") ? 2 : Number(conditions.includes("corrected"));

export const open: Standing = { state: "open", reason: null, resolution: null, closedAt: null, mutes: [] };

export const hostNames = (finding: Tracked) => [...new Set(finding.hosts.map(([host]) => host))];

export function muteTest(mutes: readonly Mute[]): (host: string, fingerprint: string) => boolean {
  const scopes = mutes.map((mute) => ({
    fingerprints: new Set(mute.fingerprints),
    hosts: mute.hosts && new Set(mute.hosts),
  }));
  return (host, fingerprint) =>
    scopes.some(({ fingerprints, hosts }) => fingerprints.has(fingerprint) && (!hosts || hosts.has(host)));
}

/** Muting some hosts must not take the others out of the queue. */
export function mutedEverywhere(finding: Tracked, mutes: readonly Mute[]): boolean {
  const covers = muteTest(mutes);
  return (
    mutes.length > 0 &&
    finding.hosts.every(([host, fingerprint, condition]) => condition === "gone" || covers(host, fingerprint))
  );
}

export const firstMuteEnd = ({ mutes }: Standing) => mutes.flatMap((mute) => mute.until ?? []).sort()[0] ?? null;

export const unresolved: readonly FindingState[] = ["open", "acknowledged"];
/** Noise is for the playbook's author, and has its own report. */
export const needsReview: readonly FindingKind[] = ["drift", "undecided", "silenced"];
