import { commitSince, lastSighting, type Sighting } from "./sighting.ts";

/** Whether a reordering is the task's own doing. An author reorders too, but once, with a commit, and on every host. */
export function linesShuffle(sighting: Sighting): boolean {
  const { known, past, peers, unit, context } = sighting;
  const unrest = past?.unrest;
  if (known.shuffles) return true;
  if (unrest?.verdict === "intended" && unrest.pending === "yes" && unrest.wanted === unit.wanted) return false;
  const commit = commitSince(lastSighting(sighting), context);
  if (commit === "same" || peers.tally(unit).ok > 0) return true;
  const changes = unrest?.changes ?? 0;
  return commit === "unknown" ? !past?.ok || changes > 0 : changes >= 2;
}

/** Without a diff, a shuffle shows as a file of one size whose checksum comes round again, or rests on some hosts. */
export function checksumShuffles(sighting: Sighting): boolean {
  const { known, past, peers, unit, context } = sighting;
  if (!unit.wanted || past?.digest === undefined || (past.size !== undefined && past.size !== unit.data.size))
    return false;
  if (known.shuffles) return true;
  const commit = commitSince(lastSighting(sighting), context);
  const { ok, changed } = peers.tally(unit);
  // A rollback comes round again too, but with a commit, and on every host.
  if (past.recent?.includes(unit.wanted))
    return commit === "same" || ok > 0 || (changed > 1 && past.content?.volatile === true);
  return ok > 0 && (commit === "same" || past.content?.volatile === true);
}
