// What a finding says of how the edit on each of its hosts ended.
import { agreedEnding } from "../evidence/ending.ts";
import type { Ending } from "../model.ts";
import { countedHosts, type HostsEnding, isPresent, type Tracked } from "./tracked.ts";

/** Hosts whose edits ended alike share an entry. The order is the same however the runs arrived. */
export function withEndings(
  earlier: readonly HostsEnding[] = [],
  news: readonly HostsEnding[],
  forgotten: ReadonlySet<string>,
): HostsEnding[] | undefined {
  const alike = new Map<string, HostsEnding & { hosts: string[] }>();
  const kept = earlier.map((each) => ({ ...each, hosts: each.hosts.filter((host) => !forgotten.has(host)) }));
  for (const { hosts, ...rest } of [...kept, ...news]) {
    const key = `${rest.run.startedAt} ${rest.run.id} ${rest.how} ${rest.applied}`;
    for (const host of hosts) alike.get(key)?.hosts.push(host) ?? alike.set(key, { ...rest, hosts: [host] });
  }
  const sorted = [...alike].sort(([a], [b]) => Number(a > b) - Number(a < b));
  return alike.size ? sorted.map(([, each]) => ({ ...each, hosts: [...new Set(each.hosts)].sort() })) : undefined;
}

/** Those of the hosts that count in it and no longer have the edit, oldest first. */
export function endingsOf(finding: Tracked): HostsEnding[] {
  const entries = countedHosts(finding);
  const ended = new Set(entries.map(([host]) => host));
  for (const [host, , condition] of entries) if (condition === "present") ended.delete(host);
  return (finding.endings ?? [])
    .map((each) => ({ ...each, hosts: each.hosts.filter((host) => ended.has(host)) }))
    .filter(({ hosts }) => hosts.length > 0);
}

/** How it ended on all its hosts, where that is known and the same everywhere, with the last run to show so. */
export function commonEnding(finding: Tracked): (HostsEnding & { how: Exclude<Ending, "unknown"> }) | null {
  const endings = endingsOf(finding);
  const told = new Set(endings.flatMap(({ hosts }) => hosts));
  const how = agreedEnding(endings.map((each) => each.how));
  const last = endings.at(-1);
  if (!last || how === "unknown" || isPresent(finding)) return null;
  return countedHosts(finding).every(([host]) => told.has(host)) ? { ...last, how } : null;
}
