import { withTextFound } from "../memory/ledger.ts";
import type {
  HostMemory,
  Moment,
  ReadOnly,
  RunRef,
  StreamMemory,
  TargetMemory,
  TaskMemory,
  UnitMemory,
} from "../memory/shapes.ts";
import type { HostInRun } from "../memory/shards.ts";
import type { RunContext } from "../model.ts";
import { engine1Target } from "../modules/engine-1-target.ts";
import { nameIn } from "../modules/target.ts";
import type { RunMode } from "../observe/mode.ts";
import type { OvertakingWrites } from "../observe/overtakers.ts";
import type { Peers } from "../observe/peers.ts";
import type { Recording } from "../observe/recording.ts";
import { type HostResult, lookedBy, type RunTask } from "../observe/run.ts";
import type { Timeline } from "../observe/timeline.ts";
import type { Unit } from "../observe/unit.ts";
import type { HostProgress } from "./progress.ts";

/** Where a unit stands in its run. */
interface InRun {
  readonly unit: Unit;
  readonly result: HostResult;
  readonly task: RunTask;
  readonly peers: Peers;
  readonly progress: HostProgress;
  readonly context: RunContext;
  readonly recording: Recording;
  readonly timeline: Timeline;
  readonly overtaking: OvertakingWrites | null;
  /** Its key among the task's units on this host. */
  readonly key: string;
  /** Tells its writes from those of other units. */
  readonly id: string;
  /** Of its target's entry in the ledger. */
  readonly address: string | undefined;
  /** The task, if not this item of it, has run on the host before. */
  readonly ranHereBefore: boolean;
  readonly predicted: boolean;
  /** Nothing declared or gave away the run's mode. */
  readonly modeGuessed: boolean;
}

interface InMemory {
  readonly past: UnitMemory | undefined;
  /** An overlapping run has looked since, so `past` is what held before that, and there is nothing to learn. */
  readonly superseded: boolean;
  readonly known: TaskMemory;
  readonly stream: StreamMemory;
  readonly host: HostInRun;
  /** Where it acts: the host, or its delegate. */
  readonly machine: HostMemory;
  /** The ledger of its target, and the machine's clock, as they stand with what the unit found. */
  readonly entry: TargetMemory | undefined;
  readonly clock: number;
}

/** A unit with everything that is remembered about it. */
export interface Recalled extends InRun, ReadOnly<InMemory> {}

/** The same, for `remember/` to write to. */
export interface Writable extends InRun, InMemory {}

/** What is the same for every unit of one result. */
export interface Surroundings
  extends Pick<
    Writable,
    | "result"
    | "progress"
    | "context"
    | "recording"
    | "timeline"
    | "overtaking"
    | "known"
    | "stream"
    | "host"
    | "machine"
    | "ranHereBefore"
  > {
  readonly mode: RunMode;
  /** Tells this playbook's writes from another's. */
  readonly playbookId: string;
}

function ledgerOf(
  stored: TargetMemory | undefined,
  unit: Unit,
  past: UnitMemory | undefined,
  id: string,
  now: number,
): TargetMemory | undefined {
  if (!stored && !unit.text && unit.status !== "changed" && !unit.module.ownsTree(unit)) return undefined;
  // A file that has only ever been ok has no entry yet, and the unit remembers what it held.
  const digest = unit.text && !unit.text.masked ? past?.digest : undefined;
  let entry: TargetMemory = stored ?? (digest ? { seen: 0, digest, left: digest, watched: past?.clock } : { seen: 0 });
  if (unit.module.kind !== "path" && entry.owner !== id && entry.owner !== "*")
    entry = { ...entry, owner: entry.owner === undefined ? id : "*" };
  return unit.text ? withTextFound(entry, unit.text, now) : entry;
}

/**
 * Runs are judged in order of start. Where they overlap, memory can be ahead of a task that looked early. If the two
 * tasks ran at the same time, what this one found tells which came first.
 */
function cameLater(moment: Moment | undefined, { context, timeline, result }: Surroundings, foundIt: boolean): boolean {
  if (!moment || moment.at <= timeline.start || moment.run === context.id) return false;
  return foundIt ? timeline.until(result) <= moment.from : timeline.from(result) < moment.at;
}

/** Changes nothing: where the unit shows something new of its target, `entry` is a copy. */
export function recall(around: Surroundings, unit: Unit, key: string): Writable {
  const { result, known, host, machine, mode } = around;
  const latest = host.stream.tasks[known.key]?.[key];
  const superseded = cameLater(latest?.earlier?.until, around, unit.found === latest?.digest);
  const past = superseded ? latest?.earlier?.memory : latest;
  const id = `${around.playbookId}${known.key}${key}${result.machine === unit.host ? "" : unit.host}`;
  const address = unit.target?.addresses[0] ?? past?.address ?? (unit.text ? `own:${id}` : undefined);
  const next = machine.clock + 1;
  const stored = address === undefined ? undefined : machine.targets[address];
  const ledgerIsAhead = cameLater(
    stored?.moved,
    around,
    unit.text !== null && unit.text.beforeDigest === stored?.digest,
  );
  const entry = address === undefined || ledgerIsAhead ? undefined : ledgerOf(stored, unit, past, id, next);
  const modeShown = unit.status === "changed" ? unit.modeShown : null;
  return {
    unit,
    result,
    task: result.task,
    peers: result.task.peers,
    progress: around.progress,
    context: around.context,
    recording: around.recording,
    timeline: around.timeline,
    overtaking: around.overtaking,
    key,
    id,
    address,
    ranHereBefore: around.ranHereBefore,
    predicted: result.hints?.checkMode ?? (modeShown ?? mode.mode) === "check",
    modeGuessed: mode.guessed,
    past,
    superseded,
    known,
    stream: around.stream,
    host,
    machine,
    entry,
    clock: entry?.edited === next || entry?.watched === next ? next : machine.clock,
  };
}

