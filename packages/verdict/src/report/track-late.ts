// Adds a run to a review that has later runs already, none of which had its hosts. The outcome is what the runs would
// give in order. Where that cannot be told from the review alone, it is refused.
import { findingKey, isPresent, type Review, type Tracked } from "./tracked.ts";
import {
  begin,
  clearHosts,
  dayMs,
  isFaultOfTask,
  type News,
  type ReviewedRun,
  raise,
  type Sighting,
  see,
  track,
} from "./tracker.ts";

const presentOn = (finding: Tracked) => finding.hosts.filter(([, , condition]) => condition === "present").length;
const later = (one: string, other: string) => (one > other ? one : other);

/** The run's event was added last. If it is the earliest, it takes the place of the one that opened the finding. */
function putEventInPlace(finding: Tracked, { mark }: ReviewedRun): void {
  const isFirst = mark.startedAt < finding.firstSeen.startedAt;
  finding.events = finding.events
    .map((event): Tracked["events"][number] => {
      if (isFirst && event.run === mark)
        return { ...event, kind: "opened", text: event.text.replace(/^New evidence/, "First seen") };
      if (isFirst && event.kind === "opened")
        return { ...event, kind: "new-evidence", text: event.text.replace(/^First seen/, "New evidence") };
      return event;
    })
    .sort((a, b) => Date.parse(a.run.startedAt) - Date.parse(b.run.startedAt));
  if (isFirst) Object.assign(finding, { firstSeen: mark, openedAt: mark.startedAt });
}

/** Null where it cannot be told. */
function addTo(finding: Tracked, sightings: readonly Sighting[], run: ReviewedRun): News[] | null {
  const at = run.mark.startedAt;
  const { state } = finding.standing;
  const { quietSince, raisedAt, hosts: hostsBefore } = finding;
  const ran = run.resultsOf(finding);
  const ownFault = isFaultOfTask(finding.kind);
  const [first] = sightings;
  if (!first && !hostsBefore.some(([host, , condition]) => condition !== "gone" && ran.has(host))) return [];

  if (finding.overruled?.length || sightings.some(({ overruled }) => overruled)) return null;
  const isNew = finding.hosts.length === 0;
  const turnedSince = finding.events.some(
    ({ kind, run }) => run.startedAt >= at && (kind === "recurred" || kind === "closed-itself"),
  );
  const isTie = !isNew && [finding.firstSeen, finding.lastSeen].some(({ startedAt }) => startedAt === at);
  if (turnedSince || isTie || (first && state === "closed") || (ownFault && raisedAt >= at)) return null;

  const wasPresentOn = presentOn(finding);
  const news = raise(finding, sightings, run);
  if (news && (state !== "open" || ownFault)) return null;
  if (news) putEventInPlace(finding, run);
  finding.raisedAt = later(raisedAt, finding.raisedAt);
  see(finding, sightings, news, run);
  clearHosts(finding, sightings, run);

  // It may have been on no host for a while, and the later runs would then have found it closed, or unknown.
  const cleared = presentOn(finding) < wasPresentOn;
  if (cleared && (ownFault || raisedAt >= at)) return null;
  if (!isPresent(finding)) {
    const onOtherHosts = hostsBefore.some(([host]) => !ran.has(host));
    if (state === "acknowledged" || (quietSince === null && onOtherHosts)) return null;
    finding.quietSince = first || quietSince === null ? later(quietSince ?? "", at) : quietSince;
  }
  return news ? [news] : [];
}

function trackLate(review: Review, run: ReviewedRun): News[] | null {
  const newestStart = review.through.split(" ")[0] ?? "";
  if (Date.parse(newestStart) - Date.parse(run.mark.startedAt) >= run.quietDays * dayMs) return null;
  const known = new Set(review.findings.map(findingKey));
  const sightingsOf = new Map<string, Sighting[]>();
  for (const sighting of run.sightings) {
    const key = findingKey(sighting);
    // Evidence stays in a finding without a subject if that has it first.
    if (review.waiting[key] || (sighting.subject && known.has(findingKey({ ...sighting, subject: "" })))) return null;
    if (!known.has(key) && !sightingsOf.has(key)) review.findings.push(begin(sighting, run));
    (sightingsOf.get(key) ?? sightingsOf.set(key, []).get(key))?.push(sighting);
  }
  const news = review.findings.map((finding) => addTo(finding, sightingsOf.get(findingKey(finding)) ?? [], run));
  return news.every((each) => each !== null) ? news.flat() : null;
}

/** Moves the review on by one run, late or not. After null, the review is void. */
export const trackInPlace = (review: Review, run: ReviewedRun): News[] | null =>
  review.through > run.sortKey ? trackLate(review, run) : track(review, run);
