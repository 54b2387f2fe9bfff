// ansible-runner does not pass on every result: a skipped one is left out, a `no_log` one is replaced whole, and one
// of over 700,000 characters is emptied. What Ansible printed for the event, and the events of its items, say the rest.
import { isObject, nameOf, objectOf } from "../json-values.ts";
import type { Json, JsonObject } from "../model.ts";
import { withoutTerminalCodes } from "../text/lines.ts";
import { asCallbackResult } from "./run-draft.ts";

const TOO_LARGE = "ansible-runner left this result out because of its size (MAX_EVENT_RES)";
const UNFINISHED = "The events stop before the end of this loop.";
/** As a playbook prints it, and as an ad-hoc command does. */
const CHANGED_LINE = /^(?:changed: \[|\S+ \| CHANGED\b)/m;
/** A failure is printed with its result, and under -v so is a skip. */
const PRINTED_RESULT = /^(?:skipping|fatal|failed): \[.*? => ?(?=\{"|\{?$)/m;
const PRINTED_FIELDS = ["changed", "skip_reason", "skipped_reason", "false_condition", "msg", "censored"] as const;

export function resultOfEvent(event: JsonObject, outcome: string, items: JsonObject[] = []): JsonObject {
  const result = restored(event, items.length > 0);
  if (items.length > 0) {
    result.results = withItems(result.results, items);
    result.changed ||= items.some((item) => item.changed === true);
  }
  return asCallbackResult(result, outcome, objectOf(event.event_data).task_action);
}

/**
 * For a loop that was killed, or whose end is on another page. A last, skipped item stands for those that are missing,
 * so that they are not taken for removed. Nor is the loop ever ok, since one of them may have changed.
 */
export function resultOfUnfinishedLoop(latestItem: JsonObject, items: JsonObject[]): JsonObject {
  const changed = items.some((item) => item.changed === true);
  const outcome = items.some((item) => item.failed) ? "failed" : changed ? "ok" : "skipped";
  const result = { changed, results: [...items, { changed: false, skipped: true, msg: UNFINISHED }] };
  return asCallbackResult(result, outcome, objectOf(latestItem.event_data).task_action);
}

/** Ansible takes `failed` and `skipped` out of an item for its event, whose name says it. */
export const itemOfEvent = (event: JsonObject, outcome: string): JsonObject =>
  asCallbackResult(restored(event, false), outcome, undefined);

function restored(event: JsonObject, hasItems: boolean): JsonObject {
  const { res } = objectOf(event.event_data);
  const result = objectOf(res);
  if (result.changed !== undefined) return result;
  const log = withoutTerminalCodes(nameOf(event.stdout));
  const printed = printedFields(log);
  // Like `no_log`, it hides the evidence. Otherwise what the result lacks would be read as a sign of a dry run.
  if (isObject(res) && Object.keys(res).length === 0 && !hasItems) result.censored = TOO_LARGE;
  if (!isObject(res)) Object.assign(result, printed);
  result.changed = event.changed === true || printed.changed === true || CHANGED_LINE.test(log);
  return result;
}

/** The task's own list is kept where it is whole. */
function withItems(given: Json | undefined, items: JsonObject[]): Json {
  if (!Array.isArray(given)) return items;
  if (given.length !== items.length) return given;
  return given.map((own, index) => (objectOf(own).censored ? (items[index] ?? own) : own));
}

/** The plain fields of a result in the log: on one line, indented, or as YAML. */
function printedFields(log: string): JsonObject {
  const heading = PRINTED_RESULT.exec(log);
  if (!heading) return {};
  const body = log.slice(heading.index + heading[0].length);
  const result = body.startsWith('{"') ? objectOf(parsed(body.split(/\r?\n/, 1)[0] ?? "")) : indentedFields(body);
  const fields = PRINTED_FIELDS.map((name) => [name, result[name]] as const);
  return Object.fromEntries(fields.filter(([, value]) => typeof value === "string" || typeof value === "boolean"));
}

function indentedFields(body: string): JsonObject {
  const lines = [...body.matchAll(/^( +)"?(\w+)"?: (.*?),?$/gm)];
  const outermost = lines.filter(([, indent]) => indent === lines[0]?.[1]);
  return Object.fromEntries(outermost.map(([, , name, value = ""]) => [name, parsed(value) ?? value]));
}

function parsed(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
