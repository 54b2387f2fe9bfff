import type { CauseId, Ending, Grounds, Window } from "../model.ts";
import { digestOf } from "../text/hash.ts";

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
  /** Missing from the first release's mutes, as is who set them. */
  readonly reason?: string;
  readonly by?: string;
  readonly at?: string;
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

/** What a person's decision does to a finding. */
export interface Decision {
  readonly standing: Standing;
  /** By fingerprint: true where it gave the evidence another verdict than the finding's, and false where it ended that. */
  readonly overrules?: Readonly<Record<string, boolean>>;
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

/** What was last said of one piece of drift or doubt, on those hosts of which just the same was said. */
export interface Account {
  readonly fingerprint: string;
  readonly hosts: readonly string[];
  readonly grounds: Grounds;
  readonly window: Window | null;
  /** The paths and names that differ. */
  readonly things: readonly string[];
}

/** How the edit on some hosts ended, and the run that first showed so. */
export interface HostsEnding {
  readonly hosts: readonly string[];
  readonly how: Ending;
  /** That run put it right itself. */
  readonly applied: boolean;
  readonly run: RunMark;
  readonly commit: string | null;
}

/** A finding, as the runs and the decisions so far leave it. Stored as JSON. */
export interface Tracked {
  readonly taskKey: string;
  readonly kind: FindingKind;
  /** Which thing it is about, where an include in a loop runs its task for several. */
  readonly subject?: string;
  /** The task's name for that thing. */
  title?: string;
  cause: CauseId | null;
  /** Of its latest sighting. Words stand here only for a finding that was withdrawn, or last seen by engine 1. */
  summary: Grounds | string;
  standing: Standing;
  hosts: HostCondition[];
  evidence: EvidenceRef[];
  accounts?: Account[];
  endings?: HostsEnding[];
  /** The evidence in it to which a person gave another verdict. It is followed from run to run, and counts for nothing. */
  overruled?: string[];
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
export const findingKey = ({ taskKey, kind, subject }: { taskKey: string; kind: string; subject?: string }) =>
  `${kind} ${taskKey}${subject ? ` ${subject}` : ""}`;

/** Its hosts, without the evidence that a person overruled. */
export function countedHosts({ hosts, overruled }: Pick<Tracked, "hosts" | "overruled">): readonly HostCondition[] {
  const ignored = new Set(overruled);
  return ignored.size ? hosts.filter(([, fingerprint]) => !ignored.has(fingerprint)) : hosts;
}

export const lasts = ([, , condition]: HostCondition) => condition !== "gone";

export const isPresent = (finding: Tracked) => countedHosts(finding).some(([, , condition]) => condition === "present");

export function overrule(finding: Pick<Tracked, "overruled">, overrules: Decision["overrules"] = {}): void {
  const all = new Set([...(finding.overruled ?? []), ...Object.keys(overrules)]);
  const overruled = [...all].filter((fingerprint) => overrules[fingerprint] ?? true).sort();
  finding.overruled = overruled.length ? overruled : undefined;
}

export function applyDecision(finding: Tracked, { standing, overrules }: Decision): Tracked {
  overrule(finding, overrules);
  // A run that was uploaded after the mute can have started before it, and brought what that does not cover.
  const hidesDrift =
    standing.state === "muted" &&
    outsideMutes(finding, standing.mutes).some(([, , condition]) => condition === "present");
  finding.standing = hidesDrift ? { ...standing, state: "open" } : standing;
  return finding;
}

export const urgencies = { audible: 3, present: 2, corrected: 1, gone: 0 } as const;

/** `audible` is present, and not muted. */
export function urgencyTest(mutes: readonly Mute[]): (entry: HostCondition) => number {
  const muted = muteTest(mutes);
  return ([host, fingerprint, condition, ...partOf]) =>
    urgencies[condition === "present" && !muted(host, fingerprint, ...partOf) ? "audible" : condition];
}

/** Of the most pressing among some of a finding's hosts. */
export const urgencyOf = (hosts: readonly HostCondition[], mutes: readonly Mute[]) =>
  Math.max(0, ...new Set(hosts.map(urgencyTest(mutes))));

export const openStanding: Standing = { state: "open", reason: null, resolution: null, closedAt: null, mutes: [] };

export const hostNames = (finding: Tracked) => [...new Set(finding.hosts.map(([host]) => host))];

/** For hosts that are deleted. */
export function withoutHosts(review: Review, names: ReadonlySet<string>): Review {
  for (const finding of review.findings) {
    finding.hosts = finding.hosts.filter(([host]) => !names.has(host));
    dropUnused(finding);
  }
  return review;
}

/** Keeps of its evidence only what some host has. */
export function dropUnused(finding: Tracked): void {
  const inUse = new Set(finding.hosts.map(([, fingerprint]) => fingerprint));
  finding.evidence = finding.evidence.filter(([fingerprint]) => inUse.has(fingerprint));
  finding.overruled &&= finding.overruled.filter((fingerprint) => inUse.has(fingerprint));
  const names = new Set(finding.endings && hostNames(finding));
  finding.endings &&= finding.endings
    .map((each) => ({ ...each, hosts: each.hosts.filter((host) => names.has(host)) }))
    .filter(({ hosts }) => hosts.length > 0);
  if (!finding.accounts) return;
  const entries = new Set(finding.hosts.map(([host, fingerprint]) => entryKey(host, fingerprint)));
  finding.accounts = finding.accounts
    .map((each) => ({ ...each, hosts: each.hosts.filter((host) => entries.has(entryKey(host, each.fingerprint))) }))
    .filter(({ hosts }) => hosts.length > 0);
}

export const entryKey = (host: string, fingerprint: string) => `${fingerprint} ${host}`;

/** A mute is known by what it covers. */
export const muteId = ({ until, hosts, fingerprints }: Mute) => digestOf(JSON.stringify([until, hosts, fingerprints]));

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
export const mutedEverywhere = (finding: Tracked, mutes: readonly Mute[]) =>
  mutes.length > 0 && outsideMutes(finding, mutes).every(([, , condition]) => condition === "gone");

export function outsideMutes(finding: Tracked, mutes: readonly Mute[]): HostCondition[] {
  const covers = muteTest(mutes);
  return countedHosts(finding).filter(([host, fingerprint, , ...partOf]) => !covers(host, fingerprint, ...partOf));
}

export const firstMuteEnd = ({ mutes }: Standing) => mutes.flatMap((mute) => mute.until ?? []).sort()[0] ?? null;

export const unresolved: readonly FindingState[] = ["open", "acknowledged"];
export const notClosed: readonly FindingState[] = [...unresolved, "muted"];
/** Noise is for the playbook's author, and has its own report. */
export const needsReview: readonly FindingKind[] = ["drift", "undecided", "silenced"];

/** Drift that is put right and returns within a week is one story. */
export const defaultQuietDays = 7;
