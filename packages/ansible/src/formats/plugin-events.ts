import { nameOf, objectOf } from "../json-values.ts";
import { ReadError } from "../limits.ts";
import type { JsonObject } from "../model.ts";
import { asCallbackResult, type PlacedDocument, RunDraft, type TaskDraft } from "./run-draft.ts";

const FORMAT_VERSION = 1;

export const isPluginEvent = (value: JsonObject): boolean =>
  typeof value.driftsift === "number" && typeof value.event === "string";

/** Reads what packages/callback/driftsift.py writes. Each event names its run, so runs may share a file. */
export class PluginEvents {
  private readonly drafts: RunDraft[] = [];
  private readonly byRun = new Map<string, RunDraft>();
  private readonly entries = new Map<string, TaskDraft>();

  add(event: JsonObject, place: number): void {
    if (event.driftsift !== FORMAT_VERSION) {
      throw new ReadError(
        "The file was written by a newer driftsift callback plugin. Upgrade driftsift, or use the plugin that this version offers.",
      );
    }
    let draft = this.byRun.get(nameOf(event.run));
    if (!draft || event.event === "start") {
      draft = new RunDraft("plugin", place);
      this.drafts.push(draft);
      this.byRun.set(nameOf(event.run), draft);
    }
    if (Array.isArray(event.vault)) for (const value of event.vault) draft.vaultValues.push(value);
    const entryKey = `${nameOf(event.run)} ${nameOf(event.entry)}`;
    if (event.event === "start") {
      const {
        playbook,
        ansible_version: ansibleVersion,
        limit,
        tags,
        skip_tags: skipTags,
        extra_vars: extraVars,
      } = event;
      const mode = event.check_mode ? "check" : "apply";
      Object.assign(draft.hints, {
        mode,
        diff: event.diff,
        inventory: event.inventory,
        playbook,
        ansibleVersion,
        limit,
        tags,
        skipTags,
        extraVars,
      });
    } else if (event.event === "play") {
      draft.startPlay({ id: event.id, name: event.name, path: event.path, start: event.time });
    } else if (event.event === "task") {
      const heading = { id: event.id, name: event.name, path: event.path, start: event.time };
      this.entries.set(entryKey, draft.startTask(heading, taskHints(event)));
    } else if (event.event === "result") addResult(draft, event, this.entries.get(entryKey));
    else if (event.event === "stats") draft.stats = objectOf(event.stats);
    else if (event.event === "error") draft.hasGaps = true;
  }

  finish(): PlacedDocument[] {
    return this.drafts.map((draft) => draft.finish());
  }
}

const taskHints = (event: JsonObject): JsonObject => ({
  role: event.role,
  handler: event.handler,
  changedWhen: event.changed_when,
  argumentsDigest: event.arguments_digest,
  when: event.when,
  register: event.register,
  notify: event.notify,
  tags: event.tags,
  includedBy: event.included_by,
  rescue: event.rescue,
  loop: event.loop,
  variables: event.variables,
  rolePath: event.role_path,
  roleOrigin: event.role_origin,
});

function addResult(draft: RunDraft, event: JsonObject, started: TaskDraft | undefined): void {
  const host = nameOf(event.host);
  const heading = { id: event.task, name: event.name, path: event.path, start: event.time };
  const entry = started && !started.results.has(host) ? started : draft.entryFor(heading, host);
  draft.record(entry, host, asCallbackResult(objectOf(event.result), nameOf(event.status), event.action), event.time, {
    checkMode: event.check_mode,
    ignoreErrors: event.ignore_errors,
    delegatedTo: event.delegated_to,
    notifiedBy: event.notified_by,
    groups: event.groups,
  });
}
