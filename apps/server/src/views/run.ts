import type { Run } from "@driftsift/contract";
import type { RunRow } from "@driftsift/store";
import { storedFacts } from "../ingest/run-facts.ts";
import type { RunSummary } from "../judging/tallies.ts";
import { runUrl } from "../page-links.ts";

export const runRef = (row: RunRow) => ({ id: row.publicId, startedAt: row.startedAt, mode: row.mode });
export const summaryOf = (row: RunRow): RunSummary => JSON.parse(row.summary);

export function runView(row: RunRow, project: string, origin: string): Run {
  const { blindTasks: _, leftOut = 0, ...summary } = summaryOf(row);
  const { format, complete, durationMs, ansibleVersion } = storedFacts(row);
  const doubts: Record<Run["caveats"][number], unknown> = {
    "no-hosts": !summary.hosts,
    incomplete: !complete,
    failures: summary.failed,
    unreachable: summary.unreachable,
    blind: summary.proofs?.blind,
    silenced: summary.silenced,
    "left-out": leftOut,
  };
  return {
    ...runRef(row),
    ...summary,
    ...{ project, leftOut, format, complete, durationMs, ansibleVersion },
    url: runUrl(origin, project, row.publicId),
    playbook: row.playbook,
    environment: row.environment,
    uploadedAt: row.uploadedAt,
    preview: Boolean(row.preview),
    fresh: Boolean(row.fresh),
    pruned: Boolean(row.pruned),
    commit: row.commitId,
    uncommitted: Boolean(row.uncommitted),
    branch: row.branch,
    ciUrl: row.ciUrl,
    results: row.results,
    caveats: (Object.keys(doubts) as Run["caveats"]).filter((caveat) => doubts[caveat]),
  };
}
