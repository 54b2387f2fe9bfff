// What one run does to a stream's findings.
import type { Status } from "@driftsift/ansible";
import type { CauseId, Ending, Grounds, NoiseReport, Window } from "../model.ts";
import { someOf } from "../text/wording.ts";
import { merged } from "./accounts.ts";
import { withEndings } from "./endings.ts";
import {
  countedHosts,
  dropUnused,
  entryKey,
  type FindingKind,
  findingKey,
  type HostCondition,
  isPresent,
  muteTest,
  openStanding,
  overrule,
  type Review,
  type RunEvent,
  type RunMark,
  type Standing,
  type Tracked,
} from "./tracked.ts";

const eventsKept = 100;
export const dayMs = 86_400_000;

/** One piece of evidence on one host, in one run. */
export interface Sighting {
  readonly taskKey: string;
  readonly kind: FindingKind;
  readonly subject: string | undefined;
  readonly title: string | undefined;
  readonly host: string;
  readonly fingerprint: string;
  readonly partOf: readonly string[];
  readonly grounds: Grounds;
  readonly cause: CauseId | null;
  readonly window: Window | null;
  readonly things: readonly string[];
  /** The run put it right. */
  readonly corrected: boolean;
  /** Another verdict than this kind stood for it. */
  readonly overruled: boolean;
  readonly keepsReturning: boolean;
  /** Of the run's stored evidence. */
  readonly line: number;
}

