import { objectOf, type Play, type Result, type Run, type TaskEntry } from "@driftsift/ansible";
import { moduleOf } from "../modules/index.ts";
import type { Module } from "../modules/module.ts";
import { stringOf } from "../modules/values.ts";
import { type Definition, Definitions } from "./definition.ts";
import { Peers } from "./peers.ts";
import { repositoryRootOf } from "./repository-root.ts";
import { checkoutOf, roleOf, type Source, sourceOf } from "./sources.ts";
import { type Unit, unitsOf } from "./unit.ts";

/** What one task did on one host. */
export interface HostResult extends Result {
  readonly position: number;
  readonly play: Play;
  readonly entry: TaskEntry;
  readonly task: RunTask;
  /** Where it really acted: the host, or its delegate. */
  readonly machine: string;
  readonly units: readonly Unit[];
}

/** One task of the playbook, however often `serial`, `free` or an include made the output repeat it. */
export interface RunTask {
  readonly name: string;
  readonly module: Module;
  readonly play: string;
  readonly source: Source | null;
  readonly role: string | null;
  /** Null where neither the output nor its folder says. */
  readonly handler: boolean | null;
  /** Ansible loaded it before a task of the same file that ran earlier, as it does handlers and `post_tasks`. */
  readonly loadedEarly: boolean;
  /** Null without the plugin. */
  readonly definition: Definition<RunTask> | null;
  readonly entries: TaskEntry[];
  readonly results: HostResult[];
  readonly peers: Peers;
}

export interface ObservedRun {
  readonly tasks: readonly RunTask[];
  /** By position. */
  readonly results: readonly HostResult[];
  readonly checkout: string | null;
}

export function machineOf({ host, data, hints }: Result): string {
  if (hints?.delegatedTo) return hints.delegatedTo;
  const given =
    data._ansible_delegated_vars ?? (Array.isArray(data.results) && objectOf(data.results[0])._ansible_delegated_vars);
  if (!given) return host;
  // The stock callback gives only some of the delegate's connection variables.
  const delegate = objectOf(given);
  if (delegate.ansible_connection === "local") return "localhost";
  const name = stringOf(delegate.ansible_delegated_host ?? delegate.ansible_host);
  return name ? `${name}${delegate.ansible_port ? `:${delegate.ansible_port}` : ""}`.slice(0, 255) : host;
}

/** A task's id is that of its process, followed by a counter. */
const sameProcess = (id: string, other: string) => id.slice(0, 24) === other.slice(0, 24);

function taskOf(
  entry: TaskEntry,
  play: Play,
  action: string,
  source: Source | null,
  latestId: string,
  definitions: Definitions<RunTask>,
): RunTask {
  const results: HostResult[] = [];
  return {
    name: entry.name,
    module: moduleOf(action),
    play: play.name,
    source,
    role: entry.hints?.role ?? roleOf(entry.name, source),
    handler: entry.hints?.handler ?? (/(^|\/)handlers(\/|\.ya?ml$)/.test(source?.file ?? "") || null),
    loadedEarly: source !== null && entry.id < latestId && sameProcess(entry.id, latestId),
    definition: definitions.read(entry.hints),
    entries: [],
    results,
    peers: new Peers(results),
  };
}

/** Reads a run into tasks, results and units. It knows nothing of earlier runs. */
export function observeRun(run: Run): ObservedRun {
  const root = checkoutOf(run);
  const repository = repositoryRootOf(run);
  // A short one may well be the start of paths on the hosts too.
  const checkout = root.split("/").length > 3 ? root.slice(0, -1) : null;
  const definitions = new Definitions<RunTask>();
  const tasks = new Map<string, RunTask>();
  const results: HostResult[] = [];
  for (const play of run.plays) {
    const latestIds = new Map<string | undefined, string>();
    for (const entry of play.tasks) {
      if (entry.results.length === 0) continue;
      const action = stringOf(entry.results.find(({ data }) => data.action)?.data.action) ?? "unknown";
      const source = sourceOf(entry.path, root, repository);
      const place = `${entry.path ?? entry.id} ${action}`;
      const latestId = latestIds.get(source?.file) ?? "";
      if (entry.id > latestId) latestIds.set(source?.file, entry.id);
      const task = tasks.get(place) ?? taskOf(entry, play, action, source, latestId, definitions);
      tasks.set(place, task);
      task.entries.push(entry);
      definitions.add(task, entry.hints, entry.results[0]?.data.ansible_facts);
      for (const given of entry.results) {
        const { host, status, data, hints } = given;
        const previous = task.results.at(-1);
        const units =
          previous?.data === data && previous.status === status
            ? previous.units.map((unit) => ({ ...unit, host }))
            : unitsOf(given, task.module, checkout);
        const result = {
          host,
          status,
          data,
          hints,
          position: results.length,
          play,
          entry,
          task,
          machine: machineOf(given),
          units,
        };
        results.push(result);
        task.results.push(result);
      }
    }
  }
  return { tasks: [...tasks.values()], results, checkout };
}

/** By when the task had looked at the host. */
export const lookedBy = ({ entry }: HostResult) => entry.endedAt ?? entry.startedAt;

/** What its `changed_when` makes of `changed`, where the plugin recorded one. */
export function changedWhenOf({ entries }: RunTask): "always" | "never" | "tested" | null {
  const tests = entries[0]?.hints?.changedWhen?.map((test) => test.trim());
  if (!tests?.length) return null;
  if (tests.every((test) => /^(true|yes)$/i.test(test))) return "always";
  return tests.some((test) => /^(false|no)$/i.test(test)) ? "never" : "tested";
}

/** The handlers and topics in its `notify`, as the plugin recorded them. */
export const notifyOf = ({ entries }: RunTask): readonly string[] => entries[0]?.hints?.notify ?? [];

export function sourceText({ source }: RunTask): string | null {
  return source && (source.line ? `${source.shown}:${source.line}` : source.shown);
}

/** The time during which it ran on any host. */
export function durationOf(task: RunTask): number {
  const spans = task.entries
    .map(({ startedAt, endedAt }) => [Date.parse(startedAt ?? ""), Date.parse(endedAt ?? "")] as const)
    .filter(([start, end]) => end > start)
    .sort(([a], [b]) => a - b);
  let total = 0;
  let reached = 0;
  for (const [start, end] of spans) {
    total += Math.max(0, end - Math.max(start, reached));
    reached = Math.max(reached, end);
  }
  return total;
}

/** It is a handler, or its condition asks whether another task changed. */
export const waitsForChange = ({ handler, definition }: RunTask) =>
  handler === true || Boolean(definition?.afterChangeOf.length);

/** The plugin recorded it, and nothing that a run finds or does can keep it from running. */
export function alwaysRuns({ definition }: RunTask): boolean {
  if (!definition) return false;
  const { probes, rescue, loopsOverResult, afterChangeOf } = definition;
  return !probes && !rescue && !loopsOverResult && afterChangeOf.length === 0;
}
