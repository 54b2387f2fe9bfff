import type { Verdict } from "../model.ts";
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

/** What follows another task is among the changes too, where it writes lines that it did not before. */
export function isListed(traced: TracedUnit): boolean {
  const { unit, request } = traced.judged.change;
  return !onlyFollows(traced) || (unit.text !== null && (traced.isEdited || request.kind === "new"));
}

/** The same for hosts whose diffs differ only by their names, their context or noise that the branch adds or ends. */
function samenessOf(lines: readonly string[], units: readonly TracedUnit[], host: string): string {
  const moving = new Set(units.flatMap((unit) => [...unit.moving.keys()].map((text) => firstWord({ text }))));
  const telling = lines.flatMap((line) => {
    if (line.startsWith(" ")) return [];
    if (line.startsWith("-") && units.some(({ stale }) => stale.has(line.slice(1)))) return "-";
    const start = firstWord({ text: line.slice(1) });
    return line.startsWith("@@") ? line.replace(/:\d+ @@$/, "") : moving.has(start) ? start : line;
  });
  return digestOf([...new Set(telling)].map((line) => withoutHost(line, host)).join("\n"));
}

/** What differed before the branch stays undecided, though it is surely not the branch's. */
const isDoubtful = (origin: Origin, verdict: Verdict, doubt: TracedUnit["doubt"]) =>
  origin === "branch" ? doubt !== null : verdict === "undecided";

function reasonFor(origin: Origin, lines: readonly string[], { verdict, judged, doubt }: TracedUnit): string | null {
  if (doubt === "mixed" && origin !== "waiting")
    return `The file was ${origin === "branch" ? "also " : ""}edited by hand, and nothing shows which lines are the edit's.`;
  if (isDoubtful(origin, verdict, doubt) || (origin === "hand-edit" && verdict === "drift"))
    return reasonOf(judged.grounds);
  if (lines.length > 0) return null;
  return verdict === "intended" ? reasonOf(judged.grounds) : "The task would change the host, and does not show how.";
}

export function diffsFrom(origin: Origin, traced: readonly TracedResult[]): PlannedDiff[] {
  const entries = new Entries<Omit<PlannedDiff, keyof PlanEntry>>();
  for (const { result, taskKey, units: all } of traced) {
    const units = all.filter((unit) => unit.origins.has(origin) && isListed(unit));
    const [first] = units;
    if (!first) continue;
    const lines = units.flatMap((unit) => hunksOf(unit, origin));
    const doubtful = isDoubtful(origin, first.verdict, first.doubt);
    const told = lines.length > 0 ? samenessOf(lines, units, result.host) : first.judged.fingerprint;
    entries.add(result, taskKey, `${doubtful} ${told}`, {
      lines: lines.slice(0, most.lines).map((line) => clip(line, most.characters)),
      linesLeftOut: Math.max(0, lines.length - most.lines),
      reason: reasonFor(origin, lines, first),
      doubtful,
      since: origin === "waiting" ? first.waitingSince : null,
    });
  }
  return entries.list();
}
