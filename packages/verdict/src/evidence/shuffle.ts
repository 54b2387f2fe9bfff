import { commitSince, lastSeen, type Recalled } from "./recall.ts";

/** Whether a reordering is the task's own doing. An author reorders too, but once, with a commit, and on every host. */
export function linesShuffle(recalled: Recalled): boolean {
  const { known, past, peers, unit, context } = recalled;
  const sinceOk = past?.sinceOk;
  if (known.shuffles) return true;
  // With no baseline the order on the host may be anyone's. Only a request that itself keeps moving shows a shuffle.
  if (past?.matched === undefined && (!sinceOk || sinceOk.wanted === unit.wanted)) return false;
  if (sinceOk?.verdict === "intended" && sinceOk.pending === "yes" && sinceOk.wanted === unit.wanted) return false;
  const commit = commitSince(lastSeen(recalled), context);
  if (commit === "same" || peers.tally(unit).ok > 0) return true;
  const changes = sinceOk?.changes ?? 0;
  return commit === "unknown" ? !past?.ok || changes > 0 : changes >= 2;
}

/** Without a diff, a shuffle shows as a file of one size whose checksum comes round again, or rests on some hosts. */
export function checksumShuffles(recalled: Recalled): boolean {
  const { known, past, peers, unit, context } = recalled;
  if (!unit.wanted || past?.digest === undefined || (past.size !== undefined && past.size !== unit.data.size))
    return false;
  if (known.shuffles) return true;
  const commit = commitSince(lastSeen(recalled), context);
  const { ok } = peers.tally(unit);
  const moves = past.recent?.length ?? 0;
  // A rollback comes round again too, but once, with a commit, and on every host.
  if (past.recent?.includes(unit.wanted)) return commit === "same" || ok > 0 || (commit === "unknown" && moves >= 2);
  if (ok > 0) return commit === "same" || past.content?.volatile === true;
  return commit === "same" && past.ok === 1 && !past.sinceOk && moves >= 1 && past.size !== undefined;
}
