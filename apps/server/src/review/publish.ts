// Writes a stream's review out to the tables that the queue and the report read.
import {
  type Db,
  decisions,
  findings,
  hosts,
  memory,
  noise,
  pack,
  type StreamRow,
  tasks,
  unpack,
} from "@driftsift/store";
import {
  firstMuteEnd,
  hostNames,
  noiseReportIn,
  openStanding,
  reviewShard,
  streamKey,
  type Tracked,
  urgencyOf,
} from "@driftsift/verdict";
import { hashOf, newPublicId } from "../secrets.ts";
import { now } from "../time.ts";
import { reviewWithDecisions } from "./replay-decisions.ts";

export const trackedOf = (row: { body: Buffer }) => unpack<Tracked>(row.body);

const digestOf = (finding: Tracked) => hashOf(JSON.stringify(finding)).slice(0, 24);

export const columnsOf = (finding: Tracked) => ({
  state: finding.standing.state,
  lastSeenAt: finding.lastSeen.startedAt,
  openedAt: finding.openedAt,
  closedAt: finding.standing.closedAt,
  muteUntil: firstMuteEnd(finding.standing),
  hostCount: hostNames(finding).length,
  urgency: urgencyOf(finding.hosts.map(([, , condition]) => condition)),
  digest: digestOf(finding),
  body: pack(finding),
});

async function saveHosts(db: Db, stream: StreamRow, findingId: number, finding: Tracked): Promise<void> {
  const ids = await hosts.idsByName(db, stream.environmentId, hostNames(finding));
  await findings.replaceHosts(db, findingId, [...ids.values()]);
}

async function revise(db: Db, stream: StreamRow, id: number, finding: Tracked): Promise<void> {
  const row = await findings.byId(db, id);
  const before = trackedOf(row);
  const raised = before.raisedAt !== finding.raisedAt || before.recurrences !== finding.recurrences;
  const known = new Set(before.hosts.map(([host, fingerprint]) => `${fingerprint} ${host}`));
  const grown = finding.hosts.some(([host, fingerprint]) => !known.has(`${fingerprint} ${host}`));
  const moved = raised || grown || before.standing.state !== finding.standing.state;
  await findings.update(db, id, { ...columnsOf(finding), version: row.version + (moved ? 1 : 0) });
  if (hostNames(before).join("\n") !== hostNames(finding).join("\n")) await saveHosts(db, stream, id, finding);
}

/** The runs no longer show it. It stays only to keep what people wrote, and holds nothing of the runs. */
async function withdraw(db: Db, stream: StreamRow, id: number): Promise<void> {
  if (!(await decisions.ofFinding(db, id)).length) return void (await findings.remove(db, id));
  const before = trackedOf(await findings.byId(db, id));
  if (!before.hosts.length) return;
  await revise(db, stream, id, {
    ...before,
    summary: "The stored runs, judged again, no longer show this.",
    standing:
      before.standing.state === "closed"
        ? before.standing
        : { ...openStanding, state: "closed", resolution: "withdrawn", closedAt: now() },
    hosts: [],
    evidence: [],
    events: [],
  });
}

/** Answers the keys of the tasks that have a finding, or a place in the noise report. */
export async function publish(db: Db, stream: StreamRow, ref: memory.MemoryRef): Promise<Set<string>> {
  const shards = await memory.load(db, ref, [reviewShard(stream.playbook), streamKey(stream.playbook)]);
  const review = await reviewWithDecisions(db, shards, stream);
  const noisy = noiseReportIn(shards, stream.playbook);
  const taskIds = await tasks.idsByKey(db, stream.id);
  const stored = new Map((await findings.inStream(db, stream.id)).map((row) => [`${row.kind} ${row.taskId}`, row]));

  for (const finding of review.findings) {
    const taskId = taskIds.get(finding.taskKey);
    if (taskId === undefined) continue;
    const key = `${finding.kind} ${taskId}`;
    const row = stored.get(key);
    stored.delete(key);
    if (!row) {
      const place = {
        publicId: newPublicId(),
        projectId: stream.projectId,
        streamId: stream.id,
        taskId,
        kind: finding.kind,
      };
      const id = await findings.insert(db, { ...place, ...columnsOf(finding), version: 1 });
      await saveHosts(db, stream, id, finding);
    } else if (row.digest !== digestOf(finding)) await revise(db, stream, row.id, finding);
  }
  for (const row of stored.values()) await withdraw(db, stream, row.id);

  const reports = noisy.flatMap((report) => {
    const taskId = taskIds.get(report.taskKey);
    return taskId === undefined ? [] : [[taskId, report] as const];
  });
  await noise.replace(db, stream, reports);
  return new Set([...review.findings, ...noisy].map(({ taskKey }) => taskKey));
}
