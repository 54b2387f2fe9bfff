import type { Play, Result, Run, TaskEntry } from "@driftsift/ansible";
import { stringOf } from "../units/json.ts";
import { type Module, moduleOf } from "../units/modules.ts";
import { type Unit, unitsOf } from "../units/unit.ts";
import { checkoutOf, roleOf, type Source, sourceOf } from "./sources.ts";

/** One result, read. */
export interface Step {
  readonly position: number;
  readonly play: Play;
  readonly entry: TaskEntry;
  readonly result: Result;
  readonly task: RunTask;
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
  readonly entries: TaskEntry[];
  readonly steps: Step[];
}

export function layOut(run: Run): { tasks: RunTask[]; steps: Step[] } {
  const root = checkoutOf(run);
  // A short one may well be the start of paths on the hosts too.
  const checkout = root.split("/").length > 3 ? root.slice(0, -1) : null;
  const tasks = new Map<string, RunTask>();
  const steps: Step[] = [];
  for (const play of run.plays) {
    const latestIds = new Map<string | undefined, string>();
    for (const entry of play.tasks) {
      if (entry.results.length === 0) continue;
      const action = stringOf(entry.results.find(({ data }) => data.action)?.data.action) ?? "unknown";
      const source = sourceOf(entry.path, root);
      const place = `${entry.path ?? entry.id} ${action}`;
      // Task ids end in a counter.
      const latestId = latestIds.get(source?.file) ?? "";
      if (entry.id > latestId) latestIds.set(source?.file, entry.id);
      const task = tasks.get(place) ?? {
        name: entry.name,
        module: moduleOf(action),
        play: play.name,
        source,
        role: entry.hints?.role ?? roleOf(entry.name, source),
        handler: entry.hints?.handler ?? (/(^|\/)handlers(\/|\.ya?ml$)/.test(source?.file ?? "") || null),
        loadedEarly: entry.id < latestId && entry.id.slice(0, 24) === latestId.slice(0, 24) && source !== null,
        entries: [],
        steps: [],
      };
      tasks.set(place, task);
      task.entries.push(entry);
      for (const result of entry.results) {
        const previous = task.steps.at(-1);
        const units =
          previous?.result.data === result.data && previous.result.status === result.status
            ? previous.units.map((unit) => ({ ...unit, host: result.host }))
            : unitsOf(result, task.module, checkout);
        const step = { position: steps.length, play, entry, result, task, units };
        steps.push(step);
        task.steps.push(step);
      }
    }
  }
  return { tasks: [...tasks.values()], steps };
}

export function sourceText({ source }: RunTask): string | null {
  return source && (source.line ? `${source.file}:${source.line}` : source.file);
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
