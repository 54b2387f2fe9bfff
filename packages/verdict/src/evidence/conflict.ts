import { eventsSince, foldersAbove } from "../memory/ledger.ts";
import type { ReadOnly, Write as StoredWrite } from "../memory/shapes.ts";
import { valuesIn } from "../modules/asked.ts";
import { permission, permissionOrLink } from "../modules/fields.ts";
import { everyOne, isFile, kindIn } from "../modules/target.ts";
import { claimsOf, disagree, stateOf } from "../observe/claims.ts";
import { deltaIn, type Unit } from "../observe/unit.ts";
import { lineHash } from "../text/hash.ts";
import type { Recalled } from "./recall.ts";

type Write = ReadOnly<StoredWrite>;

/** Another task's write, since the host last matched this one, undid this one's work. */
export interface Conflict {
  readonly write: Write;
  /** The output shows the contradiction, rather than only allowing it. */
  readonly sure: boolean;
}

type Undoes = "surely" | "maybe" | "no";
const maybeIf = (condition: unknown): Undoes => (condition ? "maybe" : "no");
const surelyIf = (condition: unknown): Undoes => (condition ? "surely" : "no");

/** It changed in its last apply too, and changes on every host now, as each side of a standing conflict does. */
export const changesEverywhereAgain = ({ past, peers, unit }: Recalled) =>
  past?.changedLastApply === 1 && peers.tally(unit).ok === 0;

/** Writes by other units, since the host last matched this one, that can have reached its target. */
export function writesSince(recalled: Recalled): Write[] {
  const { unit, past, machine, id, entry } = recalled;
  const addresses = unit.target?.addresses ?? (past?.address ? [past.address] : []);
  if (addresses.length === 0 && !machine.unlocatedWrites) return [];
  const writesTo = (address: string | null) => (address ? (machine.targets[address]?.writes ?? []) : []);

  const unlocated = changesEverywhereAgain(recalled)
    ? (machine.unlocatedWrites ?? []).filter((write) => mayHaveReached(write, recalled))
    : [];
  const toItsFile = writesTo(unit.module.keptIn(unit)).filter(({ scope }) => scope === "whole");
  const insideItsTree = entry?.below && unit.module.ownsTree(unit) ? [{ ...entry.below, tree: 1 as const }] : [];
  const toTreesAbove = foldersAbove(addresses[0] ?? "")
    .flatMap(writesTo)
    .filter(({ tree }) => tree);
  const toAllOfItsKind = writesTo(addresses[0] ? everyOne(kindIn(addresses[0])) : null);
  // A check can be ok over what the other side of a standing conflict did.
  const since =
    (changesEverywhereAgain(recalled) ? past?.inConflictAt : undefined) ?? past?.clock ?? Number.POSITIVE_INFINITY;
  return [
    ...unlocated,
    ...toItsFile,
    ...toAllOfItsKind,
    ...insideItsTree,
    ...toTreesAbove,
    ...addresses.flatMap(writesTo),
  ].filter(({ by, clock }) => by !== id && clock > since);
}

/** For a write whose file is not known. */
function mayHaveReached(write: Write, { unit, past }: Recalled): boolean {
  const { kind } = unit.module;
  // Under `no_log` nothing ties a task to the write, and one that has been at rest may have been tampered with twice.
  const hiddenAndHasRested = !unit.target && !unit.wanted && kind === "whole-file" && past?.ok;
  if (hiddenAndHasRested) return false;
  if (write.scope === "lines") return kind === "whole-file" && unit.found === null;
  if (write.scope === "whole") return kind === "lines" && !unit.target;
  return leftWhatWasFound(write, unit);
}

const leftWhatWasFound = (write: Write, { diffs }: Unit) =>
  diffs.fields.some(({ name, before }) => permission.test(name) && valuesIn(write.left, name)[0] === before);

export function conflictOf(recalled: Recalled, writes: readonly Write[]): Conflict | null {
  let conflict: Conflict | null = null;
  for (const write of writes) {
    const undoes = undoing(write, recalled);
    // After a quiet spell, a write that was itself a repair shows how far the damage went, not a conflict.
    const isRepair = (write.verdict === "drift" || write.verdict === "follow-up") && !recalled.past?.changedLastApply;
    const isNewOwner = write.verdict === "intended" && write.scope !== "lines" && !write.tree;
    // Line editors that all fight one template are each told of the template, not of their neighbours.
    const ownerIsKnown = conflict?.sure && conflict.write.scope === "whole" && write.scope !== "whole";
    if (undoes === "surely" && !isRepair && !ownerIsKnown) conflict = { write, sure: true };
    if (undoes === "maybe" && !conflict?.sure && (changesEverywhereAgain(recalled) || isNewOwner))
      conflict = { write, sure: false };
  }
  return conflict;
}

