// Writes a stream's review out to the tables that the queue and the report read.
import { type Db, decisions, findings, memory, noise, projects, type StreamRow, tasks } from "@driftsift/store";
import {
  countedHosts,
  entryKey,
  hostNames,
  noiseReportIn,
  openStanding,
  reviewShard,
  type Sensitivity,
  streamKey,
  type Tracked,
  withCorrections,
} from "@driftsift/verdict";
import { settingsOf } from "../project-settings.ts";
import { now } from "../time.ts";
import { columnsOf, digestOf, insertFinding, rowKey, saveHosts, trackedOf } from "./finding-row.ts";
import { reviewWithDecisions } from "./replay-decisions.ts";

async function revise(db: Db, stream: StreamRow, id: number, finding: Tracked, marked: Sensitivity): Promise<void> {
  const row = await findings.byId(db, id);
  const before = trackedOf(row);
  const raised = before.raisedAt !== finding.raisedAt || before.recurrences !== finding.recurrences;
  const known = new Set(before.hosts.map(([host, fingerprint]) => entryKey(host, fingerprint)));
  const grown = countedHosts(finding).some(([host, fingerprint]) => !known.has(entryKey(host, fingerprint)));
  const moved = raised || grown || before.standing.state !== finding.standing.state;
  await findings.update(db, id, { ...columnsOf(finding, row.module, marked), version: row.version + (moved ? 1 : 0) });
  if (hostNames(before).join("\n") !== hostNames(finding).join("\n")) await saveHosts(db, stream, id, finding);
}

/** The runs no longer show it. It stays only to keep what people wrote, and holds nothing of the runs. */
async function withdraw(db: Db, stream: StreamRow, id: number, marked: Sensitivity): Promise<void> {
  if (!(await decisions.ofFinding(db, id)).length) return void (await findings.remove(db, id));
  const before = trackedOf(await findings.byId(db, id));
  if (!before.hosts.length) return;
  const withdrawn: Tracked = {
    ...before,
    summary: "The stored runs, judged again, no longer show this.",
    standing:
      before.standing.state === "closed"
        ? before.standing
        : { ...openStanding, state: "closed", resolution: "withdrawn", closedAt: now() },
    ...{ title: undefined, hosts: [], evidence: [], accounts: [], events: [] },
  };
  await revise(db, stream, id, withdrawn, marked);
}

/** Answers the keys of the tasks that have a finding, or a place in the noise report. */
export async function publish(db: Db, stream: StreamRow, ref: memory.MemoryRef): Promise<Set<string>> {
  const marked = settingsOf(await projects.byId(db, stream.projectId));
  const shards = await memory.load(db, ref, [reviewShard(stream.playbook), streamKey(stream.playbook)]);
  const review = await reviewWithDecisions(db, shards, stream);
  const corrections = await decisions.corrections(db, stream.id);
  const noisy = withCorrections(noiseReportIn(shards, stream.playbook), review, corrections);
  const taskIds = await tasks.idsByKey(db, stream.id);
  const stored = new Map((await findings.inStream(db, stream.id)).map((row) => [rowKey(row), row]));

  for (const finding of review.findings) {
    const taskId = taskIds.get(finding.taskKey);
    if (taskId === undefined) continue;
    const key = rowKey({ ...finding, taskId });
    const row = stored.get(key);
    stored.delete(key);
    if (!row) await insertFinding(db, stream, taskId, finding, marked);
    else if (row.digest !== digestOf(finding)) await revise(db, stream, row.id, finding, marked);
  }
  for (const row of stored.values()) await withdraw(db, stream, row.id, marked);

  const reports = noisy.flatMap((report) => {
    const taskId = taskIds.get(report.taskKey);
    return taskId === undefined ? [] : [[taskId, report] as const];
  });
  await noise.replace(db, stream, reports);
  return new Set([...review.findings, ...noisy].map(({ taskKey }) => taskKey));
}
