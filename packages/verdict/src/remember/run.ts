// What a whole run teaches of its tasks and its stream, once every result is judged.

import { type HostProgress, isUnusualChange, mayFollow } from "../evidence/progress.ts";
import { mostSuspects } from "../evidence/trigger.ts";
import { finishersFor } from "../identity/absences.ts";
import type { TaskMemory } from "../memory/shapes.ts";
import type { RunContext } from "../model.ts";
import { hadNoItems, skippedByCondition } from "../observe/conditions.ts";
import type { Recording } from "../observe/recording.ts";
import type { HostResult, RunTask } from "../observe/run.ts";
import { printedBy } from "../observe/unit.ts";
import type { JudgedResult } from "../rules/judged-result.ts";
import { rememberNoise } from "./noise.ts";
import type { Playbook } from "./playbook.ts";
import type { OpenShards } from "./shards.ts";

const mostAppliesCounted = 9;
const mostTriggersKept = 30;
/** More hosts narrow the triggers down no further. */
const mostHostsAsked = 25;

export interface JudgedRun {
  readonly judged: readonly JudgedResult[];
  readonly progress: ReadonlyMap<string, HostProgress>;
}

/** It ran with nothing but the noise of every run before it. */
export function rememberRoutine(known: TaskMemory): void {
  if (!known.handler) known.routine = 1;
}

export function rememberRun(
  shards: OpenShards,
  playbook: Playbook,
  { judged, progress }: JudgedRun,
  { context, recording }: { context: RunContext; recording: Recording },
  isCheck: boolean,
): void {
  const { stream } = shards;
  for (const [task, known] of playbook.known) noteHowItRan(task, known, shards, progress, isCheck);
  for (const { result, worst } of judged) {
    const known = playbook.known.get(result.task);
    if (known && (worst?.verdict === "intended" || worst?.verdict === "undecided")) known.rolledAt = context.startedAt;
  }
  for (const known of stream.tasks) if (mayFollow(known)) narrowTriggers(known, playbook, progress);
  rememberNoise(stream, playbook, judged, context, isCheck);

  stream.commit = context.commit;
  stream.withDiff = recording.withDiff ?? stream.withDiff;
  if (isCheck || playbook.known.size === 0) return;
  stream.applies++;
  stream.branch = context.branch;
  for (const hosts of playbook.absences.finishers.values())
    for (const host of hosts) shards.host(host).stream.blank = undefined;
}

function noteHowItRan(
  task: RunTask,
  known: TaskMemory,
  shards: OpenShards,
  progress: JudgedRun["progress"],
  isCheck: boolean,
): void {
  let ran = false;
  for (const result of task.results) {
    if (result.status === "unreachable") continue;
    const { stream, run } = shards.host(result.host);
    stream.reached = shards.stream.runs;
    if (skippedByCondition(result, isCheck))
      stream.skips[known.key] = { ...stream.skips[known.key], [isCheck ? "check" : "apply"]: run };
    // Only of a loop that may be over what a probe found, so that ordinary loops cost nothing here.
    const isIdle =
      hadNoItems(result) || (result.status === "ok" && progress.get(result.host)?.overFindings.has(result));
    if (isIdle) stream.skips[known.key] = { ...stream.skips[known.key], idle: run };
    ran ||= result.status !== "skipped";
  }
  for (const wanted of ["ok", "changed"] as const) {
    const unit = task.results.find(({ status }) => status === wanted)?.units[0];
    const printed = unit && printedBy(unit);
    if (printed) known[wanted === "ok" ? "okOutput" : "changedOutput"] = printed;
  }
  if (isCheck) return;
  known.ranInApply = ran ? 1 : undefined;
  const spared = task.peers.count("ok") + task.peers.count("skipped");
  if (spared > 0) known.changedEverywhere = undefined;
  else if (task.peers.count("changed") > 0)
    known.changedEverywhere = Math.min((known.changedEverywhere ?? 0) + 1, mostAppliesCounted);
}

/** Narrows down what sets off a handler, and unmasks a task that ran with nothing to set it off. */
function narrowTriggers(known: TaskMemory, { present, absences }: Playbook, progress: JudgedRun["progress"]): void {
  const task = present.get(known);
  const ran = task?.peers.hostsThatRan ?? new Set<string>();
  const changesOn = (host: string, before?: HostResult) => {
    const { changes = [], changesBefore } = progress.get(host) ?? {};
    const end = (before && changesBefore?.get(before)) ?? changes.length;
    return changes.slice(Math.max(0, end - mostSuspects), end).filter((change) => change.known !== known);
  };

  const cleared = new Set(known.cleared);
  const wentWithout = absences.intact
    ? [...(finishersFor(absences, known) ?? [])].filter((host) => !ran.has(host))
    : [];
  for (const host of wentWithout.slice(0, mostHostsAsked))
    for (const change of changesOn(host)) cleared.add(change.known.key);

  for (const result of task?.results.filter(({ host }) => ran.has(host)).slice(0, mostHostsAsked) ?? []) {
    const before = changesOn(result.host, result);
    if (!before.some(isUnusualChange)) known.optional = undefined;
    const keys = before.map((change) => change.known.key).filter((key) => !cleared.has(key));
    const among = new Set(keys);
    const common = known.suspects?.filter((key) => among.has(key));
    known.suspects = common?.length ? common : keys.slice(-mostTriggersKept);
    if (keys.length === 0) cleared.clear();
  }
  known.cleared = cleared.size ? [...cleared].slice(-mostTriggersKept) : undefined;
}
