import type { UploadAnswer } from "@driftsift/contract";
import { type Client, RequestError } from "../delivery/client.ts";
import { warn } from "../terminal.ts";
import type { RunReport } from "./model.ts";
import { changesAndFindings } from "./run-report.ts";

export type Uploaded = UploadAnswer["runs"][number] & { readonly file: string | null };

/** Reads verdicts back once everything is uploaded, since an earlier run that came later may have changed them. */
export async function serverReports(
  client: Client,
  uploaded: readonly Uploaded[],
  obstacles: string[],
): Promise<RunReport[]> {
  const reports: RunReport[] = [];
  try {
    for (const run of new Map(uploaded.map((copy) => [copy.id, copy])).values())
      reports.push(await reportOf(client, run));
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    warn(`The upload is stored (${uploaded.at(-1)?.url}), but its verdicts could not be read: ${error.message}`);
    obstacles.push("the verdicts could not be read");
  }
  return reports.sort((one, other) => one.startedAt.localeCompare(other.startedAt));
}

async function reportOf(client: Client, { id, url, duplicate, file }: Uploaded): Promise<RunReport> {
  // An upload token may read only a run's changes, so the summary comes with them.
  const params = { id };
  const { run, overdueAfterDays } = await client.call("GET /runs/:id/changes/groups", {
    params,
    query: { limit: 1, diffs: "false" },
  });
  const [changes, groups, blindSpots] = await Promise.all([
    run.changed > 0 ? client.all("GET /runs/:id/changes", { params }) : [],
    run.changed + run.silenced + run.verdicts.drift > 0
      ? client.all("GET /runs/:id/changes/groups", { params, query: { limit: 100 } })
      : [],
    run.mode === "check" ? client.all("GET /runs/:id/changes/blind-spots", { params }) : [],
  ]);
  await client.fillInOmitted(groups);
  const { playbook, startedAt, mode, modeInferred, complete, hosts, results, changed, failed, unreachable } = run;
  return {
    ...{ file, id, url, duplicate, playbook, startedAt, mode, modeInferred, complete },
    ...{
      hosts,
      results,
      changed,
      failed,
      unreachable,
      verdicts: run.verdicts,
      preview: run.preview,
      leftOut: run.leftOut,
      uncommitted: run.uncommitted,
      overdueAfterDays,
    },
    ...changesAndFindings({ changes, groups, blindSpots }),
  };
}
