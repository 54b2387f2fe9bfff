// A finding with all that has happened to it, from which it can be told as it stood at any time.
import type { Finding } from "@driftsift/contract";
import { type Db, decisions, type EditRow, type FindingRow, findings, flag, steps, users } from "@driftsift/store";
import {
  type Happening,
  hostsThen,
  needsReview,
  pastAt,
  type Sensitivity,
  type Standing,
  type Tracked,
} from "@driftsift/verdict";
import { undoOf } from "../review/commit.ts";
import { isSensitiveFinding, rowKey, trackedOf } from "../review/finding-row.ts";
import { decisionIn } from "../review/replay-decisions.ts";
import { findingView } from "../views/finding.ts";

export interface History {
  readonly row: FindingRow;
  readonly edits: readonly EditRow[];
  readonly happenings: readonly Happening[];
}

export interface Reader {
  readonly db: Db;
  readonly project: string;
  readonly origin: string;
  readonly marked: Sensitivity;
}

function groupedBy<Row, Key>(rows: readonly Row[], keyOf: (row: Row) => Key): Map<Key, Row[]> {
  const groups = new Map<Key, Row[]>();
  for (const row of rows) groups.get(keyOf(row))?.push(row) ?? groups.set(keyOf(row), [row]);
  return groups;
}

/** By edit: from when it counts for nothing. A slip that was undone is no closing, and its undoing no recurrence. */
function voidedIn(edits: readonly EditRow[]): Map<number, string> {
  const voidFrom = new Map<number, string>();
  for (const edit of edits) {
    const undone = undoOf(edit)?.undid?.editId;
    if (undone !== undefined && !voidFrom.has(undone)) voidFrom.set(undone, edit.at).set(edit.id, edit.at);
  }
  return voidFrom;
}

function happeningsOf(ofRuns: readonly steps.StepRow[], edits: readonly EditRow[]): Happening[] {
  const voided = voidedIn(edits);
  const ofPeople = edits.flatMap(({ id, anchor, at, standing, overrules }) =>
    standing
      ? { place: anchor, happening: { ...decisionIn({ standing, overrules }), at, voidFrom: voided.get(id) ?? null } }
      : [],
  );
  return [...ofRuns.map(({ sortKey, step }) => ({ place: sortKey, happening: step })), ...ofPeople]
    .sort((a, b) => Number(a.place > b.place) - Number(a.place < b.place))
    .map(({ happening }) => happening);
}

/** Of the findings that need review, oldest first. */
export async function historiesOf(db: Db, projectId: number, filter: findings.FindingQuery): Promise<History[]> {
  const rows = (await findings.list(db, projectId, { ...filter, kinds: needsReview })).sort((a, b) => a.id - b.id);
  const stepsOf = groupedBy(await steps.ofTasks(db, [...new Set(rows.map(({ taskId }) => taskId))]), rowKey);
  const editsOf = groupedBy(
    await decisions.ofFindings(
      db,
      rows.map(({ id }) => id),
    ),
    ({ findingId }) => findingId,
  );
  return rows.flatMap((row) => {
    const [ofRuns, edits = []] = [stepsOf.get(rowKey(row)), editsOf.get(row.id)];
    return ofRuns ? { row, edits, happenings: happeningsOf(ofRuns, edits) } : [];
  });
}

export async function findingAt(
  { db, project, origin, marked }: Reader,
  history: History,
  time: string,
  standing?: Standing,
): Promise<Finding> {
  const { row, edits, happenings } = history;
  const past = pastAt(happenings, time);
  const today = trackedOf(row);
  const foundIn = past.spells.flatMap(({ countsFrom, run }) => (countsFrom === null ? [] : run));
  const [firstSeen = today.firstSeen] = foundIn;
  const finding: Tracked = {
    ...today,
    ...hostsThen(past),
    standing: standing ?? past.standing ?? today.standing,
    overruled: past.overruled,
    recurrences: Math.max(0, past.openings.length - 1),
    firstSeen,
    // A run that only finds an edit again leaves no step.
    lastSeen: today.lastSeen.startedAt <= time ? today.lastSeen : (foundIn.at(-1) ?? firstSeen),
  };
  // The next edit noted what it found.
  const [next] = edits.flatMap((edit) => (edit.at > time && undoOf(edit)) || []);
  const assigneeId = next ? next.assigneeId : row.assigneeId;
  const then = {
    ...row,
    assigneeId,
    assignee: assigneeId === null ? null : ((await users.byId(db, assigneeId))?.name ?? null),
    version: next ? next.version - 1 : row.version,
    sensitive: flag(isSensitiveFinding(finding, row.module, marked)),
  };
  // Only today's endings are kept, and a later run would change them.
  return findingView(then, project, origin, { finding: { ...finding, endings: undefined } });
}
