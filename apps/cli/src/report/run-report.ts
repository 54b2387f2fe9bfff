import type { BlindSpot, Change, ChangeGroup } from "@driftsift/contract";
import { acceptance } from "../accepted.ts";
import { bySeriousness, type Finding, type RunReport } from "./model.ts";
import { sourceOf } from "./source.ts";

/** What the engine reports of a run, whether it came through a server's API or not. */
interface Judged {
  readonly changes: readonly Change[];
  readonly groups: readonly Omit<ChangeGroup, "findingId">[];
  /** The API gives neither their hosts nor their paths. */
  readonly blindSpots: readonly (BlindSpot & { readonly hosts?: readonly string[]; readonly path?: string | null })[];
}

export const plainFinding = { cause: null, diffs: [], advice: null, muted: false, new: false } as const;

export function changesAndFindings(
  { changes, groups, blindSpots }: Judged,
  failures: readonly Finding[] = [],
): Pick<RunReport, "changes" | "findings"> {
  const paths = new Map(changes.map((change) => [change.taskId, change.path]));
  const names = new Map(changes.map((change) => [change.position, change.task]));
  const ofGroups = groups.map(
    ({ kind, task, position, hosts, hostCount, evidence, advice, muted, sensitive, overdue, new: isNew }): Finding => ({
      ...{ kind, hosts, hostCount, advice, muted, sensitive, overdue, new: isNew },
      // Under an include in a loop, a task has a name for each item.
      task: names.get(position) ?? task.name,
      source: sourceOf(paths.get(task.id), task.source),
      reason: evidence.reason,
      cause: evidence.cause,
      diffs: evidence.units.flatMap((unit) => unit.diffs),
    }),
  );
  const ofBlindSpots = blindSpots
    .filter(({ kind }) => kind.endsWith("blind"))
    .map(({ task, path, hosts = [], hostCount, text }): Finding => {
      return {
        ...plainFinding,
        kind: "blind",
        task: task.name,
        source: sourceOf(path, task.source),
        hosts,
        hostCount,
        reason: text,
      };
    });
  return {
    changes: changes.map(({ host, task, path, verdict, cause, rule, reason, muted, new: isNew }) => {
      return { host, task, path, verdict, cause, rule: rule ?? null, reason, muted, new: isNew };
    }),
    findings: bySeriousness([...withAcceptance(ofGroups, groups), ...ofBlindSpots, ...failures]),
  };
}

/** Mutes accepted noise, and the handlers that it sets off. Each finding is that of the group at its index. */
function withAcceptance(findings: readonly Finding[], groups: Judged["groups"]): Finding[] {
  const accepted = findings.map((finding) => acceptance().covers(finding));
  const tasks = new Set(groups.filter((_, index) => accepted[index]).map(({ task }) => task.id));
  // One handler may notify the next.
  for (const [index, { kind, task, trigger }] of [...groups.entries()].sort(
    ([, one], [, other]) => one.position - other.position,
  )) {
    if (kind !== "follow-up" || !trigger || !tasks.has(trigger.id)) continue;
    accepted[index] = true;
    tasks.add(task.id);
  }
  return findings.map((finding, index) => (accepted[index] ? { ...finding, muted: true } : finding));
}
