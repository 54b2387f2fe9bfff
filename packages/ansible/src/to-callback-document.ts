import { withoutUndefined } from "./json-values.ts";
import type { JsonObject, Play, Run, TaskEntry } from "./model.ts";

/** The run as the json callback would print it. Reading it back gives the same run. */
export function toCallbackDocument(run: Run): JsonObject {
  return {
    custom_stats: {},
    driftsift: {
      identity: run.identity,
      format: run.format,
      complete: run.complete,
      hints: hintsJson(run.hints),
      ...(run.vaultValues && { vaultValues: [...run.vaultValues] }),
    },
    global_custom_stats: {},
    plays: run.plays.map((play) => ({ play: heading(play), tasks: play.tasks.map(taskEntry) })),
    stats: run.stats,
  };
}

const hintsJson = (hints: object | undefined): JsonObject => ({ ...hints });

function heading({ id, name, path, startedAt, endedAt }: Play | TaskEntry): JsonObject {
  const duration = withoutUndefined({ end: endedAt ?? undefined, start: startedAt ?? undefined });
  return withoutUndefined({ duration, id, name, path: path ?? undefined });
}

function taskEntry(task: TaskEntry): JsonObject {
  const entry = { hosts: Object.fromEntries(task.results.map(({ host, data }) => [host, data])), task: heading(task) };
  const hinted = task.results.filter((result) => result.hints);
  if (!task.hints && hinted.length === 0) return entry;
  const hosts = Object.fromEntries(hinted.map(({ host, hints }) => [host, hintsJson(hints)]));
  return { driftsift: { hints: hintsJson(task.hints), hosts }, ...entry };
}
