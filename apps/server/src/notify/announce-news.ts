import { type ChannelRow, findings, outbox, type RunRow, runs } from "@driftsift/store";
import { counted, entriesOf, muteTest, type ReportEntry, someOf, type Tracked } from "@driftsift/verdict";
import type { Scope } from "../judging/catch-up.ts";
import { storedOutcome } from "../judging/outcome.ts";
import { projectUrl, runUrl } from "../page-links.ts";
import { trackedOf } from "../review/publish.ts";
import { between, hour } from "../time.ts";
import { enqueue, eventsOf, itemOf } from "./announce.ts";
import { gather, isMoreOfTheSame, lately, type NewsItem } from "./gather.ts";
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

async function itemsOf({ db, project }: Scope, run: RunRow, due: readonly DueNews[], origin: string) {
  const outcome = await storedOutcome(db, run.id);
  const marked = outcome ? entriesOf(outcome).filter(({ isNew }) => isNew) : [];
  const [newest = run] = await runs.inStream(db, run.streamId, { limit: 1, previews: false });
  const isHistory = between(run.startedAt, newest.startedAt) > historyAfter;
  const items: NewsItem[] = [];
  for (const { id, taskId, kind } of await findings.ofTasks(db, [...new Set(due.map((each) => each.taskId))])) {
    const own = due.filter((each) => each.taskId === taskId && each.kind === kind);
    const dueOn = new Set(own.flatMap((each) => each.hosts));
    const row = await findings.byId(db, id);
    const entries = marked.filter(
      ({ task, group, host }) => task.id === String(taskId) && group.kind === kind && dueOn.has(host),
    );
    const told = worthTelling(trackedOf(row), entries, isHistory);
    if (!told[0]) continue;
    const hosts = [...new Set(told.map(({ host }) => host))];
    const recurred = own.some((each) => each.recurred);
    const title = `${recurred ? "Recurring" : "New"} ${kind}: ${row.task} on ${someOf(hosts)}`;
    const plain = itemOf(row, project, origin);
    items.push({
      item: { ...plain, title, text: told[0].reason, fingerprint: told[0].group.fingerprint, hosts },
      task: row.task,
      plainText: plain.text,
      recurred,
    });
  }
  return items;
}

/** One message for the run, with what the channel has asked for. More of what it has just been told waits for company. */
async function tell({ db, project }: Scope, channel: ChannelRow, run: RunRow, all: NewsItem[], origin: string) {
  const wanted = all.filter(({ item }) => eventsOf(channel).some((event) => event === item.kind));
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
  const url = runUrl(origin, project.name, run.publicId);
  const message = {
    events,
    project: project.name,
    title: `${stream}: ${what.join(", ")}`,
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
