import type { Change } from "../model.ts";
import type { RunTask } from "../observe/run.ts";

/** Marks the changes that one host, or at most a tenth of them, has against a majority that had one and the same other result. */
export function markOddOnes(changes: readonly Change[], taskOf: (change: Change) => RunTask | undefined): Change[] {
  const groups = new Map<RunTask | undefined, Change[]>();
  for (const change of changes) groups.get(taskOf(change))?.push(change) ?? groups.set(taskOf(change), [change]);
  const odd = new Set<Change>();
  for (const [task, group] of groups) {
    const ok = task?.peers.count("ok") ?? 0;
    const counts = new Map([["ok", ok]]);
    for (const { fingerprint } of group) counts.set(fingerprint, (counts.get(fingerprint) ?? 0) + 1);
    const [usual] = [...counts].find(([, count]) => count * 2 > ok + group.length) ?? [];
    const few = Math.max(1, (ok + group.length) / 10);
    for (const change of usual === undefined ? [] : group) {
      const alike = counts.get(change.fingerprint) ?? 0;
      if (change.fingerprint !== usual && alike <= few && change.verdict !== "noise") odd.add(change);
    }
  }
  return changes.map((change) => (odd.has(change) ? { ...change, oddOneOut: true } : change));
}
