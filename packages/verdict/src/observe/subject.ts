// An include in a loop runs one task for several things on a host. Each of them is a subject, with findings of its own.
import { digestOf } from "../text/hash.ts";
import { withoutHost } from "../text/wording.ts";
import type { HostResult, RunTask } from "./run.ts";
import { unitName } from "./unit.ts";

/** `remembered` is the address that memory has, since a check names no target for a file that is missing. */
export function subjectOf({ units: [unit], entry, host }: HostResult, remembered?: string): string {
  const name = withoutHost(entry.name, entry.results[0]?.host ?? host);
  if (unit?.item !== undefined) return digestOf(`${name}\n${unitName(unit)}`);
  if (unit?.target) return digestOf(unitName(unit));
  return digestOf(remembered ? withoutHost(`${remembered} `, host) : name);
}

export function hasSeveralSubjects({ entries, results }: RunTask): boolean {
  if (entries.length < 2) return false;
  const firstOn = new Map<string, HostResult>();
  return results.some((result) => {
    if (result.status !== "ok" && result.status !== "changed") return false;
    const first = firstOn.get(result.host);
    if (!first) firstOn.set(result.host, result);
    return first !== undefined && subjectOf(first) !== subjectOf(result);
  });
}
