import type { HostResult } from "../observe/run.ts";
import { reasonOf } from "../rules/index.ts";
import { digestOf } from "../text/hash.ts";
import { firstWord } from "../text/lines.ts";
import { clip, withoutHost } from "../text/wording.ts";
import { Entries } from "./entries.ts";
import { hunksOf } from "./hunks.ts";
import type { Origin, PlanEntry, PlannedDiff } from "./model.ts";
import type { TracedUnit } from "./origins.ts";

const most = { lines: 300, characters: 500 };

export interface TracedResult {
  readonly result: HostResult;
  readonly taskKey: string;
  readonly units: readonly TracedUnit[];
}

/** It is listed among what would restart. */
export const onlyFollows = ({ verdict, judged }: TracedUnit) =>
  verdict === "follow-up" || judged.change.unit.module.routine(judged.change.unit) === "restart";

/** The same for hosts whose diffs differ only by their names, their context or the noise that the branch adds. */
function samenessOf(lines: readonly string[], units: readonly TracedUnit[], host: string): string {
  const moving = new Set(units.flatMap((unit) => [...unit.moving.keys()].map((text) => firstWord({ text }))));
  const telling = lines.flatMap((line) => {
    if (line.startsWith(" ")) return [];
    const start = firstWord({ text: line.slice(1) });
    return line.startsWith("@@") ? line.replace(/:\d+ @@$/, "") : moving.has(start) ? start : line;
  });
  return digestOf([...new Set(telling)].map((line) => withoutHost(line, host)).join("\n"));
}

function reasonFor(origin: Origin, lines: readonly string[], { verdict, judged }: TracedUnit): string | null {
  const isDoubt = verdict === "undecided" && judged.grounds.rule !== "first-run";
  if (isDoubt || (origin === "hand-edit" && verdict === "drift")) return reasonOf(judged.grounds);
  if (lines.length > 0) return null;
  return verdict === "intended" ? reasonOf(judged.grounds) : "The task would change the host, and does not show how.";
}

export function diffsFrom(origin: Origin, traced: readonly TracedResult[]): PlannedDiff[] {
  const entries = new Entries<Omit<PlannedDiff, keyof PlanEntry>>();
  for (const { result, taskKey, units: all } of traced) {
    const units = all.filter((unit) => unit.origins.has(origin) && !onlyFollows(unit));
    const [first] = units;
    if (!first) continue;
    const lines = units.flatMap((unit) => hunksOf(unit, origin));
    const reason = reasonFor(origin, lines, first);
    const isMixed = origin === "branch" && first.judged.change.tampering?.doubt === "mixed-with-rollout";
    const doubtful = isMixed || (first.verdict === "undecided" && first.judged.grounds.rule !== "first-run");
    const told = lines.length > 0 ? samenessOf(lines, units, result.host) : first.judged.fingerprint;
    entries.add(result, taskKey, `${doubtful} ${told}`, {
      lines: lines.slice(0, most.lines).map((line) => clip(line, most.characters)),
      linesLeftOut: Math.max(0, lines.length - most.lines),
      reason: isMixed ? "The file was also edited by hand, and nothing shows which lines are the edit's." : reason,
      doubtful,
      since: origin === "waiting" ? first.waitingSince : null,
    });
  }
  return entries.list();
}
