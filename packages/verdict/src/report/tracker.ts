// What one run does to a stream's findings.
import type { Status } from "@driftsift/ansible";
import type { CauseId, Grounds, NoiseReport } from "../model.ts";
import { someOf } from "../text/wording.ts";
import {
  type FindingKind,
  findingKey,
  type HostCondition,
  isPresent,
  muteTest,
  openStanding,
  type Review,
  type RunEvent,
  type RunMark,
  type Tracked,
} from "./tracked.ts";

const eventsKept = 100;
export const dayMs = 86_400_000;

/** One piece of evidence on one host, in one run. */
export interface Sighting {
  readonly taskKey: string;
  readonly kind: FindingKind;
  readonly host: string;
  readonly fingerprint: string;
  readonly partOf: readonly string[];
  readonly grounds: Grounds;
  readonly cause: CauseId | null;
  /** The run put it right. */
  readonly corrected: boolean;
  readonly keepsReturning: boolean;
  /** Of the run's stored evidence. */
  readonly line: number;
}

export interface ReviewedRun {
  readonly mark: RunMark;
  readonly sortKey: string;
  readonly sightings: readonly Sighting[];
  /** By host: `doubtful` is a change that may still be the drift that was seen before. */
  resultsOf(taskKey: string): ReadonlyMap<string, Status | "doubtful">;
  readonly removedTasks: readonly string[];
  readonly noise: readonly NoiseReport[];
  readonly quietDays: number;
}

/** Something that the queue did not know before the run. */
export interface News {
  readonly finding: Tracked;
  readonly kind: RunEvent["kind"];
  readonly sightings: readonly Sighting[];
}

export const isFaultOfTask = (kind: FindingKind) => kind === "noise" || kind === "silenced";

function record(finding: Tracked, run: ReviewedRun, kind: RunEvent["kind"], text: string): void {
  finding.events = [...finding.events.slice(1 - eventsKept), { kind, run: run.mark, text }];
}

export function begin({ taskKey, kind }: Sighting, { mark }: ReviewedRun, standing = openStanding): Tracked {
  const times = {
    firstSeen: mark,
    lastSeen: mark,
    openedAt: mark.startedAt,
    raisedAt: mark.startedAt,
    quietSince: null,
  };
  const nothingYet = {
    hosts: [],
    evidence: [],
    events: [],
    cause: null,
    summary: "",
    recurrences: 0,
    keepsReturning: false,
  };
  return { taskKey, kind, standing, ...times, ...nothingYet };
}

/** Drift is news on each host that gets it, or gets it back. A task's own fault is not news again for reaching another host. */
function unknownTo(finding: Tracked, sightings: readonly Sighting[]): readonly Sighting[] {
  const key = (host: string, fingerprint: string) =>
    isFaultOfTask(finding.kind) ? fingerprint : `${fingerprint} ${host}`;
  const known = new Set(
    finding.hosts.flatMap(([host, fingerprint, condition]) => (condition === "gone" ? [] : key(host, fingerprint))),
  );
  return sightings.filter(
    ({ host, fingerprint, partOf }) => ![fingerprint, ...partOf].some((each) => known.has(key(host, each))),
  );
}

export function raise(finding: Tracked, sightings: readonly Sighting[], run: ReviewedRun): News | null {
  const { state, mutes } = finding.standing;
  const muted = muteTest(mutes);
  const audible = sightings.filter(({ host, fingerprint, partOf }) => !muted(host, fingerprint, ...partOf));
  if (state === "closed") {
    finding.recurrences += 1;
    finding.openedAt = run.mark.startedAt;
    finding.hosts = finding.hosts.filter(([, , condition]) => condition === "present");
    finding.standing = {
      ...openStanding,
      mutes,
      ...(audible.length ? {} : { state: "muted", reason: finding.standing.reason }),
    };
  }
  const fresh = state === "closed" || state === "muted" ? audible : unknownTo(finding, audible);
  if (!fresh.length) return null;

  const kind = state === "closed" ? "recurred" : finding.events.length ? "new-evidence" : "opened";
  const where = someOf([...new Set(fresh.map((sighting) => sighting.host))]);
  const texts = {
    opened: `First seen on ${where}`,
    recurred: `Came back on ${where}`,
    "new-evidence": `New evidence on ${where}`,
  };
  record(finding, run, kind, `${texts[kind]}${state === "muted" ? ", which the mute does not cover" : ""}.`);
  finding.standing = { ...openStanding, mutes };
  finding.raisedAt = run.mark.startedAt;
  return { finding, kind, sightings: fresh };
}

