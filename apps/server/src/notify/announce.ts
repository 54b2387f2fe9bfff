// Writes messages into the outbox, inside the transaction that makes them true.

import type { NotificationEvent } from "@driftsift/contract";
import {
  type ChannelRow,
  type Db,
  type FindingRow,
  findings,
  outbox,
  type ProjectRow,
  projects,
  type RunRow,
  type Store,
  streams,
} from "@driftsift/store";
import type { News } from "@driftsift/verdict";
import { clip, counted, findingKey, hostNames, reasonOf, someOf, summaryOf } from "@driftsift/verdict";
import { findingUrl, projectUrl, runUrl } from "../page-links.ts";
import { silentBefore } from "../project-settings.ts";
import type { Desk } from "../review/edits.ts";
import { type Published, trackedOf } from "../review/publish.ts";
import { newPublicId } from "../secrets.ts";
import { inUtc, now } from "../time.ts";
import type { Message, MessageItem } from "./message.ts";

const itemsShown = 10;

export const eventsOf = (channel: ChannelRow): NotificationEvent[] => JSON.parse(channel.events);

export function enqueue(
  db: Db,
  channel: ChannelRow,
  message: Omit<Message, "more">,
  options: { runId?: number; due?: string | null } = {},
) {
  const items = message.items
    .slice(0, itemsShown)
    .map((item) => ({ ...item, title: clip(item.title, 300), text: clip(item.text, 600) }));
  return outbox.add(db, {
    projectId: channel.projectId,
    channelId: channel.id,
    runId: options.runId ?? null,
    publicId: newPublicId(),
    createdAt: now(),
    message: JSON.stringify({ ...message, items, more: message.items.length - items.length } satisfies Message),
    state: "pending",
    attempts: 0,
    nextAttemptAt: options.due === undefined ? now() : options.due,
  });
}

async function broadcast(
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
function itemOf(row: FindingRow, project: ProjectRow, origin: string): MessageItem {
  const title = `${row.task} on ${someOf(hostNames(trackedOf(row)))}`;
  const text = `${row.kind} in ${row.playbook} (${row.environment})`;
  return { kind: row.kind, title, text, url: findingUrl(origin, project.name, row.publicId) };
}

/** One message for the run, with what each channel has asked for. */
export async function announceRun(
  db: Db,
  project: ProjectRow,
  run: RunRow,
  news: readonly News[],
  raised: Published["raised"],
  origin: string,
) {
  const channels = await outbox.channels(db, project.id);
  if (!channels.length) return;
  // The whole of a cut-off run repeats news that the queue already has.
  const findingIds = new Map(raised.map(({ id, finding }) => [findingKey(finding), id]));
  const all: MessageItem[] = [];
  for (const { finding, kind, sightings } of news) {
    const id = findingIds.get(findingKey(finding));
    if (id === undefined) continue;
    const row = await findings.byId(db, id);
    const title = `${kind === "recurred" ? "Recurring" : "New"} ${row.kind}: ${row.task} on ${someOf([...new Set(sightings.map(({ host }) => host))])}`;
    all.push({
      ...itemOf(row, project, origin),
      title,
      text: sightings[0] ? reasonOf(sightings[0].grounds) : summaryOf(finding),
    });
  }

  for (const channel of channels) {
    const events = (["drift", "noise"] as const).filter(
      (event) => eventsOf(channel).includes(event) && all.some(({ kind }) => kind === event),
    );
    if (!events.length) continue;
    const itemsOf = (event: string) => all.filter(({ kind }) => kind === event);
    const what = events
      .map((event) => `${event === "drift" ? "drift" : "new noise"} in ${counted(itemsOf(event).length, "task")}`)
      .join(", ");
    const title = `[${project.name}] ${run.playbook} (${run.environment}): ${what}`;
    const message = {
      events,
      project: project.name,
      title,
      url: runUrl(origin, project.name, run.publicId),
      items: events.flatMap(itemsOf),
    };
    await enqueue(db, channel, message, { runId: run.id });
  }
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
