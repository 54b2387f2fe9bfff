// Writes messages into the outbox, inside the transaction that makes them true.

import type { NotificationEvent } from "@driftsift/contract";
import {
  type ChannelRow,
  type Db,
  type FindingRow,
  outbox,
  type ProjectRow,
  projects,
  type Store,
  streams,
} from "@driftsift/store";
import { counted, hostNames, someOf } from "@driftsift/verdict";
import { findingUrl, projectUrl } from "../page-links.ts";
import { silentBefore } from "../project-settings.ts";
import type { Desk } from "../review/commit.ts";
import { trackedOf } from "../review/finding-row.ts";
import { newPublicId } from "../secrets.ts";
import { inUtc, now } from "../time.ts";
import { type Message, type MessageItem, shortened } from "./message.ts";

export const eventsOf = (channel: ChannelRow): NotificationEvent[] => JSON.parse(channel.events);

export function enqueue(
  db: Db,
  channel: ChannelRow,
  message: Omit<Message, "more">,
  options: { runId?: number; streamId?: number; due?: string | null } = {},
) {
  return outbox.add(db, {
    projectId: channel.projectId,
    channelId: channel.id,
    runId: options.runId ?? null,
    streamId: options.streamId ?? null,
    publicId: newPublicId(),
    createdAt: now(),
    message: JSON.stringify(shortened(message)),
    state: "pending",
    attempts: 0,
    nextAttemptAt: options.due === undefined ? now() : options.due,
  });
}

export async function broadcast(
  db: Db,
  project: ProjectRow,
  event: NotificationEvent,
  message: Pick<Message, "title" | "url" | "items">,
): Promise<void> {
  for (const channel of await outbox.channels(db, project.id)) {
    if (!eventsOf(channel).includes(event)) continue;
    await enqueue(db, channel, {
      ...message,
      title: `[${project.name}] ${message.title}`,
      events: [event],
      project: project.name,
    });
  }
}

/** It quotes no evidence: only a run's own message goes when that run is deleted. */
export function itemOf(row: FindingRow, project: ProjectRow, origin: string): MessageItem {
  const title = `${row.task} on ${someOf(hostNames(trackedOf(row)))}`;
  const text = `${row.sensitive ? "sensitive " : ""}${row.kind} in ${row.playbook} (${row.environment})`;
  return { kind: row.kind, title, text, url: findingUrl(origin, project.name, row.publicId) };
}

export async function announceAssignments(
  { db, project, origin, actor }: Desk,
  assigned: readonly FindingRow[],
): Promise<void> {
  for (const assignee of new Set(assigned.map((row) => row.assignee))) {
    const items = assigned.filter((row) => row.assignee === assignee).map((row) => itemOf(row, project, origin));
    const title = `${actor?.name} assigned ${counted(items.length, "finding")} to ${assignee}`;
    await broadcast(db, project, "assignment", { title, url: `${projectUrl(origin, project.name)}/review`, items });
  }
}

export async function announceEndedMutes(
  { db, project, origin }: Desk,
  reopened: readonly FindingRow[],
): Promise<void> {
  if (!reopened.length) return;
  const items = reopened.map((row) => itemOf(row, project, origin));
  const title = `The mute has ended on ${counted(items.length, "finding")}`;
  await broadcast(db, project, "mute-ended", { title, url: `${projectUrl(origin, project.name)}/review`, items });
}

/** Each silence is announced once: the stream's next run makes it eligible again. */
export async function announceSilentStreams(store: Store, origin: string): Promise<void> {
  const byId = new Map((await projects.all(store.db)).map((project) => [project.id, project]));
  for (const stream of await streams.withLastRun(store.db)) {
    const project = byId.get(stream.projectId);
    if (!project || stream.retired || stream.silenceTold || stream.lastRunAt >= silentBefore(project)) continue;
    const title = `${stream.playbook} (${stream.environment}) has gone silent: no run since ${inUtc(stream.lastRunAt)}`;
    await store.write(async (db) => {
      if (await streams.claimSilence(db, stream))
        await broadcast(db, project, "stream-silent", { title, url: projectUrl(origin, project.name), items: [] });
    });
  }
}
