import type { UploadAnswer } from "@driftsift/contract";
import type { RunRow } from "@driftsift/store";
import { Problem } from "../problem.ts";
import { runView } from "../views/run.ts";

export interface StoredRun {
  readonly id: number;
  readonly duplicate: boolean;
}

export function answersFor(
  stored: readonly StoredRun[],
  rows: readonly RunRow[],
  { project, origin }: { project: string; origin: string },
): UploadAnswer["runs"] {
  const views = new Map(rows.map((row) => [row.id, runView(row, project, origin)]));
  return stored.map(({ id: rowId, duplicate }) => {
    const view = views.get(rowId);
    if (!view) throw new Problem(503, "The run was replaced or deleted while it was being judged. Send it again.", 1);
    const { id, url, hosts, results, changed, verdicts, preview } = view;
    return { id, url, duplicate, hosts, results, changed, verdicts, preview };
  });
}
