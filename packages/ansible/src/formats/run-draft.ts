import { objectOf } from "../json-values.ts";
import type { Format, Json, JsonObject } from "../model.ts";

export interface Heading {
  readonly id: Json | undefined;
  readonly name: Json | undefined;
  readonly path: Json | undefined;
  readonly start: Json | undefined;
}

export interface TaskDraft extends Heading {
  end?: Json;
  readonly hints: JsonObject;
  readonly results: Map<string, { readonly data: JsonObject; readonly hints: JsonObject | undefined }>;
}

interface PlayDraft extends Heading {
  end?: Json;
  readonly tasks: TaskDraft[];
}

/** A callback document, with the place in the input where it began. */
export interface PlacedDocument {
  readonly place: number;
  readonly document: JsonObject;
  readonly warnings?: readonly string[];
}

/** A run that is put together from events. */
export class RunDraft {
  readonly hints: JsonObject = {};
  readonly plays: PlayDraft[] = [];
  readonly vaultValues: Json[] = [];
  /** Undefined until the recap, and again if another playbook starts after it. */
  stats: JsonObject | undefined;
  /** Set when events are known to be missing from before the recap. */
  hasGaps = false;
  private readonly format: Format;
  private readonly place: number;
  private readonly latestEntries = new Map<Json | undefined, TaskDraft>();

  constructor(format: Format, place: number) {
    this.format = format;
    this.place = place;
  }

  startPlay(heading: Heading): void {
    this.plays.push({ ...heading, tasks: [] });
    this.latestEntries.clear();
    this.stats = undefined;
  }

  startTask(heading: Heading, hints: JsonObject = {}): TaskDraft {
    if (this.plays.length === 0) {
      this.hasGaps = true;
      this.startPlay({ ...heading, name: "" });
    }
    const task = { ...heading, hints, results: new Map() };
    this.plays.at(-1)?.tasks.push(task);
    this.latestEntries.set(heading.id, task);
    return task;
  }

  /** The task's latest entry, or a new one if there is none or the host has a result there already. */
  entryFor(heading: Heading, host: string, hints?: JsonObject): TaskDraft {
    const latest = this.latestEntries.get(heading.id);
    return latest && !latest.results.has(host) ? latest : this.startTask(heading, hints ?? latest?.hints);
  }

  record(task: TaskDraft, host: string, data: JsonObject, end: Json | undefined, hints?: JsonObject): void {
    task.results.set(host, { data, hints });
    task.end = end;
    const play = this.plays.at(-1);
    if (play) play.end = end;
  }

  finish(): PlacedDocument {
    const hasGaps = this.hasGaps || this.lacksChanges();
    const plays = this.plays.map((play) => ({ play: headingJson(play), tasks: play.tasks.map(taskJson) }));
    const driftsift = {
      format: this.format,
      complete: this.stats !== undefined && !hasGaps,
      hints: this.hints,
      vaultValues: this.vaultValues,
    };
    const warnings = [];
    if (hasGaps) {
      warnings.push(
        "Some of a run's events are missing, so it is marked incomplete. Send the whole log, or every page of the job's events, in one file.",
      );
    } else if (!this.stats) {
      warnings.push(
        "The output stops before Ansible's recap, so the run is marked incomplete. Tasks that it does not hold count as not observed.",
      );
    }
    return { place: this.place, document: { driftsift, plays, stats: this.stats ?? {} }, warnings };
  }

  /** Whether the recap counts more changes than the events show. */
  private lacksChanges(): boolean {
    let missing = 0;
    for (const totals of Object.values(this.stats ?? {})) missing += Number(objectOf(totals).changed) || 0;
    for (const task of this.plays.flatMap((play) => play.tasks)) {
      for (const { data } of task.results.values()) if (data.changed) missing--;
    }
    return missing > 0;
  }
}

const headingJson = ({ id, name, path, start, end }: PlayDraft | TaskDraft): JsonObject => ({
  id,
  name,
  path,
  duration: { start, end },
});

function taskJson(task: TaskDraft): JsonObject {
  // The json callback sorts hosts, and a run must not depend on which host answered first.
  const results = [...task.results].sort(([one], [other]) => (one < other ? -1 : 1));
  return {
    task: headingJson(task),
    hosts: Object.fromEntries(results.map(([host, { data }]) => [host, data])),
    driftsift: { hints: task.hints, hosts: Object.fromEntries(results.map(([host, { hints }]) => [host, hints])) },
  };
}

/** Adds to a result what the json callback adds: its action, and the outcome that events give by their name. */
export function asCallbackResult(data: JsonObject, outcome: string, action: Json | undefined): JsonObject {
  if (outcome === "failed" || outcome === "skipped" || outcome === "unreachable") data[outcome] = true;
  if (typeof action === "string") data.action = action;
  return data;
}
