import type { FindingDetail, TimelineEntry } from "@driftsift/contract";
import {
  type CorrectionRow,
  type Db,
  decisions,
  type EditRow,
  type FindingRow,
  hosts,
  noise,
  runs,
} from "@driftsift/store";
import {
  accountsIn,
  at,
  byHostName,
  endingsOf,
  type HostCondition,
  muteTest,
  shownEvidence,
  type Tracked,
  urgencyOf,
} from "@driftsift/verdict";
import { storedEvidence } from "../judging/outcome.ts";
import { correctionsOfTask, stands } from "../review/corrections.ts";
import { trackedOf } from "../review/finding-row.ts";
import { evidenceLost } from "./changes.ts";
import { withinBudget } from "./evidence-budget.ts";
import { editEntry, findingView } from "./finding.ts";
import { correctionView, standingDecisions } from "./standing-decisions.ts";

const groupsShown = 50;

/** In the order in which they took effect: an edit comes after the run that it is anchored to, and before the next. */
function timelineOf(finding: Tracked, edits: readonly EditRow[]): TimelineEntry[] {
  const ofRuns = finding.events.map(({ kind, run, text }) => ({
    place: run.startedAt,
    entry: { id: `${run.id}-${kind}`, at: run.startedAt, kind, by: null, run: run.id, text },
  }));
  const ofPeople = edits.map((edit) => ({ place: edit.anchor, entry: editEntry(edit) }));
  return [...ofRuns, ...ofPeople]
    .sort((a, b) => Number(a.place > b.place) - Number(a.place < b.place))
    .map(({ entry }) => entry);
}

/** What somebody has settled comes last. */
function mostPressingFirst(finding: Tracked) {
  const isMuted = muteTest(finding.standing.mutes);
  const members = new Map(finding.evidence.map(([fingerprint]) => [fingerprint, [] as HostCondition[]]));
  for (const entry of finding.hosts.toSorted(([a], [b]) => byHostName(a, b))) members.get(entry[1])?.push(entry);
  return finding.evidence
    .map(([fingerprint, run, line]) => {
      const entries = members.get(fingerprint) ?? [];
      const muted = entries.every(([host, , , ...partOf]) => isMuted(host, fingerprint, ...partOf));
      const settled = Number(muted || (finding.overruled?.includes(fingerprint) ?? false));
      return { fingerprint, run, line, entries, muted, settled, urgency: urgencyOf(entries, finding.standing.mutes) };
    })
    .sort((a, b) => a.settled - b.settled || b.urgency - a.urgency || b.entries.length - a.entries.length);
}

async function groupsOf(db: Db, row: FindingRow, finding: Tracked, corrections: readonly CorrectionRow[]) {
  const hostIds = await hosts.idsByName(
    db,
    row.environmentId,
    finding.hosts.map(([host]) => host),
  );
  const accountOf = accountsIn(finding);
  const pressing = mostPressingFirst(finding).slice(0, groupsShown);
  const groups: FindingDetail["groups"] = [];
  for (const { fingerprint, run, line, entries, muted } of pressing) {
    const members = entries.map((entry) => {
      const [name, , condition] = entry;
      return { id: String(hostIds.get(name)), name, condition, window: accountOf(entry)?.window ?? null };
    });
    const runRow = await runs.byPublicId(db, run);
    const stored = runRow && (await storedEvidence(db, runRow.id, [line])).get(line);
    const evidence = shownEvidence(
      stored ?? evidenceLost("The run that showed this is no longer stored in full."),
      members.flatMap(({ window }) => window ?? []),
    );
    const [, , , ...partOf] = entries[0] ?? [];
    const corrected = corrections.findLast((each) => [fingerprint, ...partOf].includes(each.fingerprint));
    groups.push({
      ...{ fingerprint, run, muted, evidence, hosts: members },
      indistinct: evidence.units.some(({ differences }) => differences.some(({ aspect }) => aspect === "unknown")),
      correction: corrected ? correctionView(corrected) : null,
    });
  }
  return withinBudget(groups, (index) => ({ run: at(pressing, index).run, line: at(pressing, index).line }));
}

export async function findingDetail(db: Db, row: FindingRow, project: string, origin: string): Promise<FindingDetail> {
  const finding = trackedOf(row);
  const edits = await decisions.ofFinding(db, row.id);
  const corrections = (await correctionsOfTask(db, row)).filter(stands);
  const [report] =
    row.kind === "noise" ? await noise.list(db, row.projectId, { taskId: row.taskId }, { limit: 1, offset: 0 }) : [];
  return {
    ...findingView(row, project, origin, { finding }),
    ...(await standingDecisions(db, row, finding, edits, corrections)),
    commit: row.commitId,
    advice: report?.report.advice ?? null,
    groups: await groupsOf(db, row, finding, corrections),
    groupCount: finding.evidence.length,
    endings: endingsOf(finding).map((each) => ({ ...each, hosts: each.hosts.toSorted(byHostName) })),
    timeline: timelineOf(finding, edits),
  };
}
