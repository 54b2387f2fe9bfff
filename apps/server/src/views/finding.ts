import { type Condition, condition, type Finding, type TimelineEntry } from "@driftsift/contract";
import type { EditRow, FindingRow } from "@driftsift/store";
import {
  byHostName,
  commonEnding,
  countedHosts,
  firstMuteEnd,
  summaryOf,
  type Tracked,
  urgencies,
} from "@driftsift/verdict";
import { zeros } from "../judging/tallies.ts";
import { findingUrl } from "../page-links.ts";
import { trackedOf } from "../review/finding-row.ts";
import { asCsv } from "./csv.ts";

const morePressing = (one: Condition | undefined, other: Condition) =>
  one && urgencies[one] > urgencies[other] ? one : other;

/** `onlyHost` has it speak of that host's edit. `finding` can be the finding at another time than the row has it. */
export function findingView(
  row: FindingRow,
  project: string,
  origin: string,
  { onlyHost, finding = trackedOf(row) }: { onlyHost?: string; finding?: Tracked } = {},
): Finding {
  const { standing, cause, recurrences, keepsReturning, firstSeen, lastSeen } = finding;
  const { kind, task, source, playbook, environment, version } = row;
  const counted = countedHosts(finding);
  const byHost = new Map<string, Condition>();
  for (const [host, , each] of counted.length ? counted : finding.hosts)
    byHost.set(host, morePressing(byHost.get(host), each));
  const conditions = zeros(condition.options);
  for (const each of byHost.values()) conditions[each] += 1;
  const ending = commonEnding(finding);
  const scoped = standing.mutes.length > 0 && standing.mutes.every((mute) => mute.hosts);
  return {
    ...{ project, kind, task, source, playbook, environment, version },
    ...{ cause, summary: summaryOf(finding, onlyHost), conditions, recurrences, keepsReturning, firstSeen, lastSeen },
    id: row.publicId,
    url: findingUrl(origin, project, row.publicId),
    taskId: String(row.taskId),
    hosts: [...byHost.keys()].sort(byHostName),
    condition: byHost.get(onlyHost ?? "") ?? [...byHost.values()].reduce(morePressing, "gone"),
    sensitive: Boolean(row.sensitive),
    state: standing.state,
    reason: standing.reason,
    resolution: standing.resolution,
    ending: ending && { how: ending.how, run: ending.run, commit: ending.commit },
    until: firstMuteEnd(standing),
    mutedHosts: scoped ? [...new Set(standing.mutes.flatMap((mute) => mute.hosts ?? []))] : null,
    assignee: row.assignee === null ? null : { id: String(row.assigneeId), name: row.assignee },
  };
}

export const editEntry = ({ id, at, kind, actor, text }: EditRow): TimelineEntry => ({
  id: String(id),
  at,
  kind,
  by: actor,
  run: null,
  text,
});

export const findingsAsCsv = (items: readonly Finding[]) =>
  asCsv(
    [
      ...["id", "kind", "task", "source", "playbook", "environment", "hosts", "condition", "sensitive", "summary"],
      ...["state", "resolution", "reason", "until", "assignee", "firstSeen", "lastSeen", "recurrences", "url"],
    ],
    items.map((item) => ({
      ...item,
      hosts: item.hosts.join(" "),
      sensitive: item.sensitive ? "yes" : "no",
      assignee: item.assignee?.name,
      firstSeen: item.firstSeen.startedAt,
      lastSeen: item.lastSeen.startedAt,
    })),
  );
