import { isObject, nameOf, objectOf } from "../json-values.ts";
import type { JsonObject } from "../model.ts";
import { asCallbackResult, type Heading, type PlacedDocument, RunDraft, type TaskDraft } from "./run-draft.ts";

export const isJsonlEvent = (value: JsonObject): boolean => nameOf(value._event).startsWith("v2_");

/** Ansible's ids are a part that is fixed for the process, then a counter. */
const processOf = (id: string): string | undefined => /^(.{23})-0000[0-9a-f]{8}$/.exec(id)?.[1];

interface Stream {
  readonly draft: RunDraft;
  readonly playIds: Set<string>;
  readonly entries: Map<string, TaskDraft>;
}

/** Reads the events of `ansible.posix.jsonl`, which do not say which run they belong to. */
export class JsonlEvents {
  private readonly streams: Stream[] = [];
  private readonly byProcess = new Map<string | undefined, Stream>();
  private latest: Stream | undefined;

  add(event: JsonObject, place: number): void {
    if (event._event === "v2_playbook_on_stats") {
      if (this.latest) this.latest.draft.stats = objectOf(event.stats);
    } else if (event._event === "v2_playbook_on_play_start") this.startPlay(headingOf(objectOf(event.play)), place);
    else if (isObject(event.task)) this.addToTask(event, event.task, place);
  }

  finish(): PlacedDocument[] {
    return this.streams.map(({ draft }) => draft.finish());
  }

  private open(id: string, place: number): Stream {
    const stream = { draft: new RunDraft("jsonl", place), playIds: new Set<string>(), entries: new Map() };
    this.streams.push(stream);
    this.byProcess.set(processOf(id), stream);
    return stream;
  }

  private startPlay(heading: Heading, place: number): void {
    const id = nameOf(heading.id);
    const known = this.byProcess.get(processOf(id));
    // After a recap, only a further playbook of the same process belongs to the same run.
    const ended = known?.draft.stats && (!processOf(id) || known.playIds.has(id));
    const first = known?.draft.plays[0];
    const repeated = first?.id === heading.id && first?.start === heading.start;
    this.latest = !known || ended || repeated ? this.open(id, place) : known;
    this.latest.playIds.add(id);
    this.latest.draft.startPlay(heading);
  }

  private addToTask(event: JsonObject, task: JsonObject, place: number): void {
    const heading = headingOf(task);
    const id = nameOf(heading.id);
    const unfinished = this.latest?.draft.stats ? undefined : this.latest;
    this.latest = this.byProcess.get(processOf(id)) ?? unfinished ?? this.open(id, place);
    const { draft, entries } = this.latest;
    // `strategy: free` starts a task once for each host; only the start time tells those entries apart.
    const key = `${id} ${nameOf(heading.start)}`;
    const name = nameOf(event._event);
    const entry = (name.endsWith("_start") ? undefined : entries.get(key)) ?? draft.startTask(heading);
    entries.set(key, entry);
    for (const [host, data] of Object.entries(objectOf(event.hosts))) {
      if (!isObject(data) || entry.results.has(host)) continue;
      const outcome = name.replace("v2_runner_on_", "");
      draft.record(entry, host, asCallbackResult(data, outcome, undefined), objectOf(task.duration).end);
    }
  }
}

const headingOf = ({ id, name, path, duration }: JsonObject): Heading => ({
  id,
  name,
  path,
  start: objectOf(duration).start,
});
