import type { Change, ChangeGroup } from "@driftsift/contract";
import { type Db, findings, type ProjectRow, type RunRow } from "@driftsift/store";
import {
  at,
  changeViews,
  type Engine1Evidence,
  groupView,
  muteTest,
  type Outcome,
  type ReportEntry,
} from "@driftsift/verdict";
import { storedEvidence } from "../judging/outcome.ts";
import { overdueBefore, settingsOf } from "../project-settings.ts";
import { rowKey, trackedOf } from "../review/finding-row.ts";
import { withinBudget, withoutDiffs } from "./evidence-budget.ts";

const hostsShown = 50;

/** Mutes are read as they stand now, so that muting a finding passes the gate of a run that is already stored. */
async function findingsFor(db: Db, entries: readonly ReportEntry[]) {
  const rows = await findings.ofTasks(db, [...new Set(entries.map(({ task }) => Number(task.id)))]);
  const byKey = new Map(
    rows.map((row) => [rowKey(row), { id: row.publicId, muted: muteTest(trackedOf(row).standing.mutes) }]),
  );
  const findingOf = ({ group, task }: ReportEntry) => byKey.get(rowKey({ ...group, taskId: task.id }));
  const isMuted = (entry: ReportEntry) =>
    findingOf(entry)?.muted(entry.host, entry.group.fingerprint, ...(entry.group.partOf ?? [])) ?? false;
  return { findingOf, isMuted };
}

export const changesWithMutes = async (db: Db, entries: readonly ReportEntry[]): Promise<Change[]> =>
  changeViews(entries, (await findingsFor(db, entries)).isMuted);

export const evidenceLost = (reason: string): Engine1Evidence => ({
  reason,
  cause: null,
  window: null,
  returns: 0,
  units: [],
});

export async function groupViews(
  db: Db,
  run: RunRow,
  outcome: Outcome,
  groups: readonly ReportEntry[][],
  { diffs, project }: { diffs: boolean; project: ProjectRow },
): Promise<ChangeGroup[]> {
  const { findingOf, isMuted } = await findingsFor(db, groups.flat());
  const stored = await storedEvidence(
    db,
    run.id,
    groups.map((members) => at(members, 0).line),
  );
  const views = groups.map((members): ChangeGroup => {
    const first = at(members, 0);
    const evidence = stored.get(first.line) ?? evidenceLost(first.reason);
    const view = groupView(
      outcome,
      members,
      evidence,
      isMuted,
      settingsOf(project),
      overdueBefore(project, run.startedAt),
    );
    return {
      ...view,
      evidence: diffs ? view.evidence : withoutDiffs(view.evidence),
      windows: view.windows
        .slice(0, hostsShown)
        .map((window) => ({ ...window, hosts: window.hosts.slice(0, hostsShown) })),
      hosts: view.hosts.slice(0, hostsShown),
      findingId: findingOf(first)?.id ?? null,
    };
  });
  return withinBudget(views, (index) => ({ run: run.publicId, line: at(at(groups, index), 0).line }));
}
