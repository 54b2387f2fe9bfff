import { eventsSince, foldersAbove } from "../memory/ledger.ts";
import type { Write } from "../memory/shapes.ts";
import { lineHash } from "../text/hash.ts";
import { linesOf } from "../text/lines.ts";
import { nameOfLine, valuesIn } from "../units/asked.ts";
import { isOn } from "../units/json.ts";
import { deltaIn, type Unit } from "../units/unit.ts";
import type { Sighting } from "./sighting.ts";

/** Another task whose write, since the host last matched this one, undid this one's work. */
export interface Rival {
  readonly write: Write;
  /** The output shows the contradiction, rather than only allowing it. */
  readonly sure: boolean;
}

export function managesTree(unit: Unit): boolean {
  const { module, args } = unit;
  if (module.family === "path") return isOn(args?.recurse) || stateOf(claimsOf(unit)) === "absent";
  return /^(unarchive|synchronize|git)$/.test(module.name);
}

/** What the unit holds to be true of its target. */
export function claimsOf({ asked, module, data }: Unit): string {
  if (module.family === "edit" || module.family === "whole") {
    return linesOf(asked?.lines ?? "")
      .filter((line) => /^(mode|owner|group): /.test(line))
      .join("\n");
  }
  return asked?.lines.slice(0, 600) ?? (typeof data.state === "string" ? `state: ${data.state}` : "");
}

function stateOf(claims: string): string {
  const [state = ""] = valuesIn(claims, "state");
  if (/^(absent|removed|uninstalled)$/.test(state)) return "absent";
  return /^(stopped|unmounted|disabled)$/.test(state) ? "stopped" : "present";
}

/** Writes by other units since the host last matched this one. */
export function writesSince({ unit, past, machine, id, entry }: Sighting): Write[] {
  const addresses = unit.target?.addresses ?? (past?.address ? [past.address] : []);
  const direct = addresses.flatMap((address) => machine.targets[address]?.writes ?? []);
  const above = foldersAbove(addresses[0] ?? "").flatMap((folder) => machine.targets[folder]?.writes ?? []);
  const below = entry?.below && managesTree(unit) ? [{ ...entry.below, tree: 1 as const }] : [];
  return [...below, ...above.filter(({ tree }) => tree), ...direct].filter(
    ({ by, clock }) => by !== id && clock > (past?.clock ?? Number.POSITIVE_INFINITY),
  );
}

export function rivalOf(sighting: Sighting, writes: readonly Write[]): Rival | null {
  const { past } = sighting;
  let rival: Rival | null = null;
  for (const write of writes) {
    const undoes = howItUndoes(write, sighting);
    // After a quiet spell, a write that was itself a repair shows how far the damage went, not a standing quarrel.
    const repair = write.verdict === "drift" || write.verdict === "follow-up";
    const quarrel = past?.unrest !== undefined && past.unrest.verdict !== "drift";
    if (undoes === "surely" && (quarrel || !repair)) rival = { write, sure: true };
    else if (
      undoes === "maybe" &&
      !rival?.sure &&
      (quarrel ? !(repair && past.ok) : write.verdict === "intended" && write.scope !== "lines")
    ) {
      rival = { write, sure: false };
    }
  }
  return rival;
}

function howItUndoes(write: Write, sighting: Sighting): "surely" | "maybe" | null {
  const { unit, entry, past } = sighting;
  const { family } = unit.module;
  const claims = claimsOf(unit);
  const onFile = (unit.target?.addresses[0] ?? past?.address)?.startsWith("file:");
  const sameSlot = (write.slot ?? null) === (unit.target?.slot ?? null);
  if (!onFile && !sameSlot) return null;
  if (stateOf(write.claims) !== stateOf(claims)) return "surely";
  if (!onFile)
    return family === "package"
      ? versionsDiffer(write.claims, claims)
      : disagree(write.claims, claims, /^(?!state$|name$)/)
        ? "surely"
        : null;

  const attributesOnly = family === "path" || (unit.diffs.fields.length > 0 && !deltaIn(unit)?.pairs.length);
  if (disagree(write.claims, claims, /^(mode|owner|group|src)$/) && (attributesOnly || !unit.text)) {
    return write.tree || !attributesOnly ? "maybe" : "surely";
  }
  if (attributesOnly) {
    const set = unit.diffs.fields.some(
      ({ name, before }) => /^(mode|owner|group)$/.test(name) && valuesIn(write.left, name)[0] === before,
    );
    return set && !write.tree ? "surely" : write.scope === "opaque" ? "maybe" : null;
  }
  if (write.scope === "state") return null;
  if (write.scope === "opaque" || write.tree || family === "other") return "maybe";
  if (family === "whole") return entry?.digest !== undefined && entry.digest === unit.wanted ? null : "surely";

  const delta = deltaIn(unit);
  if (write.scope === "whole")
    return !delta ||
      unit.asked ||
      past?.own === undefined ||
      delta.added.some(({ text }) => past.own?.includes(lineHash(text)))
      ? "surely"
      : null;
  const undone = eventsSince(entry, "undid", past?.clock ?? 0);
  if (delta?.added.some(({ text }) => undone.has(lineHash(text)))) return "surely";
  if (delta?.added.length === 0 && delta.removed.length > 0 && !past?.ok) return "maybe";
  if (delta) return null;
  if (sameSlot && write.slot) return "surely";
  return topicOf(write.slot) === topicOf(unit.target?.slot) && !past?.ok ? "maybe" : null;
}

/** The first word of a pattern or line, which is most often the name of the setting. */
const topicOf = (slot: string | null | undefined) =>
  /^(?:regexp|line|search_string)=(?:\\.|[^A-Za-z])*([\w.-]+)|option=(\S+)/
    .exec(slot ?? "")
    ?.slice(1)
    .join("") ?? slot;

function disagree(theirs: string, ours: string, names: RegExp): boolean {
  const canonical = (values: string[]) => values.join().replace(/^0+(?=\d{3})/, "");
  return linesOf(ours).some((line) => {
    const name = nameOfLine(line);
    const other = names.test(name) ? valuesIn(theirs, name) : [];
    return other.length > 0 && canonical(other) !== canonical(valuesIn(ours, name));
  });
}

function versionsDiffer(theirs: string, ours: string): "maybe" | null {
  const pins = (claims: string) => /^(name: .*[=<>]|version: |state: latest)/m.test(claims);
  return pins(theirs) && pins(ours) && theirs !== ours ? "maybe" : null;
}
