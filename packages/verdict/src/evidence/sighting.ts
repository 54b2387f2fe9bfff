import type { RunTask } from "../identity/layout.ts";
import type { HostMemory, RunRef, StreamMemory, TargetMemory, TaskMemory, UnitMemory } from "../memory/shapes.ts";
import type { Host } from "../memory/shards.ts";
import type { RunContext } from "../model.ts";
import { code } from "../text/wording.ts";
import type { Unit } from "../units/unit.ts";
import type { Peers } from "./peers.ts";

/** One unit in one run, with everything that is remembered about it. */
export interface Sighting {
  readonly unit: Unit;
  /** Tells its writes from those of other units. */
  readonly id: string;
  readonly past: UnitMemory | undefined;
  readonly task: RunTask;
  readonly known: TaskMemory;
  readonly host: Host;
  /** Where it acts: the host, or its delegate. */
  readonly machine: HostMemory;
  readonly entry: TargetMemory | undefined;
  readonly peers: Peers;
  readonly context: RunContext;
  readonly stream: StreamMemory;
  readonly predicted: boolean;
  /** Nothing declared or gave away the run's mode. */
  readonly modeGuessed: boolean;
}

/** The run in which the host last matched the task. */
export function lastMatch({ past, host }: Sighting): RunRef | undefined {
  return past?.matched === undefined ? undefined : host.memory.runs[past.matched];
}

export function lastSighting(sighting: Sighting): RunRef | undefined {
  const { past, host } = sighting;
  return past?.unrest ? host.memory.runs[past.unrest.run] : lastMatch(sighting);
}

export type CommitMove = "same" | "moved" | "unknown";

export function commitSince(run: RunRef | undefined, context: RunContext): CommitMove {
  if (!run?.commit || !context.commit) return "unknown";
  return run.commit === context.commit ? "same" : "moved";
}

/** It has never reported ok, here or on a peer; or, unless it is a command, not on any host since it was last edited. */
export function neverOk({ past, known, peers, unit }: Sighting): boolean {
  const { ok, changed } = peers.tally(unit);
  if (ok > 0) return false;
  const sinceEdit = past?.unrest?.origin === "intended" && past.unrest.applies > 0 && changed > 1;
  // A command's guard covers all of its items.
  if (unit.module.family === "command") return !past?.ok && !known.ok;
  return sinceEdit || (!past?.ok && !(known.ok && unit.item === undefined));
}

/** Applies in a row that it reported as changed, this one included. */
export function changedApplies({ past, predicted }: Sighting): number {
  return (past?.unrest?.applies ?? 0) + (predicted ? 0 : 1);
}

/** It now manages something else than when the host last matched it. */
export function retargeted({ past, unit }: Sighting): boolean {
  const [was, is] = [past?.address, unit.target?.addresses[0]];
  if (!was || !is || was === is || unit.module.family === "package") return false;
  // A copy into a folder names the folder in a check, and the file in an apply.
  return !(unit.module.family === "whole" && (was.startsWith(`${is}/`) || is.startsWith(`${was}/`)));
}

/** What a sentence calls the thing that the unit manages. */
export function subject({ unit, past }: Sighting): string {
  const name = unit.target?.name ?? past?.address?.slice(past.address.indexOf(":") + 1);
  return name ? code(name) : `what this ${code(unit.module.name)} task manages`;
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
