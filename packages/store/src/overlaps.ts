// Runs that were under way on the same host at the same time.
import type { RunRow } from "./runs.ts";
import type { Db } from "./schema.ts";

type Placed = Pick<RunRow, "id" | "environmentId" | "sortKey" | "startedAt">;

/** The judged applies that started during a run, with each of their hosts. Oldest first. */
export const appliesDuring = (db: Db, { environmentId, sortKey }: Placed, endedAt: string) =>
  db
    .selectFrom("runs")
    .innerJoin("runHosts", "runHosts.runId", "runs.id")
    .innerJoin("hosts", "hosts.id", "runHosts.hostId")
    .select(["runs.id", "hosts.name as host"])
    .where("runs.environmentId", "=", environmentId)
    .where("runs.sortKey", ">", sortKey)
    .where("runs.sortKey", "<", endedAt)
    .where("runs.mode", "=", "apply")
    .orderBy("runs.sortKey")
    .execute();

/** The sort key of the earliest run that was still under way, on one of its hosts, when this apply started. */
export async function firstOvertakenBy(db: Db, run: Placed, { withDrift }: { withDrift: boolean }) {
  const earlier = await db
    .selectFrom("runs")
    .select("runs.sortKey")
    .where("runs.environmentId", "=", run.environmentId)
    .where("runs.endedAt", ">", run.startedAt)
    .where("runs.startedAt", "<=", run.startedAt)
    .where("runs.id", "!=", run.id)
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom("runHosts as own")
          .innerJoin("runHosts as theirs", "theirs.hostId", "own.hostId")
          .select("own.hostId")
          .where("own.runId", "=", run.id)
          .whereRef("theirs.runId", "=", "runs.id")
          .where("theirs.drift", ">=", withDrift ? 1 : 0),
      ),
    )
    .execute();
  return earlier
    .map(({ sortKey }) => sortKey)
    .filter((sortKey) => sortKey < run.sortKey)
    .sort()[0];
}
