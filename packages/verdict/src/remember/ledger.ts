// Writes the ledger of a target. `memory/ledger.ts` reads it.
import { momentOf, type Writable } from "../evidence/recall.ts";
import { foldersAbove } from "../memory/ledger.ts";
import type { HostMemory, LineEvent, TargetMemory, Write } from "../memory/shapes.ts";
import type { Verdict } from "../model.ts";
import type { TextDiff } from "../modules/diffs.ts";
import type { SideEffect } from "../modules/module.ts";
import { isFile } from "../modules/target.ts";
import { claimsOf } from "../observe/claims.ts";
import { sourceText } from "../observe/run.ts";
import { deltaIn, type Unit } from "../observe/unit.ts";
import { lineHash } from "../text/hash.ts";
import { type Delta, sketchOf } from "../text/lines.ts";
import { clip } from "../text/wording.ts";
import { hoursOf } from "./shards.ts";

const mostWrites = 6;
const mostUnlocatedWrites = 4;
const mostLinesUndone = { byOneWrite: 20, inAll: 40 };

/** Keeps what the unit found of its target. */
export function noteFound(place: Writable): void {
  const { address, entry, clock, machine, context } = place;
  if (address === undefined || !entry) return;
  if (entry.digest !== machine.targets[address]?.digest) entry.moved = momentOf(place);
  entry.seen = hoursOf(context.startedAt);
  machine.targets[address] = entry;
  machine.clock = clock;
}

/** The file is known to be just as a task that owns all of it wants. */
export function noteContent(entry: TargetMemory, digest: string | undefined, text?: string): void {
  if (text !== undefined) entry.sketch = sketchOf(text);
  else if (digest === undefined || digest !== entry.digest) entry.sketch = undefined;
  entry.digest = digest;
  entry.left = digest;
}

function noteLines(entry: TargetMemory, text: TextDiff, delta: Delta, clock: number, whole: boolean): void {
  noteContent(entry, text.afterDigest, text.after);
  const shared = entry.owner === "*";
  if (whole && !shared) {
    entry.events = undefined;
    return;
  }
  const undone = delta.removed
    .slice(0, mostLinesUndone.byOneWrite)
    .map(({ text }): LineEvent => ({ kind: "undid", hash: lineHash(text), clock }));
  const earlier = entry.events ?? [];
  const outside = earlier.filter((event) => event.kind !== "undid");
  const inside = [...earlier.filter((event) => event.kind === "undid"), ...undone].slice(-mostLinesUndone.inAll);
  entry.events = shared ? [...outside, ...inside] : outside;
}

/** A write that replaced everything outlasts the smaller ones after it, each of which may be undoing it. */
function withWrite(earlier: readonly Write[] | undefined, write: Write, most: number): Write[] {
  const writes = [...(earlier ?? []).filter(({ by }) => by !== write.by), write];
  if (writes.length <= most) return writes;
  const sweeping =
    writes.findLast(({ scope }) => scope === "whole") ?? writes.findLast(({ scope }) => scope !== write.scope);
  const dropped = writes.find((each) => each !== sweeping);
  return writes.filter((each) => each !== dropped);
}

function addWrite(machine: HostMemory, address: string, hour: number, write: Write): TargetMemory {
  const entry = machine.targets[address] ?? { seen: hour };
  machine.targets[address] = entry;
  entry.seen = hour;
  entry.writes = withWrite(entry.writes, write, mostWrites);
  for (const folder of foldersAbove(address)) {
    const above = machine.targets[folder];
    if (above) above.below = write;
  }
  return entry;
}

function scopeOf(unit: Unit): Write["scope"] {
  switch (unit.module.kind) {
    case "whole-file":
      return unit.found !== null && unit.found === unit.wanted ? "state" : "whole";
    case "lines":
      return "lines";
    case "commands":
      return "opaque";
    case "other":
      if (!isFile(unit.target?.addresses[0])) return "state";
      return unit.text ? "lines" : "opaque";
    default:
      return "state";
  }
}

function sideEffectsOf(unit: Unit): SideEffect[] {
  const address = unit.module.keptIn(unit);
  return address ? [{ address, effect: "content" }] : unit.module.alsoWrites(unit);
}

/** Notes that the unit wrote, at every address that it reached. `unlocated` says that it may have reached others too. */
export function noteWrite(place: Writable, verdict: Verdict, unlocated = false): void {
  const { unit, machine, context, task, id, entry, past } = place;
  const { module } = unit;
  const hour = hoursOf(context.startedAt);
  const write: Write = {
    by: id,
    clock: ++machine.clock,
    task: { name: clip(task.name, 120), playbook: context.playbook, source: sourceText(task) },
    verdict,
    scope: scopeOf(unit),
    tree: module.ownsTree(unit) ? 1 : undefined,
    part: unit.target?.part ?? undefined,
    claims: claimsOf(unit),
    left: module.left(unit),
  };

  if (entry) entry.moved = momentOf(place);
  const whole = module.kind === "whole-file";
  const delta = deltaIn(unit);
  if (entry && unit.text && delta) noteLines(entry, unit.text, delta, write.clock, whole);
  else if (entry && (write.scope !== "state" || unit.data.state === "absent"))
    noteContent(entry, whole ? (unit.wanted ?? undefined) : undefined);

  const addresses = unit.target?.addresses ?? (past?.address ? [past.address] : []);
  for (const address of addresses) addWrite(machine, address, hour, write);
  if (unlocated || module.recurses(unit) || (module.kind === "lines" && addresses.length === 0))
    machine.unlocatedWrites = withWrite(machine.unlocatedWrites, { ...write, unlocated: 1 }, mostUnlocatedWrites);

  const byCommand = module.kind === "commands";
  for (const { address, effect } of sideEffectsOf(unit)) {
    const reached = addWrite(machine, address, hour, {
      ...write,
      scope: byCommand ? "opaque" : "lines",
      claims: effect === "removal" ? "state: absent" : "",
      tree: effect === "removal" ? 1 : undefined,
      part: byCommand ? undefined : `option=${unit.target?.name}`,
    });
    if (effect !== "attributes") noteContent(reached, undefined);
  }
}
