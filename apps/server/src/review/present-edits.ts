import { type Db, findings } from "@driftsift/store";
import { countedHosts } from "@driftsift/verdict";
import { trackedOf } from "./finding-row.ts";

/** The tasks' findings of drift or doubt, each with the hosts that still have it. */
export async function presentEdits(db: Db, taskIds: readonly number[]) {
  const rows = (await findings.ofTasks(db, taskIds)).filter(({ kind }) => kind === "drift" || kind === "undecided");
  return rows.map((row) => {
    const present = countedHosts(trackedOf(row)).filter(([, , condition]) => condition === "present");
    return { row, hosts: new Set(present.map(([host]) => host)) };
  });
}
