import { outbox, projects, type Store } from "@driftsift/store";
import type { Workers } from "../jobs/pool.ts";
import { projectUrl } from "../page-links.ts";
import { day, shifted } from "../time.ts";
import { enqueue, eventsOf } from "./announce.ts";
import type { Message } from "./message.ts";

/** Monday, 00:00 UTC. */
function startOfWeek(time: string): string {
  const daysSince = (new Date(time).getUTCDay() + 6) % 7;
  return shifted(`${time.slice(0, 10)}T00:00:00.000Z`, -daysSince * day);
}

/** Once for each channel and week. A channel that has just asked for it gets last week's at once. */
export async function announceWeeklySummaries(store: Store, origin: string, now: string): Promise<void> {
  const end = startOfWeek(now);
  const period = { from: shifted(end, -7 * day), to: shifted(end, -1) };
  for (const channel of await outbox.channelsAwaiting(store.db, end)) {
    if (!eventsOf(channel).includes("weekly-summary")) continue;
    const { name } = await projects.byId(store.db, channel.projectId);
    const title = `[${name}] Drift review, ${period.from.slice(0, 10)} to ${period.to.slice(0, 10)}`;
    const url = `${projectUrl(origin, name)}/summary?${new URLSearchParams(period)}`;
    const message = { events: ["weekly-summary"], project: name, title, url, items: [], period } as const;
    await store.write(async (db) => {
      if (await outbox.claimSummary(db, channel.id, end)) await enqueue(db, channel, message);
    });
  }
}

export async function withSummary(workers: Workers, projectId: number, message: Message): Promise<Message> {
  if (!message.period) return message;
  const origin = message.url.slice(0, message.url.lastIndexOf("/projects/"));
  const { markdown, headline } = await workers.run("summaryInWords", { projectId, origin, ...message.period });
  return { ...message, markdown, items: [{ kind: "summary", title: "In short", text: headline, url: message.url }] };
}
