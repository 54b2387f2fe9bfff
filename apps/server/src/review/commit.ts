// Records people's edits of findings. Every caller holds the project's lock.
import { type Db, decisions, type EditRow, type FindingRow, findings, type ProjectRow, runs } from "@driftsift/store";
import { applyDecision, type Decision, type Standing } from "@driftsift/verdict";
import type { Actor } from "../accounts/actor.ts";
import { settingsOf } from "../project-settings.ts";
import { now } from "../time.ts";
import { columnsOf, trackedOf } from "./finding-row.ts";
import { keepFacts } from "./known-facts.ts";

export interface Desk {
  readonly db: Db;
  readonly project: ProjectRow;
  /** Null for the clock. */
  readonly actor: Actor | null;
  readonly origin: string;
}

/** What an edit found, so that it can be taken back. */
export interface Undo {
  readonly standing: Standing | null;
  readonly assigneeId: number | null;
  /** The finding's version once the edit was made. */
  readonly version: number;
  /** For an edit that undid another: that one's id, and the version that the finding is back to. */
  readonly undid?: { readonly editId: number; readonly restores: number };
}

/** Null for a comment. */
export const undoOf = (edit: EditRow): Undo | null => JSON.parse(edit.undo ?? "null");

interface Edit extends Partial<Decision> {
  readonly kind: EditRow["kind"];
  readonly text: string;
  readonly at?: string;
  readonly assigneeId?: number | null;
  readonly undid?: Undo["undid"];
  /** It follows from an edit of another finding, and is undone only with that. */
  readonly follows?: true;
}

/** Records an edit, anchored to the stream's newest run, and applies it. */
export async function commit({ db, project, actor }: Desk, row: FindingRow, edit: Edit): Promise<EditRow> {
  const { standing, overrules, undid } = edit;
  const finding = trackedOf(row);
  const [newest] = await runs.inStream(db, row.streamId, { limit: 1, previews: false });
  const undo: Undo = {
    standing: standing ? finding.standing : null,
    assigneeId: row.assigneeId,
    version: row.version + 1,
    undid,
  };
  if (standing) await keepFacts(db, row, finding);
  if (edit.kind !== "comment") {
    const columns =
      standing && columnsOf(applyDecision(finding, { standing, overrules }), row.module, settingsOf(project));
    await findings.update(db, row.id, { ...columns, assigneeId: edit.assigneeId, version: undo.version });
  }
  return decisions.add(db, {
    findingId: row.id,
    streamId: row.streamId,
    anchor: newest?.sortKey ?? "",
    at: edit.at ?? now(),
    actorKey: edit.follows ? null : (actor?.key ?? null),
    actor: actor?.name ?? null,
    kind: edit.kind,
    text: edit.text,
    standing: standing ? JSON.stringify(standing) : null,
    overrules: overrules && Object.keys(overrules).length ? JSON.stringify(overrules) : null,
    undo: edit.kind === "comment" ? null : JSON.stringify(undo),
  });
}