function undoing(write: Write, recalled: Recalled): Undoes {
  const { unit, past } = recalled;
  const claims = claimsOf(unit);
  const onFile = unit.module.kind === "lines" || isFile(unit.target?.addresses[0] ?? past?.address);
  return onFile ? undoingOfFile(write, recalled, claims) : undoingOfNamedThing(write, unit, claims);
}

/** A package, a service, an account, a setting. */
function undoingOfNamedThing(write: Write, unit: Unit, claims: string): Undoes {
  // A command that stops a service, or a task that replaces the file behind a setting.
  if (write.scope !== "state") return "maybe";
  if ((write.part ?? null) !== (unit.target?.part ?? null)) return "no";
  if (stateOf(write.claims) !== stateOf(claims)) return "surely";
  if (unit.module.kind !== "packages") return surelyIf(disagree(write.claims, claims, /^(?!state$|name$)/));
  const choosesVersion = (text: string) => /^(name: .*[=<>]|version: |state: latest)/m.test(text);
  return maybeIf(choosesVersion(write.claims) && choosesVersion(claims) && write.claims !== claims);
}

function undoingOfFile(write: Write, recalled: Recalled, claims: string): Undoes {
  const { unit, entry } = recalled;
  const { kind } = unit.module;
  const oneRemovesIt = stateOf(write.claims) !== stateOf(claims) && (kind !== "other" || write.scope === "state");
  if (oneRemovesIt) return "surely";

  const setsOnlyAttributes = kind === "path" || (unit.diffs.fields.length > 0 && !deltaIn(unit)?.pairs.length);
  if (setsOnlyAttributes) return undoingOfAttributes(write, recalled, claims);
  // A module that shows nothing of what it sets may be setting a part of the mode, as one for access lists does.
  const maySetMode = kind === "other" && valuesIn(write.claims, "mode").length > 0;
  if (write.scope === "state") return maybeIf(!unit.text && (maySetMode || disagree(write.claims, claims, permission)));

  const eitherIsUnseen = write.scope === "opaque" || write.tree || kind === "other" || !unit.target;
  if (eitherIsUnseen) return "maybe";
  if (kind !== "whole-file") return undoingOfLines(write, recalled);
  const leftWhatIsWanted = entry?.digest !== undefined && entry.digest === unit.wanted && !write.unlocated;
  return surelyIf(!leftWhatIsWanted);
}

function undoingOfAttributes(write: Write, recalled: Recalled, claims: string): Undoes {
  const { unit } = recalled;
  if (disagree(write.claims, claims, permissionOrLink) || leftWhatWasFound(write, unit))
    return write.tree && !changesEverywhereAgain(recalled) ? "maybe" : "surely";
  return maybeIf(write.scope === "opaque" || (write.tree && !unit.args));
}

function undoingOfLines(write: Write, { unit, entry, past }: Recalled): Undoes {
  const delta = deltaIn(unit);
  if (write.scope === "whole") {
    const restoresOwnLines = !past?.own || delta?.added.some(({ text }) => past.own?.includes(lineHash(text)));
    return surelyIf(!delta || unit.asked || restoresOwnLines);
  }
  if (delta) {
    const takenOutByAnsible = eventsSince(entry, "undid", past?.clock ?? 0);
    if (delta.added.some(({ text }) => takenOutByAnsible.has(lineHash(text)))) return "surely";
    return maybeIf(delta.added.length === 0 && delta.removed.length > 0);
  }
  if (write.part && write.part === unit.target?.part) return "surely";
  return maybeIf(settingIn(write.part) === settingIn(unit.target?.part));
}

/** The first word of a pattern or line, which is most often the name of the setting. */
function settingIn(part: string | null | undefined): string | null | undefined {
  const word = /(?:^| )(?:regexp|line|search_string|option)=(?:\\.|[^A-Za-z\\])*([\w.-]+)/.exec(part ?? "");
  return word?.[1] ?? part;
}
