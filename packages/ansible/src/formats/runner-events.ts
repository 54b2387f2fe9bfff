import { isObject, nameOf, objectOf } from "../json-values.ts";
import type { Json, JsonObject, Mode } from "../model.ts";
import { type Heading, type PlacedDocument, RunDraft, type TaskDraft } from "./run-draft.ts";
import { itemOfEvent, resultOfEvent, resultOfUnfinishedLoop } from "./runner-results.ts";
import { explainSkip } from "./unexplained-skips.ts";

export const isRunnerEvent = (value: JsonObject): boolean =>
  typeof value.event === "string" &&
  (/^(?:playbook|runner)_(?:item_)?on_/.test(value.event) ? isObject(value.event_data) : "start_line" in value);

/** AWX's record of a job or an ad-hoc command. Only that says whether it was a check: its events do not. */
export const isAwxJob = (value: JsonObject): boolean =>
  (value.type === "job" || value.type === "ad_hoc_command") && (value.job_type === "check" || value.job_type === "run");

const RECAP_COLUMNS = {
  changed: "changed",
  failures: "failures",
  ignored: "ignored",
  ok: "ok",
  rescued: "rescued",
  skipped: "skipped",
  unreachable: "dark",
};

interface Job {
  readonly place: number;
  /** AWX's number for it. */
  readonly number: string;
  /** By counter, so that overlapping pages hold each event once. */
  readonly events: Map<Json, JsonObject>;
  /** How many events AWX says there are. */
  expected: number;
}

/** Reads the events of `ansible-runner`, which AWX serves in pages and in any order. */
export class RunnerEvents {
  private readonly jobs = new Map<string, Job>();
  private readonly modes = new Map<string, Mode>();
  private latestKey = "";

  addAwxJob(job: JsonObject): void {
    this.modes.set(nameOf(job.id), job.job_type === "check" ? "check" : "apply");
  }

  add(event: JsonObject, place: number, expected = 0): void {
    // An ident can be used again, but then the process differs.
    const owner = nameOf(event.job ?? event.ad_hoc_command);
    const playbook = nameOf(objectOf(event.event_data).playbook_uuid);
    const key = owner
      ? `job ${owner}`
      : playbook
        ? `${nameOf(event.runner_ident)} ${nameOf(event.pid ?? playbook)}`
        : "";
    let job = this.jobs.get(key || this.latestKey);
    const id = event.counter ?? event.uuid ?? place;
    const earlier = job?.events.get(id);
    if (job && earlier && earlier.uuid !== event.uuid) {
      // The same job number or process id on another machine: another run.
      if (!key) return;
      this.jobs.set(`${key} ${place}`, job);
      job = undefined;
    }
    this.latestKey = key || this.latestKey;
    job ??= { place, number: owner, events: new Map(), expected: 0 };
    this.jobs.set(this.latestKey, job);
    job.events.set(id, event);
    job.expected = Math.max(job.expected, expected);
  }

  finish(): PlacedDocument[] {
    return [...this.jobs.values()].map((job) => documentOf(job, this.modes.get(job.number)));
  }
}

/** A task that has begun on a host, and has no result yet. */
interface Running {
  readonly entry: TaskDraft;
  readonly items: JsonObject[];
  latestItem?: JsonObject;
}