/** The run in which the host last matched the task. */
export function lastMatch({ past, host }: Recalled): RunRef | undefined {
  return past?.matched === undefined ? undefined : host.memory.runs[past.matched];
}

/** The last run in which it was ok or changed. */
export function lastSeen(recalled: Recalled): RunRef | undefined {
  const { past, host } = recalled;
  return past?.sinceOk ? host.memory.runs[past.sinceOk.run] : lastMatch(recalled);
}

export type CommitMove = "same" | "moved" | "unknown";

export function commitSince(run: RunRef | undefined, context: RunContext): CommitMove {
  if (!run?.commit || !context.commit) return "unknown";
  return run.commit === context.commit ? "same" : "moved";
}

/** It has never reported ok, here or on a peer; or, unless it is a command, not on any host since it was last edited. */
export function neverOk({ past, known, peers, unit }: Recalled): boolean {
  const { ok, changed } = peers.tally(unit);
  if (ok > 0) return false;
  // A command's guard covers all of its items.
  if (unit.module.kind === "commands") return !past?.ok && !known.ok;
  const sinceEdit = past?.sinceOk?.origin === "intended" && past.sinceOk.applies > 0 && changed > 1;
  return sinceEdit || (!past?.ok && !(known.ok && unit.item === undefined));
}

/** No check has had it ok, on this host or any other. */
export const neverOkInCheck = ({ unit, past, known, peers }: Recalled) =>
  !(unit.item === undefined ? known.okInCheck : past?.okInCheck) && peers.tally(unit).ok === 0;

/**
 * Nothing shows that the task can be ok at all, and the blame can hardly be an outsider's: every host needs it in every
 * run, or its module is not known to compare. A file's content is direct evidence, and does not come under this.
 */
export function neverAtRest(recalled: Recalled): boolean {
  const { unit, peers, past } = recalled;
  const { kind, comparesFirst } = unit.module;
  const showsEqualSides =
    unit.text !== null && unit.text.beforeDigest === unit.text.afterDigest && unit.diffs.fields.length === 0;
  if (!(kind === "other" || kind === "services" || kind === "packages" || showsEqualSides)) return false;
  if (!neverOk(recalled) || unit.module.comparesExactly(unit)) return false;
  // One that was ok before an edit needs more than the edit's own apply to show that it no longer can be.
  const hadTheChance = !past?.ok || (past.sinceOk?.applies ?? 0) >= 2;
  return !comparesFirst || (peers.tally(unit).changed > 1 && hadTheChance);
}

/** Applies in a row that it reported as changed, this one included. */
export function changedApplies({ past, predicted }: Recalled): number {
  return (past?.sinceOk?.applies ?? 0) + (predicted ? 0 : 1);
}

/** It now manages something else than when the host last matched it. */
export function retargeted({ past, unit, context }: Recalled): boolean {
  const [was, is] = [past?.address, unit.target?.addresses[0]];
  if (!was || !is || was === is || unit.module.kind === "packages") return false;
  if (context.sameText?.(was, is)) return false;
  // Given a folder to write into, a module names the folder in a check, and the file in an apply.
  if (unit.module.kind === "whole-file" && (was.startsWith(`${is}/`) || is.startsWith(`${was}/`))) return false;
  return was !== engine1Target(unit)?.addresses[0];
}

/** What the unit manages. A check names no target for a file that is missing, and memory does. */
export function targetName({ unit, past }: Recalled): string | null {
  return unit.target?.name ?? (past?.address ? nameIn(past.address) : null);
}

/** Other hosts have had what may be a rollout since, so this one may be catching up. */
export const isRolling = ({ known }: Recalled, clean: RunRef) =>
  known.rolledAt !== undefined && known.rolledAt > clean.at;

/** This run, or else the last that showed it, ran without `--diff`, and this is a task that could have one. */
export function wouldGainFromDiff({ unit, recording, stream }: Recalled): boolean {
  const { texts, fields, prepared } = unit.diffs;
  const hasOne = texts.length > 0 || fields.length > 0 || prepared !== null;
  return !hasOne && unit.module.kind !== "commands" && (recording.withDiff ?? stream.withDiff) === false;
}

/** By when the task had looked. In a long run that is well after its start. */
export const lookedAt = ({ result, context }: Recalled) => lookedBy(result) ?? context.startedAt;

export const momentOf = ({ context, timeline, result }: Recalled): Moment => ({
  run: context.id,
  from: timeline.from(result),
  at: timeline.until(result),
});
