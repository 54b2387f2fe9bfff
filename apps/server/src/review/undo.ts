import { decisions, type EditRow, findings } from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import { rightsOfUser } from "../accounts/rights.ts";
import { found, notFound, rowId } from "../problem.ts";
import { commit, type Desk, undoOf } from "./commit.ts";
import { movedOn } from "./conflict.ts";
import { correctionsOfTask, overrulesFor, rule, rulingsBefore } from "./corrections.ts";
import { trackedOf } from "./finding-row.ts";

/** The finding's version, and each earlier one that undoing has brought it back to. */
function versionsInForce(version: number, edits: readonly EditRow[]): number[] {
  const restored = edits.map(undoOf).find((undo) => undo?.version === version)?.undid?.restores;
  return restored === undefined ? [version] : [version, ...versionsInForce(restored, edits)];
}

/** Answers the id of the edit's finding. */
export async function undoEdit(desk: Desk, editId: string): Promise<number> {
  const { db, project, actor } = desk;
  const edit = found(await decisions.byId(db, rowId(editId, "edit")), "edit");
  const row = await findings.byId(db, edit.findingId);
  const undo = undoOf(edit);
  if (row.projectId !== project.id || edit.actorKey !== actor?.key || !undo) throw notFound("edit");
  if (!versionsInForce(row.version, await decisions.ofFinding(db, row.id)).includes(undo.version))
    throw await movedOn(db, row, undo.version);

  const corrections = await correctionsOfTask(db, row);
  const rulings = rulingsBefore(edit, corrections);
  const hasLeft = undo.assigneeId !== null && !(await rightsOfUser(db, undo.assigneeId, project.id)).length;
  const made = await commit(desk, row, {
    kind: "undone",
    text: `Took back: ${edit.text}`,
    standing: undo.standing ?? undefined,
    overrules: overrulesFor(trackedOf(row), rulings, corrections),
    assigneeId: hasLeft ? null : undo.assigneeId,
    undid: { editId: edit.id, restores: undo.version - 1 },
  });
  await rule(desk, row, made, rulings, edit);
  await audited(db, actor.name, project.id, "finding.undone", `${row.publicId}: ${edit.text}`);
  return row.id;
}
