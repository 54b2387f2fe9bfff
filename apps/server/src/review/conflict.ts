import { type Db, decisions, type FindingRow } from "@driftsift/store";
import { Problem } from "../problem.ts";
import { undoOf } from "./commit.ts";

const editsNamed = 5;

/** Says what has happened to the finding since the version that somebody saw. */
export async function movedOn(db: Db, row: FindingRow, seen: number): Promise<Problem> {
  const since = (await decisions.ofFinding(db, row.id)).filter((edit) => (undoOf(edit)?.version ?? 0) > seen);
  const told = since
    .slice(-editsNamed)
    .map(({ actor, text }) => `${actor ?? "The clock"} changed "${row.task}" meanwhile (${text})`);
  if (since.length < row.version - seen || !since.length) told.push(`A run changed "${row.task}" meanwhile`);
  return new Problem(409, `${told.join(". ")}. Nothing was saved: look at it again, then decide.`);
}
