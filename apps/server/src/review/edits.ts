// People's edits of findings. Every caller holds the project's lock.

import type { FindingEdit, Verdict } from "@driftsift/contract";
import {
  type Db,
  decisions,
  type EditRow,
  type FindingRow,
  findings,
  members,
  type ProjectRow,
  runs,
  streams,
  users,
} from "@driftsift/store";
import type { Standing } from "@driftsift/verdict";
import type { Actor } from "../accounts/actor.ts";
import { audited } from "../accounts/audit.ts";
import { catchUp } from "../judging/catch-up.ts";
import { found, notFound, Problem, rowId } from "../problem.ts";
import { now } from "../time.ts";
import { keepFacts } from "./known-facts.ts";
import { columnsOf, trackedOf } from "./publish.ts";
import { decide } from "./standing.ts";

export interface Desk {
  readonly db: Db;
  readonly project: ProjectRow;
  /** Null for the clock. */
  readonly actor: Actor | null;
  readonly origin: string;
}

interface Undo {
  readonly standing: Standing | null;
  readonly assigneeId: number | null;
  /** The finding's version once the edit was made. */
  readonly version: number;
}

/** Records an edit, anchored to the stream's newest run, and applies it. */
export async function commit(
  { db, actor }: Desk,
  row: FindingRow,
  edit: { kind: EditRow["kind"]; text: string; standing?: Standing | null; assigneeId?: number | null },
): Promise<EditRow> {
  const before = trackedOf(row);
  const [newest] = await runs.inStream(db, row.streamId, { limit: 1, previews: false });
  const undo: Undo = {
    standing: edit.standing ? before.standing : null,
    assigneeId: row.assigneeId,
    version: row.version + 1,
  };
  if (edit.standing) await keepFacts(db, row, before);
  if (edit.kind !== "comment") {
    const columns = edit.standing ? columnsOf({ ...before, standing: edit.standing }) : {};
    await findings.update(db, row.id, { ...columns, assigneeId: edit.assigneeId, version: undo.version });
  }
  return decisions.add(db, {
    findingId: row.id,
    streamId: row.streamId,
    anchor: newest?.sortKey ?? "",
    at: now(),
    actorKey: actor?.key ?? null,
    actor: actor?.name ?? null,
    kind: edit.kind,
    text: edit.text,
    standing: edit.standing ? JSON.stringify(edit.standing) : null,
    undo: edit.kind === "comment" ? null : JSON.stringify(undo),
  });
}

async function movedOn(db: Db, row: FindingRow): Promise<Problem> {
  const last = (await decisions.ofFinding(db, row.id)).findLast((edit) => edit.undo);
  const byPerson = last?.actor && (JSON.parse(last.undo ?? "{}") as Undo).version === row.version;
  const what = byPerson
    ? `${last.actor} changed "${row.task}" meanwhile (${last.text})`
    : `A run changed "${row.task}" meanwhile`;
  return new Problem(409, `${what}. Nothing of yours was saved: look at it again, then decide.`);
}

async function assigneeOf({ db, project }: Desk, id: string) {
  const user = /^\d{1,9}$/.test(id) ? await users.byId(db, Number(id)) : undefined;
  if (user && !user.disabled && (user.admin || (await members.roleOf(db, project.id, user.id)))) return user;
  throw new Problem(400, "`assignee` must be the id of one of the project's members.");
}

async function judgeAgainFrom({ db, project }: Desk, row: FindingRow, keys: readonly string[]): Promise<void> {
  const [from] = keys.toSorted();
  if (from) await catchUp({ db, project, environment: await streams.environment(db, row.environmentId) }, from);
}

/** A person's verdict holds from the last run that showed each piece of the finding's evidence. */
async function correct(
  desk: Desk,
  row: FindingRow,
  edit: EditRow,
  verdict: Verdict,
  reason: string | null,
): Promise<void> {
  const keys: string[] = [];
  for (const [fingerprint, runId] of trackedOf(row).evidence) {
    const fromKey = (await runs.byPublicId(desk.db, runId))?.sortKey ?? edit.anchor;
    const place = {
      editId: edit.id,
      streamId: row.streamId,
      taskId: row.taskId,
      fingerprint,
      fromKey,
      anchor: edit.anchor,
    };
    await decisions.addCorrection(desk.db, { ...place, verdict, reason, actor: edit.actor ?? "", at: edit.at });
    keys.push(fromKey);
  }
  await judgeAgainFrom(desk, row, keys);
}

export async function editFinding(desk: Desk, publicId: string, edit: FindingEdit) {
  const { db, project, actor } = desk;
  const row = await findings.byPublicId(db, publicId);
  if (row?.projectId !== project.id) throw notFound("finding");
  if (edit.version !== undefined && edit.version !== row.version) throw await movedOn(db, row);
  const decision = decide(trackedOf(row), edit, now());
  if (!decision && edit.assignee === undefined)
    throw new Problem(400, "There is nothing to change. Give a `state` or an `assignee`.");

  const assignee = edit.assignee ? await assigneeOf(desk, edit.assignee) : null;
  const assigned = edit.assignee === undefined ? [] : [assignee ? `Assigned to ${assignee.name}.` : "Unassigned."];
  const made = await commit(desk, row, {
    kind: edit.verdict ? "corrected" : decision ? "state" : "assigned",
    text: [...assigned, ...(decision ? [decision.text] : [])].join(" "),
    standing: decision?.standing,
    assigneeId: edit.assignee === undefined ? undefined : (assignee?.id ?? null),
  });
  if (edit.verdict) await correct(desk, row, made, edit.verdict, edit.reason ?? null);
  await audited(db, actor?.name ?? "", project.id, "finding.edited", `${row.publicId}: ${made.text}`);
  return { findingId: row.id, editId: made.id, newlyAssigned: assignee !== null && assignee.id !== row.assigneeId };
}

export async function undoEdit(desk: Desk, editId: string): Promise<number> {
  const { db, project, actor } = desk;
  const edit = found(await decisions.byId(db, rowId(editId, "edit")), "edit");
  const row = await findings.byId(db, edit.findingId);
  if (row.projectId !== project.id || edit.actorKey !== actor?.key || !edit.undo) throw notFound("edit");
  const undo: Undo = JSON.parse(edit.undo);
  if (undo.version !== row.version) throw await movedOn(db, row);

  await commit(desk, row, {
    kind: "undone",
    text: `Took back: ${edit.text}`,
    standing: undo.standing,
    assigneeId: undo.assigneeId,
  });
  await judgeAgainFrom(
    desk,
    row,
    (await decisions.removeCorrections(db, edit.id)).map(({ fromKey }) => fromKey),
  );
  await audited(db, actor.name, project.id, "finding.undone", `${row.publicId}: ${edit.text}`);
  return row.id;
}
