import { objectOf, type Run } from "@driftsift/ansible";
import type { HostResult } from "./run.ts";

/** The hosts that did not get to the end. A failure that was ignored or rescued stops nothing. */
export function stoppedHosts(run: Run, results: readonly HostResult[]): Map<string, "unreachable" | "failed"> {
  const stopped = new Map<string, "unreachable" | "failed">();
  for (const { host, status, hints } of results) {
    if (status === "unreachable") stopped.set(host, status);
    if (status !== "failed" || hints?.ignoreErrors || stopped.has(host)) continue;
    if (objectOf(run.stats[host]).failures !== 0) stopped.set(host, status);
  }
  return stopped;
}

/** The hosts whose last task is one that stopped another, as `any_errors_fatal` and `max_fail_percentage` have it. */
export function stoppedAlongside(results: readonly HostResult[], stopped: ReadonlyMap<string, string>): Set<string> {
  if (stopped.size === 0) return new Set();
  const lastEntries = new Map(results.map(({ host, entry }) => [host, entry]));
  const fatal = new Set([...stopped.keys()].map((host) => lastEntries.get(host)));
  return new Set([...lastEntries].flatMap(([host, entry]) => (fatal.has(entry) && !stopped.has(host) ? host : [])));
}