function documentOf({ place, events, expected }: Job, mode: Mode | undefined): PlacedDocument {
  const draft = new RunDraft("runner-events", place);
  draft.hints.mode = mode;
  draft.hasGaps = events.size < expected;
  // Under `strategy: free`, another host may start the same task before this one has finished it.
  const running = new Map<string, Running>();
  for (const event of [...events.values()].sort((one, other) => Number(one.counter) - Number(other.counter) || 0)) {
    const data = objectOf(event.event_data);
    const name = nameOf(event.event);
    const host = hostOf(event);
    const taskOnHost = `${nameOf(data.task_uuid)} ${host}`;
    const outcome = /^runner_on_(ok|failed|skipped|unreachable)$/.exec(name)?.[1];
    const itemOutcome = /^runner_item_on_(ok|failed|skipped)$/.exec(name)?.[1];
    const begin = (): Running => ({
      entry: draft.entryFor(taskHeading(data, data.start ?? event.created), host, { role: data.role }),
      items: [],
    });
    addHints(draft.hints, event, data);
    if (name === "playbook_on_play_start" || (data.play_uuid && draft.plays.at(-1)?.id !== data.play_uuid)) {
      if (!outcome && !itemOutcome && !/(?:play|task|runner_on)_start$/.test(name)) continue;
      draft.startPlay({ id: data.play_uuid, name: data.play, path: null, start: event.created });
    }
    if (name === "playbook_on_task_start" || name === "playbook_on_handler_task_start") {
      // ansible-runner announces a handler as a task that is conditional.
      const handler = name.includes("handler") || data.is_conditional === true || undefined;
      draft.startTask(taskHeading(data, event.created), { role: data.role, handler });
    } else if (name === "runner_on_start") running.set(taskOnHost, begin());
    else if (itemOutcome && host) {
      const loop = running.get(taskOnHost) ?? begin();
      loop.items.push(itemOfEvent(event, itemOutcome));
      loop.latestItem = event;
      running.set(taskOnHost, loop);
    } else if (outcome && host) {
      const { entry, items } = running.get(taskOnHost) ?? begin();
      running.delete(taskOnHost);
      const result = resultOfEvent(event, outcome, items);
      if (outcome === "skipped") explainSkip(result, data.resolved_action, draft.hints.mode === "apply");
      draft.record(entry, host, result, data.end ?? event.created, { ignoreErrors: data.ignore_errors });
    } else if (name === "playbook_on_stats") draft.stats = recapOf(data);
  }
  for (const { entry, items, latestItem } of running.values()) {
    if (!latestItem) continue;
    draft.hasGaps ||= draft.stats !== undefined;
    draft.record(entry, hostOf(latestItem), resultOfUnfinishedLoop(latestItem, items), latestItem.created);
  }
  return draft.finish();
}

const hostOf = (event: JsonObject): string => nameOf(objectOf(event.event_data).host ?? event.host_name);

/** Events name a role's task without the role, where the callbacks write `role : name`. */
export function taskHeading(data: JsonObject, start: Json | undefined): Heading {
  const name = nameOf(data.task);
  const prefix = data.role ? `${nameOf(data.role)} : ` : "";
  return { id: data.task_uuid, name: name.startsWith(prefix) ? name : prefix + name, path: data.task_path, start };
}

function addHints(hints: JsonObject, event: JsonObject, data: JsonObject): void {
  if (data.playbook !== "__adhoc_playbook__") hints.playbook ||= data.playbook;
  if (event.event === "verbose" || nameOf(event.event).startsWith("playbook_on_")) {
    addBannerHints(hints, nameOf(event.stdout));
  }
}

/** What Ansible's readable log says of the whole run, given -vv or `check_mode_markers`. */
export function addBannerHints(hints: JsonObject, log: string): void {
  hints.ansibleVersion ??= /ansible-playbook (?:\[core )?(\d+\.\d+[\w.]{0,20})/.exec(log)?.[1];
  if (/^DRY RUN \*{3}/m.test(log)) hints.mode = "check";
}

function recapOf(data: JsonObject): JsonObject {
  const columns = Object.entries(RECAP_COLUMNS).map(
    ([column, field]) => [column, new Map(Object.entries(objectOf(data[field])))] as const,
  );
  const hosts = new Set(columns.flatMap(([, counts]) => [...counts.keys()]));
  const totalsOf = (host: string) => Object.fromEntries(columns.map(([name, counts]) => [name, counts.get(host) ?? 0]));
  return Object.fromEntries([...hosts].sort().map((host) => [host, totalsOf(host)]));
}
