import { isObject, nameOf, namesOf, objectOf, objectsOf } from "../json-values.ts";
import type { JsonObject } from "../model.ts";
import { withoutTerminalCodes } from "../text/lines.ts";
import { asCallbackResult, type PlacedDocument, RunDraft } from "./run-draft.ts";
import { addBannerHints, taskHeading } from "./runner-events.ts";
import { explainSkip } from "./unexplained-skips.ts";

/** Known by its plays, which are ansible-runner's events with `tasks` added. What stands beside them varies. */
export const isNavigatorArtifact = (value: JsonObject): boolean =>
  objectsOf(value.plays).some(
    (play) =>
      Array.isArray(play.tasks) && ("play_uuid" in play || "uuid" in play || "stdout" in value || "status" in value),
  );

export function documentOfArtifact(artifact: JsonObject, place: number): PlacedDocument {
  const draft = new RunDraft("navigator", place);
  for (const play of objectsOf(artifact.plays)) {
    const tasks = objectsOf(play.tasks);
    draft.hints.playbook ||= play.playbook;
    draft.startPlay({
      id: play.play_uuid ?? play.uuid,
      name: play.play ?? play.name,
      path: null,
      start: tasks[0]?.start,
    });
    for (const task of tasks) {
      const outcome = outcomeOf(task);
      if (!outcome) continue;
      const host = nameOf(task.host);
      const result = asCallbackResult(objectOf(task.res), outcome, task.task_action);
      if (outcome === "skipped") explainSkip(result, task.resolved_action, false);
      const entry = draft.entryFor(taskHeading(task, task.start), host, { role: task.role });
      draft.record(entry, host, result, task.end, { ignoreErrors: task.ignore_errors });
    }
  }
  const log = withoutTerminalCodes(namesOf(artifact.stdout).join("\n"));
  addBannerHints(draft.hints, log);
  const settings = objectOf(objectOf(objectOf(artifact.settings_entries)["ansible-navigator"]).ansible);
  const words = [settings.cmdline].flat().flatMap((part) => nameOf(part).split(/\s+/));
  if (words.some((word) => word === "--check" || /^-[bDv]*C[bDv]*$/.test(word))) draft.hints.mode = "check";
  draft.stats = recapOf(log) ?? (artifact.status === "successful" ? {} : undefined);
  return draft.finish();
}

/** Undefined for a task that was still running. */
function outcomeOf(task: JsonObject): string | undefined {
  const shown = nameOf(task.__result).toLowerCase();
  if (shown === "ignored") return objectOf(task.res).unreachable ? "unreachable" : "failed";
  if (["ok", "failed", "skipped", "unreachable"].includes(shown)) return shown;
  if (!isObject(task.res)) return !shown && task.end ? "skipped" : undefined;
  return "ok";
}

/** An artifact has the recap only as text. */
function recapOf(log: string): JsonObject | undefined {
  const start = log.lastIndexOf("PLAY RECAP");
  if (start < 0) return undefined;
  const rows = log.slice(start).matchAll(/^(\S{1,255}) {1,80}: (ok=.{0,200})/gm);
  const totalsOf = (row = "") =>
    Object.fromEntries(
      [...row.matchAll(/(\w+)=(\d+)/g)].map(([, name, count]) => [
        name === "failed" ? "failures" : name,
        Number(count),
      ]),
    );
  return Object.fromEntries([...rows].map(([, host, row]) => [host, totalsOf(row)]));
}
