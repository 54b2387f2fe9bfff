// A finding as a row of the table that the queue reads.
import { type Db, findings, flag, hosts, pack, type StreamRow, tasks, unpack } from "@driftsift/store";
import {
  countedHosts,
  firstMuteEnd,
  hostNames,
  isSensitive,
  type Sensitivity,
  type Tracked,
  thingsOf,
  urgencyOf,
} from "@driftsift/verdict";
import { found } from "../problem.ts";
import { hashOf, newPublicId } from "../secrets.ts";

export const trackedOf = (row: { body: Buffer }) => unpack<Tracked>(row.body);

export const digestOf = (finding: Tracked) => hashOf(JSON.stringify(finding)).slice(0, 24);

/** Tells a finding from every other, in a row, a step or a run's group. */
export const rowKey = ({ taskId, kind, subject }: { taskId: number | string; kind: string; subject?: string }) =>
  `${kind} ${taskId} ${subject ?? ""}`;

export const isSensitiveFinding = (finding: Tracked, module: string, marked: Sensitivity) =>
  finding.kind !== "noise" && isSensitive(marked, module, thingsOf(finding));

export const columnsOf = (finding: Tracked, module: string, marked: Sensitivity) => ({
  state: finding.standing.state,
  title: finding.title ? tasks.storable(finding.title) : null,
  sensitive: flag(isSensitiveFinding(finding, module, marked)),
  lastSeenAt: finding.lastSeen.startedAt,
  openedAt: finding.openedAt,
  closedAt: finding.standing.closedAt,
  muteUntil: firstMuteEnd(finding.standing),
  hostCount: hostNames(finding).length,
  urgency: urgencyOf(countedHosts(finding), finding.standing.mutes),
  digest: digestOf(finding),
  body: pack(finding),
});

export async function saveHosts(db: Db, stream: StreamRow, findingId: number, finding: Tracked): Promise<void> {
  const ids = await hosts.idsByName(db, stream.environmentId, hostNames(finding));
  await findings.replaceHosts(db, findingId, [...ids.values()]);
}

/** Answers the row's id. */
export async function insertFinding(db: Db, stream: StreamRow, taskId: number, finding: Tracked, marked: Sensitivity) {
  const { kind, subject = "" } = finding;
  const { module } = found(await tasks.byId(db, stream.projectId, taskId), "task");
  const place = { publicId: newPublicId(), projectId: stream.projectId, streamId: stream.id, taskId, kind, subject };
  const id = await findings.insert(db, { ...place, ...columnsOf(finding, module, marked), version: 1 });
  await saveHosts(db, stream, id, finding);
  return id;
}

export async function markSensitive(db: Db, projectId: number, marked: Sensitivity): Promise<void> {
  for (const row of await findings.list(db, projectId, {})) {
    const sensitive = flag(isSensitiveFinding(trackedOf(row), row.module, marked));
    if (sensitive !== row.sensitive) await findings.update(db, row.id, { sensitive });
  }
}
