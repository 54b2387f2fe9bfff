import { type ChannelRow, findings, outbox, type RunRow, runs } from "@driftsift/store";
import {
  counted,
  entriesOf,
  isSensitiveDrift,
  muteTest,
  onSomeHosts,
  type ReportEntry,
  type Tracked,
} from "@driftsift/verdict";
import type { Scope } from "../judging/catch-up.ts";
import { storedOutcome } from "../judging/outcome.ts";
import { projectUrl, runUrl } from "../page-links.ts";
import { settingsOf } from "../project-settings.ts";
import { rowKey, trackedOf } from "../review/finding-row.ts";
import { between, hour } from "../time.ts";
import { enqueue, eventsOf, itemOf } from "./announce.ts";
import { eventsFor, gather, isMoreOfTheSame, lately, type NewsItem, newsTitle } from "./gather.ts";
import { type DueNews, takeDueNews } from "./news.ts";

/** Jobs and spools are late by less. Drift that was gone before runs this much newer is from somebody's archive. */
const historyAfter = 12 * hour;

/** What is still worth a message, as the finding stands now. */
function worthTelling(finding: Tracked, entries: readonly ReportEntry[], isHistory: boolean): ReportEntry[] {
  const muted = muteTest(finding.standing.mutes);
  const standing = new Set(finding.hosts.flatMap(([host, , condition]) => (condition === "gone" ? [] : host)));
  return entries.filter(
    ({ host, group }) => !muted(host, group.fingerprint, ...(group.partOf ?? [])) && (!isHistory || standing.has(host)),
  );
}

/** One host's reason is not claimed for another's edit. */
function textOf(entries: readonly ReportEntry[]): string {
  const reason = entries[0]?.reason ?? "";
  const alike = entries.filter((entry) => entry.reason === reason);
  if (alike.length === entries.length || entries[0]?.group.kind !== "drift") return reason;
  const named = new Set(alike.map(({ host }) => host));
  const { fingerprint } = entries[0].group;
  const others = entries.flatMap(({ host, group }) =>
    named.has(host) || group.fingerprint === fingerprint ? [] : host,
  );
  return onSomeHosts(named, reason, others);
}

async function itemsOf({ db, project }: Scope, run: RunRow, due: readonly DueNews[], origin: string) {
  const outcome = await storedOutcome(db, run.id);
  const marked = outcome ? entriesOf(outcome).filter(({ isNew }) => isNew) : [];
  const [newest = run] = await runs.inStream(db, run.streamId, { limit: 1, previews: false });
  const isHistory = between(run.startedAt, newest.startedAt) > historyAfter;
  const settings = settingsOf(project);
  const items: NewsItem[] = [];
  for (const { id, taskId, kind, subject } of await findings.ofTasks(db, [
    ...new Set(due.map((each) => each.taskId)),
  ])) {
    const own = due.filter((each) => each.taskId === taskId && each.kind === kind);
    const dueOn = new Set(own.flatMap((each) => each.hosts));
    const key = rowKey({ taskId, kind, subject });
    const entries = marked.filter(
      ({ task, group, host }) => rowKey({ ...group, taskId: task.id }) === key && dueOn.has(host),
    );
    if (!entries.length) continue;
    const row = await findings.byId(db, id);
    const finding = trackedOf(row);
    const told = worthTelling(finding, entries, isHistory);
    if (!told[0]) continue;
    const hosts = [...new Set(told.map(({ host }) => host))];
    const recurred = own.some((each) => each.recurred) && finding.recurrences > 0;
    const sensitive = told.some((entry) => isSensitiveDrift(entry, settings));
    const title = newsTitle(`${recurred ? "Recurring" : "New"} ${kind}`, row.task, hosts, sensitive);
    const plain = itemOf(row, project, origin);
    items.push({
      item: { ...plain, title, text: textOf(told), fingerprint: told[0].group.fingerprint, hosts, sensitive },
      task: row.task,
      plainText: plain.text,
      recurred,
    });
  }
  return items.sort((a, b) => Number(b.item.sensitive) - Number(a.item.sensitive));
}

/** One message for the run, with what the channel has asked for. More of what it has just been told waits for company. */
async function tell({ db, project }: Scope, channel: ChannelRow, run: RunRow, all: NewsItem[], origin: string) {
  const asked = new Set<string>(eventsOf(channel));
  const wanted = all.filter(({ item }) => asked.has(item.kind) || (item.sensitive && asked.has("sensitive-drift")));
  if (!wanted.length) return;
  const stream = `[${project.name}] ${run.playbook} (${run.environment})`;
  const recent = await lately(db, channel, run.streamId);
  if (wanted.every((each) => isMoreOfTheSame(each, recent))) {
    const url = `${projectUrl(origin, project.name)}/review`;
    const heading = { project: project.name, title: `${stream}: drift on further hosts`, url };
    return gather(db, channel, run.streamId, heading, wanted, recent);
  }
  const ofKind = (event: string) => wanted.flatMap(({ item }) => (item.kind === event ? item : []));
  const events = (["drift", "noise"] as const).filter((event) => ofKind(event).length);
  const what = events.map(
    (event) => `${event === "drift" ? "drift" : "new noise"} in ${counted(ofKind(event).length, "task")}`,
  );
  const sensitive = wanted.filter(({ item }) => item.sensitive).length;
  const url = runUrl(origin, project.name, run.publicId);
  const message = {
    events: eventsFor(channel, wanted),
    project: project.name,
    title: `${stream}: ${what.join(", ")}${sensitive ? ` (${sensitive} sensitive)` : ""}`,
    url,
    items: events.flatMap(ofKind),
  };
  await enqueue(db, channel, message, { runId: run.id, streamId: run.streamId });
}

/** Writes the environment's news into the outbox, unless its findings have yet to catch up with it. */
export async function announceNews(scope: Scope, origin: string): Promise<void> {
  const { db, project, environment } = scope;
  const due = environment.behindFrom === null ? await takeDueNews(db, environment.id) : [];
  const channels = due.length ? await outbox.channels(db, project.id) : [];
  if (!channels.length) return;
  for (const runId of new Set(due.map((each) => each.runId))) {
    const run = await runs.byId(db, runId);
    const items = await itemsOf(
      scope,
      run,
      due.filter((each) => each.runId === runId),
      origin,
    );
    for (const channel of channels) await tell(scope, channel, run, items, origin);
  }
}
