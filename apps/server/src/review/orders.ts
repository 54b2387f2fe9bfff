import type { FindingEdit } from "@driftsift/contract";
import { findings, projects, type Store } from "@driftsift/store";
import type { Actor } from "../accounts/actor.ts";
import { announceAssignments } from "../notify/announce.ts";
import type { Desk } from "./commit.ts";
import { editFinding } from "./edits.ts";
import { undoEdit } from "./undo.ts";

export interface Order {
  readonly projectId: number;
  readonly actor: Actor | null;
  readonly origin: string;
}

export const atDesk = <T>(store: Store, { projectId, actor, origin }: Order, work: (desk: Desk) => Promise<T>) =>
  store.write(async (db) => work({ db, project: await projects.lock(db, projectId), actor, origin }));

/** All of the edits are made, or none. */
export const editFindings = (
  { store }: { store: Store },
  order: Order & { edits: readonly (readonly [id: string, FindingEdit])[] },
) =>
  atDesk(store, order, async (desk) => {
    const made = [];
    for (const [id, edit] of order.edits) made.push(await editFinding(desk, id, edit));
    const assigned = made.filter((each) => each.newlyAssigned).map((each) => findings.byId(desk.db, each.findingId));
    await announceAssignments(desk, await Promise.all(assigned));
    return made;
  });

export const undoEdits = ({ store }: { store: Store }, order: Order & { editIds: readonly string[] }) =>
  atDesk(store, order, async (desk) => {
    const findingIds = new Map<string, number>();
    // Newest first, since one edit can have moved another's finding.
    for (const id of order.editIds.toSorted((a, b) => Number(b) - Number(a)))
      findingIds.set(id, await undoEdit(desk, id));
    return order.editIds.flatMap((id) => findingIds.get(id) ?? []);
  });