export interface ReviewedRun {
  readonly mark: RunMark;
  readonly commit: string | null;
  readonly sortKey: string;
  readonly sightings: readonly Sighting[];
  /** By host: `doubtful` is a change that may still be the drift that was seen before. */
  resultsOf(finding: Tracked): ReadonlyMap<string, Status | "doubtful">;
  /** By host, for those on which the run shows its drift to have ended. */
  endingsOf(finding: Tracked): ReadonlyMap<string, Ending>;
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

/** A finding that only a correction will bring to life. The decision that does so comes after the run. */
const dormant: Standing = { ...openStanding, state: "closed", resolution: "withdrawn" };

export function begin(first: Sighting, { mark }: ReviewedRun, waiting?: Standing): Tracked {
  const { taskKey, kind, subject } = first;
  const standing = waiting ?? (first.overruled ? dormant : openStanding);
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
  return { taskKey, kind, subject, standing, ...times, ...nothingYet };
}

/** Drift is news on each host that gets it, or gets it back. A task's own fault is not news again for reaching another host. */
function unknownTo(finding: Tracked, sightings: readonly Sighting[]): readonly Sighting[] {
  const key = (host: string, fingerprint: string) =>
    isFaultOfTask(finding.kind) ? fingerprint : entryKey(host, fingerprint);
  const known = new Set(
    countedHosts(finding).flatMap(([host, fingerprint, condition]) =>
      condition === "gone" ? [] : key(host, fingerprint),
    ),
  );
  return sightings.filter(
    ({ host, fingerprint, partOf }) => ![fingerprint, ...partOf].some((each) => known.has(key(host, each))),
  );
}

export function raise(finding: Tracked, sightings: readonly Sighting[], run: ReviewedRun): News | null {
  if (!sightings.length) return null;
  const { state, mutes, closedAt } = finding.standing;
  const muted = muteTest(mutes);
  const counted = sightings.filter(({ overruled }) => !overruled);
  const audible = counted.filter(({ host, fingerprint, partOf }) => !muted(host, fingerprint, ...partOf));
  // What is muted has not come back: nobody said that it was gone.
  if (state === "closed" && counted.length && !audible.length)
    finding.standing = {
      ...openStanding,
      state: "muted",
      reason: mutes.at(-1)?.reason ?? finding.standing.reason,
      mutes,
    };
  const fresh = state === "closed" || state === "muted" ? audible : unknownTo(finding, audible);
  if (!fresh.length) return null;

  const wasClosed = state === "closed" && closedAt !== null;
  if (state === "closed") {
    finding.recurrences += wasClosed ? 1 : 0;
    finding.openedAt = run.mark.startedAt;
    finding.hosts = finding.hosts.filter(([, , condition]) => condition === "present");
  }
  // A finding that a person's verdict opened has no event of its own.
  const isNew = finding.events.length === 0 && (finding.hosts.length === 0 || state === "closed");
  const kind = wasClosed ? "recurred" : isNew ? "opened" : "new-evidence";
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

function accountsAfter({ accounts = [] }: Tracked, sightings: readonly Sighting[], sighted: ReadonlySet<string>) {
  return merged([
    ...accounts.map((each) => ({ ...each, hosts: each.hosts.filter((host) => !sighted.has(host)) })),
    ...sightings.map(({ fingerprint, host, grounds, window, things }) => {
      return { fingerprint, hosts: [host], grounds, window, things };
    }),
  ]);
}

export function see(finding: Tracked, sightings: readonly Sighting[], news: News | null, run: ReviewedRun): void {
  const lead = news?.sightings[0] ?? sightings.find(({ overruled }) => !overruled) ?? sightings[0];
  if (!lead) return;
  const sighted = new Set(sightings.map((sighting) => sighting.host));
  const hosts = new Map<string, HostCondition>();
  const evidence = new Map(finding.evidence.map((entry) => [entry[0], entry]));
  for (const { host, fingerprint, partOf, corrected, line } of sightings.toReversed()) {
    hosts.set(entryKey(host, fingerprint), [host, fingerprint, corrected ? "corrected" : "present", ...partOf]);
    const [, , , shownAt = ""] = evidence.get(fingerprint) ?? [];
    if (shownAt <= run.mark.startedAt) evidence.set(fingerprint, [fingerprint, run.mark.id, line, run.mark.startedAt]);
  }
  finding.hosts = [...finding.hosts.filter(([host]) => !sighted.has(host)), ...hosts.values()].sort(
    ([a], [b]) => Number(a > b) - Number(a < b),
  );
  finding.evidence = [...evidence.values()];
  if (!isFaultOfTask(finding.kind)) finding.accounts = accountsAfter(finding, sightings, sighted);
  overrule(finding, Object.fromEntries(sightings.map(({ fingerprint, overruled }) => [fingerprint, overruled])));
  dropUnused(finding);
  // Evidence that counts for nothing speaks for a finding only while that has no other.
  if (lead.overruled && finding.summary !== "") return;
  finding.quietSince = null;
  if (finding.lastSeen.startedAt > run.mark.startedAt) return;
  finding.summary = lead.grounds;
  finding.title = lead.title;
  finding.cause = lead.cause;
  finding.keepsReturning = sightings.some((sighting) => sighting.keepsReturning);
  finding.lastSeen = run.mark;
}

/** `before` are its hosts as they stood until the run cleared some. */
function noteEndings(
  finding: Tracked,
  before: readonly HostCondition[],
  sightings: readonly Sighting[],
  run: ReviewedRun,
) {
  const wentAway = before.filter(([, , was], index) => was === "present" && finding.hosts[index]?.[2] === "gone");
  if (wentAway.length + sightings.length === 0) return;
  const endings = run.endingsOf(finding);
  const ended = (host: string, how: Ending, applied: boolean) => {
    return { hosts: [host], how, applied, run: run.mark, commit: run.commit };
  };
  const news = [
    ...sightings.flatMap(({ host, corrected }) => (corrected ? ended(host, "reverted", true) : [])),
    ...wentAway.map(([host]) => ended(host, endings.get(host) ?? "unknown", false)),
  ];
  const touched = new Set([...sightings.map(({ host }) => host), ...wentAway.map(([host]) => host)]);
  finding.endings = withEndings(finding.endings, news, touched);
}

export function clearHosts(finding: Tracked, sightings: readonly Sighting[], run: ReviewedRun): void {
  const sighted = new Set(sightings.map((sighting) => sighting.host));
  const results = run.resultsOf(finding);
  const noiseStatus =
    finding.kind === "noise" ? run.noise.find((report) => report.taskKey === finding.taskKey)?.status : undefined;
  // Noise that comes only on some runs is not gone in between: the report says when it is.
  if (noiseStatus === "noisy" || noiseStatus === "not-observed") return;
  const goneEverywhere =
    noiseStatus !== undefined || (isFaultOfTask(finding.kind) && run.removedTasks.includes(finding.taskKey));
  const before = finding.hosts;
  finding.hosts = before.map((entry): HostCondition => {
    const [host, fingerprint, , ...partOf] = entry;
    const result = results.get(host);
    const clean =
      goneEverywhere || result === "ok" || result === "changed" || (result === "doubtful" && finding.kind !== "drift");
    return clean && !sighted.has(host) ? [host, fingerprint, "gone", ...partOf] : entry;
  });
  if (finding.kind === "drift") noteEndings(finding, before, sightings, run);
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
    const raised = raise(finding, sightings, run);
    see(finding, sightings, raised, run);
    if (raised) news.push(raised);
    clearHosts(finding, sightings, run);
    closeIfQuiet(finding, run);
  }
  review.through = run.sortKey;
  return news;
}
