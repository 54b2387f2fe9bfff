// A run's identity is no secret: it is in any log that quotes its first play. So an upload token that did not send a
// run gets at it only by showing that it has the run's results, as a CI job does whose token was renewed.
import { createHash } from "node:crypto";
import type { Run } from "@driftsift/ansible";
import { type Db, type RunRow, runBodies, runs } from "@driftsift/store";
import { Problem } from "../problem.ts";
import { storedFacts } from "./run-facts.ts";
import { type Arrival, hasMore } from "./store-arrivals.ts";

interface Sender {
  readonly projectId: number;
  readonly tokenId: number;
  /** The project's redaction as it is today. */
  readonly redact: (run: Run) => Run;
}

function resultDigests({ plays }: Run): Set<string> {
  const digests = new Set<string>();
  for (const { id, results } of plays.flatMap((play) => play.tasks))
    for (const { host, status, data } of results) {
      const result = JSON.stringify([id, host, status, data]);
      digests.add(createHash("sha256").update(result).digest("base64"));
    }
  return digests;
}

const isWithin = (part: Set<string>, whole: Set<string>) => [...part].every((digest) => whole.has(digest));

/** Whether the sender may read the stored run from now on. A run that only shares its identity is refused. */
async function earnsAccess(db: Db, sender: Sender, arrival: Arrival, row: RunRow): Promise<boolean> {
  const stored = await runBodies.load(db, row.id);
  if (!stored) return false;
  const replaces = hasMore(arrival, row);
  if (!(replaces && storedFacts(row).complete)) {
    const sent = resultDigests(arrival.run);
    for (const form of [() => stored, () => sender.redact(stored)]) {
      const kept = resultDigests(form());
      if (isWithin(kept, sent)) return true;
      // A cut-off copy that comes late.
      if (!replaces && sent.size > 0 && isWithin(sent, kept)) return false;
    }
  }
  throw new Problem(
    409,
    "Another uploader has stored a different run with the same first play and start, so nothing was stored. Send this one with the token that sent the other, or have a reviewer upload it in the dashboard.",
  );
}

/** For each arrival, whether the token counts as its uploader. The caller holds the project's lock. */
export async function ownedBy(db: Db, sender: Sender, arrivals: readonly Arrival[]): Promise<boolean[]> {
  const owned = [];
  for (const arrival of arrivals) {
    const row = await runs.byIdentity(db, sender.projectId, arrival.run.identity);
    owned.push(
      !row || (await runs.wasUploadedBy(db, row.id, sender.tokenId)) || (await earnsAccess(db, sender, arrival, row)),
    );
  }
  return owned;
}