export function see(finding: Tracked, sightings: readonly Sighting[], lead: Sighting, run: ReviewedRun): void {
  const sighted = new Set(sightings.map((sighting) => sighting.host));
  const hosts = new Map<string, HostCondition>();
  const evidence = new Map(finding.evidence.map((entry) => [entry[0], entry]));
  for (const { host, fingerprint, partOf, corrected, line } of sightings.toReversed()) {
    hosts.set(`${fingerprint} ${host}`, [host, fingerprint, corrected ? "corrected" : "present", ...partOf]);
    const [, , , shownAt = ""] = evidence.get(fingerprint) ?? [];
    if (shownAt <= run.mark.startedAt) evidence.set(fingerprint, [fingerprint, run.mark.id, line, run.mark.startedAt]);
  }
  finding.hosts = [...finding.hosts.filter(([host]) => !sighted.has(host)), ...hosts.values()].sort(
    ([a], [b]) => Number(a > b) - Number(a < b),
  );
  const inUse = new Set(finding.hosts.map(([, fingerprint]) => fingerprint));
  finding.evidence = [...evidence.values()].filter(([fingerprint]) => inUse.has(fingerprint));
  finding.quietSince = null;
  if (finding.lastSeen.startedAt > run.mark.startedAt) return;
  finding.summary = lead.grounds;
  finding.cause = lead.cause;
  finding.keepsReturning = sightings.some((sighting) => sighting.keepsReturning);
  finding.lastSeen = run.mark;
}

export function clearHosts(finding: Tracked, sightings: readonly Sighting[], run: ReviewedRun): void {
  const sighted = new Set(sightings.map((sighting) => sighting.host));
  const results = run.resultsOf(finding.taskKey);
  const noiseStatus =
    finding.kind === "noise" ? run.noise.find((report) => report.taskKey === finding.taskKey)?.status : undefined;
  // Noise that comes only on some runs is not gone in between: the report says when it is.
  if (noiseStatus === "noisy" || noiseStatus === "not-observed") return;
  const goneEverywhere =
    noiseStatus !== undefined || (isFaultOfTask(finding.kind) && run.removedTasks.includes(finding.taskKey));
  finding.hosts = finding.hosts.map((entry): HostCondition => {
    const [host, fingerprint, , ...partOf] = entry;
    const result = results.get(host);
    const clean =
      goneEverywhere || result === "ok" || result === "changed" || (result === "doubtful" && finding.kind !== "drift");
    return clean && !sighted.has(host) ? [host, fingerprint, "gone", ...partOf] : entry;
  });
}

function closeIfQuiet(finding: Tracked, run: ReviewedRun): void {
  if (isPresent(finding)) return;
  finding.quietSince ??= run.mark.startedAt;
  const { state, mutes, reason } = finding.standing;
  const longQuiet = Date.parse(run.mark.startedAt) - Date.parse(finding.quietSince) >= run.quietDays * dayMs;
  if (state === "closed" || (state !== "acknowledged" && !longQuiet)) return;
  finding.standing = {
    state: "closed",
    reason: mutes.length ? reason : null,
    resolution: "gone",
    closedAt: run.mark.startedAt,
    mutes,
  };
  const why =
    state === "acknowledged"
      ? "it was acknowledged, and no host has it any more"
      : "no host has had it for the quiet period";
  record(finding, run, "closed-itself", `Closed by itself: ${why}.`);
}

/** Moves the review on by one run. */
export function track(review: Review, run: ReviewedRun): News[] {
  const known = new Set(review.findings.map(findingKey));
  const sightingsOf = new Map<string, Sighting[]>();
  for (const sighting of run.sightings) {
    const key = findingKey(sighting);
    if (!sightingsOf.has(key) && !known.has(key)) {
      review.findings.push(begin(sighting, run, review.waiting[key]));
      delete review.waiting[key];
    }
    (sightingsOf.get(key) ?? sightingsOf.set(key, []).get(key))?.push(sighting);
  }

  const news: News[] = [];
  for (const finding of review.findings) {
    const sightings = sightingsOf.get(findingKey(finding)) ?? [];
    const [first] = sightings;
    if (first) {
      const raised = raise(finding, sightings, run);
      see(finding, sightings, raised?.sightings[0] ?? first, run);
      if (raised) news.push(raised);
    }
    clearHosts(finding, sightings, run);
    closeIfQuiet(finding, run);
  }
  review.through = run.sortKey;
  return news;
}
