import { createHash } from "node:crypto";
import {
  isObject,
  isSameJson,
  nameOf,
  namesOf,
  objectOf,
  objectsOf,
  timeOf,
  withoutUndefined,
} from "../json-values.ts";
import type {
  Format,
  Json,
  JsonObject,
  Play,
  Result,
  RoleOrigin,
  Run,
  RunHints,
  Status,
  TaskEntry,
  TaskHints,
} from "../model.ts";

// The json callback's document is the form that every other format is brought into. What it has no place for stands
// under the key `driftsift`: at the top for the run, and in a task entry for the task and its results.

const FORMATS: readonly Format[] = ["json", "jsonl", "runner-events", "navigator", "plugin"];
const ROLE_ORIGINS: readonly RoleOrigin[] = ["project", "galaxy", "collection"];
const MAX_HOST_LENGTH = 255;

export const isCallbackDocument = (value: JsonObject): boolean =>
  Array.isArray(value.plays) &&
  (value.plays.length > 0 ? value.plays.every((play) => isObject(objectOf(play).play)) : isObject(value.stats));

export function runOfDocument(document: JsonObject): Run {
  const extra = objectOf(document.driftsift);
  const plays = objectsOf(document.plays).map(playOf);
  const times = plays
    .flatMap((play) => [play, ...play.tasks])
    .flatMap(({ startedAt, endedAt }) => [startedAt, endedAt])
    .filter((time) => time !== null)
    .sort();
  const stats = Object.entries(objectOf(document.stats)).map(([host, totals]) => [hostOf(host), totals]);
  const vaultValues = [extra.vaultValues].flat().filter((value) => typeof value === "string");
  return {
    identity: /^[0-9a-f]{32}$/.test(nameOf(extra.identity)) ? nameOf(extra.identity) : identityOf(plays),
    format: FORMATS.find((format) => format === extra.format) ?? "json",
    startedAt: plays[0]?.startedAt ?? times[0] ?? null,
    endedAt: times.at(-1) ?? null,
    complete: extra.complete !== false,
    hints: runHintsOf(objectOf(extra.hints)),
    plays,
    stats: Object.fromEntries(stats),
    ...(vaultValues.length > 0 && { vaultValues }),
  };
}

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 32);

function identityOf(plays: readonly Play[]): string {
  const [first] = plays;
  return digest(first?.id || first?.startedAt ? `${first.id} ${first.startedAt}` : JSON.stringify(plays));
}

/** A name that had to be altered ends in a digest of the original, so two hosts never become one. */
function hostOf(given: string): string {
  const name = nameOf(given);
  if (name === given && name.length <= MAX_HOST_LENGTH) return name;
  return `${name.slice(0, MAX_HOST_LENGTH - 9).toWellFormed()}~${digest(JSON.stringify(given)).slice(0, 8)}`;
}

function headingOf(heading: JsonObject): Omit<Play, "tasks"> {
  const duration = objectOf(heading.duration);
  return {
    id: nameOf(heading.id),
    name: nameOf(heading.name),
    path: nameOf(heading.path) || null,
    startedAt: timeOf(duration.start),
    endedAt: timeOf(duration.end),
  };
}

function playOf(entry: JsonObject): Play {
  return { ...headingOf(objectOf(entry.play)), tasks: objectsOf(entry.tasks).map(taskOf) };
}

function taskOf(entry: JsonObject): TaskEntry {
  const extra = objectOf(entry.driftsift);
  const hintsByHost = new Map(Object.entries(objectOf(extra.hosts)));
  const results: Result[] = [];
  const hosts = objectOf(entry.hosts);
  let data: JsonObject = {};
  for (const host in hosts) {
    const own = hosts[host];
    if (!isObject(own)) continue;
    if (!isSameJson(own, data)) data = own;
    const result = { host: hostOf(host), status: statusOf(data), data };
    const given = hintsByHost.get(host);
    results.push(isObject(given) ? withHints(result, resultHintsOf(given)) : result);
  }
  return withHints({ ...headingOf(objectOf(entry.task)), results }, taskHintsOf(objectOf(extra.hints)));
}

function statusOf(data: JsonObject): Status {
  if (data.unreachable) return "unreachable";
  if (data.failed) return "failed";
  if (data.skipped) return "skipped";
  return data.changed ? "changed" : "ok";
}

const optionalName = (value: Json | undefined) => nameOf(value) || undefined;
const flag = (value: Json | undefined) => (typeof value === "boolean" ? value : undefined);
const list = (value: Json | undefined) => (namesOf(value).length > 0 ? namesOf(value) : undefined);

function withHints<T extends object, Hints extends object>(owner: T, given: Hints): T & { hints?: Hints } {
  const hints = withoutUndefined(given);
  return Object.keys(hints).length > 0 ? { ...owner, hints } : owner;
}

const taskHintsOf = (given: JsonObject): TaskHints => ({
  role: optionalName(given.role),
  handler: flag(given.handler),
  changedWhen: list(given.changedWhen),
  argumentsDigest: optionalName(given.argumentsDigest),
  when: list(given.when),
  register: optionalName(given.register),
  notify: list(given.notify),
  tags: list(given.tags),
  includedBy: optionalName(given.includedBy),
  rescue: flag(given.rescue),
  loop: optionalName(given.loop),
  variables: list(given.variables),
  rolePath: optionalName(given.rolePath),
  roleOrigin: ROLE_ORIGINS.find((origin) => origin === given.roleOrigin),
});

const resultHintsOf = (given: JsonObject) => ({
  checkMode: flag(given.checkMode),
  ignoreErrors: flag(given.ignoreErrors),
  delegatedTo: given.delegatedTo ? hostOf(nameOf(given.delegatedTo)) : undefined,
  notifiedBy: list(given.notifiedBy),
  groups: list(given.groups),
});

function runHintsOf(given: JsonObject): RunHints {
  return withoutUndefined({
    mode: given.mode === "check" || given.mode === "apply" ? given.mode : undefined,
    playbook: optionalName(given.playbook),
    ansibleVersion: optionalName(given.ansibleVersion),
    diff: typeof given.diff === "boolean" ? given.diff : undefined,
    inventory: list(given.inventory),
    localhost: optionalName(given.localhost),
    checkout: optionalName(given.checkout),
    limit: optionalName(given.limit),
    tags: list(given.tags),
    skipTags: list(given.skipTags),
    extraVars: Array.isArray(given.extraVars) ? namesOf(given.extraVars) : undefined,
  });
}
