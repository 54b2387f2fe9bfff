export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}

export type Mode = "check" | "apply";
export type Status = "ok" | "changed" | "failed" | "skipped" | "unreachable";
export type Format = "json" | "jsonl" | "runner-events" | "navigator" | "plugin";

/** One invocation of Ansible. Plain data: it survives `JSON.stringify`. */
export interface Run {
  /** A digest of the first play's id and start, so a cut-off copy and the whole run share it. */
  readonly identity: string;
  readonly format: Format;
  /** ISO 8601 in UTC with milliseconds. Null only when the output holds no time at all. */
  readonly startedAt: string | null;
  readonly endedAt: string | null;
  /** False when the output stops before Ansible's recap. */
  readonly complete: boolean;
  readonly hints: RunHints;
  readonly plays: readonly Play[];
  /** Ansible's recap by host, as given. */
  readonly stats: JsonObject;
  /** The values in it that came out of Ansible Vault, where the plugin said. Redaction removes them, and this list. */
  readonly vaultValues?: readonly string[];
  /** On a run that a server has stored: names the rules and settings that it was redacted by. */
  readonly redaction?: string;
}

/** What only some formats say. The engine uses hints when they are there, and never needs them. */
export interface RunHints {
  readonly mode?: Mode;
  readonly playbook?: string;
  readonly ansibleVersion?: string;
  /** It ran with `--diff`. */
  readonly diff?: boolean;
  /** What `-i` named. */
  readonly inventory?: readonly string[];
  /** The name that the uploader gave to the host that Ansible called `localhost`. */
  readonly localhost?: string;
  /** The root of the repository where Ansible ran, ending in a slash. */
  readonly checkout?: string;
  readonly limit?: string;
  readonly tags?: readonly string[];
  readonly skipTags?: readonly string[];
  /** The names of the extra variables. Empty if there were none, and absent if the format does not say. */
  readonly extraVars?: readonly string[];
}

/** `serial` repeats a play for each batch. */
export interface Play {
  readonly id: string;
  readonly name: string;
  readonly path: string | null;
  readonly startedAt: string | null;
  readonly endedAt: string | null;
  readonly tasks: readonly TaskEntry[];
}

/** A task as the output lists it. `strategy: free` repeats it for each host. */
export interface TaskEntry {
  readonly id: string;
  readonly name: string;
  /** `file:line`, as in the upload. */
  readonly path: string | null;
  readonly startedAt: string | null;
  readonly endedAt: string | null;
  readonly hints?: TaskHints;
  readonly results: readonly Result[];
}

export interface TaskHints {
  readonly role?: string;
  readonly handler?: boolean;
  readonly changedWhen?: readonly string[];
  /**
   * Of the module's name and its unrendered arguments; a marker once redacted. Where it is present the task's definition
   * is known, and a missing hint below means that the task has none.
   */
  readonly argumentsDigest?: string;
  /** Unrendered, with those of the blocks, imports, roles and includes around it. Under `no_log`, a literal is `'...'`. */
  readonly when?: readonly string[];
  readonly register?: string;
  /** Unrendered. A handler's `notifiedBy` says what came of it. */
  readonly notify?: readonly string[];
  readonly tags?: readonly string[];
  /** The id of the dynamic include around it, which hands down no tags. */
  readonly includedBy?: string;
  /** In a `rescue` section, itself or through an include. */
  readonly rescue?: boolean;
  /** The template that gives its items. Absent for a list that is written out. */
  readonly loop?: string;
  /** The variables that its arguments and loop name directly. */
  readonly variables?: readonly string[];
  readonly rolePath?: string;
  readonly roleOrigin?: RoleOrigin;
}

/** `galaxy` is any role that was installed, and so is not the project's to edit. */
export type RoleOrigin = "project" | "galaxy" | "collection";

export interface Result {
  readonly host: string;
  readonly status: Status;
  /**
   * What the json callback prints for this task and host, `action` included. Hosts in a row that gave the same answer
   * share one object, so that it is redacted, weighed and stored once.
   */
  readonly data: JsonObject;
  readonly hints?: ResultHints;
}

export interface ResultHints {
  readonly checkMode?: boolean;
  readonly ignoreErrors?: boolean;
  readonly delegatedTo?: string;
  /** For a handler: the ids of the task entries that notified it on this host. */
  readonly notifiedBy?: readonly string[];
  /** On a host's first result: its groups in the inventory, without `all`. */
  readonly groups?: readonly string[];
}

export interface PlacedResult {
  /** The result's place in the run, from 0: by play, then task entry, then host. */
  readonly position: number;
  readonly play: Play;
  readonly task: TaskEntry;
  readonly result: Result;
}

export function placedResults(run: Run): PlacedResult[] {
  const placed: PlacedResult[] = [];
  for (const play of run.plays) {
    for (const task of play.tasks) {
      for (const result of task.results) placed.push({ position: placed.length, play, task, result });
    }
  }
  return placed;
}

export function inventoryGroupsIn(run: Run): Map<string, readonly string[]> {
  const groups = new Map<string, readonly string[]>();
  if (run.format !== "plugin") return groups;
  for (const { result } of placedResults(run)) if (result.hints?.groups) groups.set(result.host, result.hints.groups);
  return groups;
}
