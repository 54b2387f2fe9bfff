import { eventsSince, foldersAbove } from "../memory/ledger.ts";
import type { UnitMemory, Write } from "../memory/shapes.ts";
import { backingFile } from "../memory/side-effects.ts";
import { lineHash } from "../text/hash.ts";
import { valuesIn } from "../units/asked.ts";
import { claimsOf, disagree, managesTree, stateOf } from "../units/claims.ts";
import { deltaIn } from "../units/unit.ts";
import type { Sighting } from "./sighting.ts";

/** Another task whose write, since the host last matched this one, undid this one's work. */
export interface Rival {
  readonly write: Write;
  /** The output shows the contradiction, rather than only allowing it. */
  readonly sure: boolean;
}

type Undoing = "surely" | "maybe" | null;

/** It changed in its last apply too, and changes on every host now, as each side of a standing quarrel does. */
export const inQuarrel = ({ past, peers, unit }: Sighting) => past?.restless === 1 && peers.tally(unit).ok === 0;

/** Writes by other units since the host last matched this one. */
export function writesSince(sighting: Sighting): Write[] {
  const { unit, past, machine, id, entry } = sighting;
  const addresses = unit.target?.addresses ?? (past?.address ? [past.address] : []);
  if (addresses.length === 0 && !machine.strays) return [];
  const direct = addresses.flatMap((address) => machine.targets[address]?.writes ?? []);
  const above = foldersAbove(addresses[0] ?? "").flatMap((folder) => machine.targets[folder]?.writes ?? []);
  const below = entry?.below && managesTree(unit) ? [{ ...entry.below, tree: 1 as const }] : [];
  const backing = machine.targets[backingFile(unit) ?? ""]?.writes?.filter(({ scope }) => scope === "whole") ?? [];
  const strays = inQuarrel(sighting) ? (machine.strays ?? []).filter((write) => mayHaveStrayed(write, sighting)) : [];
  return [...strays, ...backing, ...below, ...above.filter(({ tree }) => tree), ...direct].filter(
    ({ by, clock }) => by !== id && clock > (past?.clock ?? Number.POSITIVE_INFINITY),
  );
}

function mayHaveStrayed(write: Write, { unit, past }: Sighting): boolean {
  // Under `no_log` nothing ties a task to the write, and one that has been at rest may have been tampered with twice.
  if (!unit.target && !unit.wanted && unit.module.family === "whole" && past?.ok) return false;
  if (write.scope === "lines") return unit.module.family === "whole" && unit.found === null;
  if (write.scope === "whole") return unit.module.family === "edit" && !unit.target;
  return setTheseAttributes(write, unit.diffs.fields);
}

const setTheseAttributes = (write: Write, fields: Sighting["unit"]["diffs"]["fields"]) =>
  fields.some(({ name, before }) => /^(mode|owner|group)$/.test(name) && valuesIn(write.left, name)[0] === before);

export function rivalOf(sighting: Sighting, writes: readonly Write[]): Rival | null {
  let rival: Rival | null = null;
  for (const write of writes) {
    const undoes = undoing(write, sighting);
    // After a quiet spell, a write that was itself a repair shows how far the damage went, not a quarrel.
    const repair = write.verdict === "drift" || write.verdict === "follow-up";
    const newcomer = write.verdict === "intended" && write.scope !== "lines" && !write.tree;
    if (undoes === "surely" && (sighting.past?.restless || !repair)) rival = { write, sure: true };
    if (undoes === "maybe" && !rival?.sure && (inQuarrel(sighting) || newcomer)) rival = { write, sure: false };
  }
  return rival;
}

function undoing(write: Write, sighting: Sighting): Undoing {
  const { unit, past } = sighting;
  const claims = claimsOf(unit);
  const onFile = unit.module.family === "edit" || (unit.target?.addresses[0] ?? past?.address)?.startsWith("file:");
  // A command that stops a service, or a task that replaces the file behind a setting.
  if (!onFile && write.scope !== "state") return "maybe";
  if (!onFile && (write.slot ?? null) !== (unit.target?.slot ?? null)) return null;
  const ownsPath = unit.module.family !== "other" || !onFile;
  if (stateOf(write.claims) !== stateOf(claims) && (ownsPath || write.scope === "state")) return "surely";
  if (onFile) return undoingOfFile(write, sighting, claims);
  if (unit.module.family !== "package") return disagree(write.claims, claims, /^(?!state$|name$)/) ? "surely" : null;
  const pins = (text: string) => /^(name: .*[=<>]|version: |state: latest)/m.test(text);
  return pins(write.claims) && pins(claims) && write.claims !== claims ? "maybe" : null;
}

function undoingOfFile(write: Write, sighting: Sighting, claims: string): Undoing {
  const { unit, entry } = sighting;
  const { family } = unit.module;
  const attributesOnly = family === "path" || (unit.diffs.fields.length > 0 && !deltaIn(unit)?.pairs.length);
  if (attributesOnly) {
    const contradicts = disagree(write.claims, claims, /^(mode|owner|group|src)$/);
    if (contradicts || setTheseAttributes(write, unit.diffs.fields))
      return write.tree && !inQuarrel(sighting) ? "maybe" : "surely";
    return write.scope === "opaque" || (write.tree && !unit.args) ? "maybe" : null;
  }
  if (write.scope === "state")
    return !unit.text && disagree(write.claims, claims, /^(mode|owner|group)$/) ? "maybe" : null;
  if (write.scope === "opaque" || write.tree || family === "other" || !unit.target) return "maybe";
  if (family === "whole")
    return entry?.digest !== undefined && entry.digest === unit.wanted && !write.stray ? null : "surely";
  return undoingOfLines(write, sighting);
}

function undoingOfLines(write: Write, { unit, entry, past }: Sighting): Undoing {
  const delta = deltaIn(unit);
  if (write.scope === "whole") return !delta || unit.asked || restores(past, delta.added) ? "surely" : null;
  if (delta) {
    const undone = eventsSince(entry, "undid", past?.clock ?? 0);
    if (delta.added.some(({ text }) => undone.has(lineHash(text)))) return "surely";
    return delta.added.length === 0 && delta.removed.length > 0 ? "maybe" : null;
  }
  if (write.slot && write.slot === unit.target?.slot) return "surely";
  return topicOf(write.slot) === topicOf(unit.target?.slot) ? "maybe" : null;
}

const restores = (past: UnitMemory | undefined, added: readonly { text: string }[]) =>
  !past?.own || added.some(({ text }) => past.own?.includes(lineHash(text)));

/** The first word of a pattern or line, which is most often the name of the setting. */
function topicOf(slot: string | null | undefined): string | null | undefined {
  const word = /(?:^| )(?:regexp|line|search_string|option)=(?:\\.|[^A-Za-z\\])*([\w.-]+)/.exec(slot ?? "");
  return word?.[1] ?? slot;
}
