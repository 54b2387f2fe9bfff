import type { FindingEdit } from "@driftsift/contract";
import {
  countedHosts,
  type HostCondition,
  lasts,
  type Mute,
  outsideMutes,
  someOf,
  type Tracked,
} from "@driftsift/verdict";
import { Problem } from "../problem.ts";

/** What a decision is about: the evidence that no mute covers. Only where none of that lasts is it about the rest too. */
export function evidenceAtHand(finding: Tracked, hosts?: ReadonlySet<string> | null): readonly HostCondition[] {
  const inScope = (entries: readonly HostCondition[]) => entries.filter(([host]) => !hosts || hosts.has(host));
  const audible = inScope(outsideMutes(finding, finding.standing.mutes));
  const counted = inScope(countedHosts(finding));
  if (audible.some(lasts) || (audible.length && finding.standing.state !== "muted")) return audible;
  return counted.length ? counted : inScope(finding.hosts);
}

function isWithin(earlier: Mute, next: Mute): boolean {
  const [hosts, fingerprints] = [new Set(next.hosts), new Set(next.fingerprints)];
  const onItsHosts = !next.hosts || (earlier.hosts?.every((host) => hosts.has(host)) ?? false);
  return onItsHosts && earlier.fingerprints.every((each) => fingerprints.has(each));
}

/** The finding's mutes with a new one, which comes last. To mute only what is muted already changes those mutes. */
export function withMute(finding: Tracked, edit: FindingEdit, by: string | undefined, at: string): Mute[] {
  const reason = edit.reason?.trim();
  if (!reason) throw new Problem(400, "A mute needs a `reason`, so that the next person knows why it is quiet.");
  if (edit.until && edit.until <= at)
    throw new Problem(400, "`until` is in the past. Give a later time, or none for a mute without end.");
  const scope = edit.hosts && new Set(edit.hosts);
  const covered = evidenceAtHand(finding, scope);
  if (scope && !covered.length)
    throw new Problem(400, `The finding is not on ${someOf([...scope])}. Name some of its hosts, or none for all.`);
  const next = {
    until: edit.until ?? null,
    hosts: scope ? [...new Set(covered.map(([host]) => host))] : null,
    fingerprints: [...new Set(covered.map(([, fingerprint]) => fingerprint))],
    ...{ reason, by, at },
  };
  const { mutes } = finding.standing;
  const audible = new Set(outsideMutes(finding, mutes));
  const amends = covered.some((entry) => !audible.has(entry)) || !covered.some(lasts);
  const isSame = (earlier: Mute) => earlier.until === next.until;
  return [...mutes.filter((earlier) => !(isWithin(earlier, next) && (amends || isSame(earlier)))), next];
}
