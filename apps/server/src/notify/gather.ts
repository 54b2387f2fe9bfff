// When hosts report one by one, as under ansible-pull, the first is announced at once and the rest are gathered.
import { type ChannelRow, type Db, type DeliveryRow, outbox } from "@driftsift/store";
import { someOf } from "@driftsift/verdict";
import { fromNow, hour, minute, shifted } from "../time.ts";
import { enqueue, eventsOf } from "./announce.ts";
import { type Message, type MessageItem, shortened } from "./message.ts";

/** How long a gathered message waits for another host. Each one within the hour waits longer than the one before. */
const lulls = [10_000, 30_000, minute, minute];
const longestLull = 5 * minute;
/** However many hosts keep coming. */
const longestWait = 15 * minute;
/** Past this many in an hour, other evidence for a known finding is gathered too: one edit can read differently on each host. */
const mostQuoted = 3;

export interface NewsItem {
  readonly item: MessageItem & { readonly hosts: readonly string[] };
  readonly task: string;
  /** In place of the evidence. A gathered message belongs to no one run, so deleting a run could not erase a quote. */
  readonly plainText: string;
  readonly recurred: boolean;
}

export const newsTitle = (what: string, task: string, hosts: readonly string[], sensitive = false) =>
  `${what}: ${task} on ${someOf(hosts)}${sensitive ? " (sensitive)" : ""}`;

/** Those of the channel's events that the items are. */
export const eventsFor = (channel: ChannelRow, items: readonly NewsItem[]) =>
  (["drift", "sensitive-drift", "noise"] as const).filter(
    (event) =>
      eventsOf(channel).includes(event) &&
      items.some(({ item }) => (event === "sensitive-drift" ? item.sensitive : item.kind === event)),
  );

type Recent = readonly (DeliveryRow & { readonly said: Message })[];

export const lately = async (db: Db, channel: ChannelRow, streamId: number): Promise<Recent> =>
  (await outbox.aboutStream(db, channel.id, streamId, fromNow(-hour))).map((row) => {
    return { ...row, said: JSON.parse(row.message) };
  });

export function isMoreOfTheSame({ item, recurred }: NewsItem, recent: Recent): boolean {
  if (recurred || item.kind !== "drift") return false;
  const ofFinding = recent.flatMap(({ said }) => said.items.filter(({ url }) => url === item.url));
  // A message that left items out may have left this one out.
  const mayBeKnown = ofFinding.length > 0 || recent.some(({ said }) => said.more > 0);
  const isQuoted = ofFinding.some(({ fingerprint }) => fingerprint === item.fingerprint);
  const isFurtherHost = !ofFinding.some(({ hosts }) => hosts?.some((host) => item.hosts.includes(host)));
  return isFurtherHost && (isQuoted || (mayBeKnown && recent.length >= mostQuoted));
}

function withItems(earlier: readonly MessageItem[], added: readonly NewsItem[]): MessageItem[] {
  const items = new Map(earlier.map((item) => [item.url, item]));
  for (const { item, task, plainText } of added) {
    const hosts = [...new Set([...(items.get(item.url)?.hosts ?? []), ...item.hosts])];
    items.set(item.url, {
      ...item,
      title: newsTitle("New drift", task, hosts, item.sensitive),
      text: plainText,
      fingerprint: undefined,
      hosts,
    });
  }
  return [...items.values()];
}

export async function gather(
  db: Db,
  channel: ChannelRow,
  streamId: number,
  heading: Pick<Message, "project" | "title" | "url">,
  added: readonly NewsItem[],
  recent: Recent,
): Promise<void> {
  const gathered = recent.filter(({ runId }) => runId === null);
  const lullOf = (index: number) => fromNow(lulls[index] ?? longestLull);
  const open = gathered.at(-1);
  if (open?.attempts === 0) {
    const message = shortened({ ...open.said, items: withItems(open.said.items, added) });
    const more = Math.max(message.more, open.said.more);
    const [due = ""] = [lullOf(gathered.length - 1), shifted(open.createdAt, longestWait)].sort();
    if (await outbox.amend(db, open.id, JSON.stringify({ ...message, more }), due)) return;
  }
  const message = { ...heading, events: eventsFor(channel, added), items: withItems([], added) };
  await enqueue(db, channel, message, { streamId, due: lullOf(gathered.length) });
}
