import type { ReadOnly, UnitMemory } from "../memory/shapes.ts";
import { engine1Target } from "../modules/engine-1-target.ts";
import { type Unit, unitName, wouldHaveRun } from "../observe/unit.ts";
import { lineHash } from "../text/hash.ts";

/** The key of a task's only unit. */
export const soleKey = "_";

/** Where the units that one task ran on one host belong in its memory. */
export interface Placing {
  readonly keys: ReadonlyMap<Unit, string>;
  /** Units that are taken for known ones under another name. */
  readonly renamed: readonly (readonly [from: string, to: string])[];
  /** The keys that no unit has now. */
  readonly vanished: readonly string[];
  /** No item was skipped or failed, so what vanished is really gone. */
  readonly complete: boolean;
}

const keyOf = (name: string) => `_${lineHash(name)}${lineHash(`${name.length}${name}`).slice(0, 3)}`;

/**
 * Null for a task without a loop, which has only `soleKey`. Where as many names vanished as appeared, they are taken
 * for the same units asking for something else.
 */
export function placeUnits(units: readonly Unit[], table: ReadOnly<Record<string, UnitMemory>>): Placing | null {
  const stored = Object.keys(table);
  if (units.length === 1 && units[0]?.item === undefined && stored.every((key) => key === soleKey)) return null;

  const counts = new Map<string, number>();
  const keys = new Map<Unit, string>();
  for (const unit of units) {
    if (unit.status !== "ok" && unit.status !== "changed" && !wouldHaveRun(unit)) continue;
    const name = unitName(unit);
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    keys.set(unit, `${keyOf(name)}${count || ""}`);
  }
  const used = new Set(keys.values());
  const vanished = stored.filter((key) => !used.has(key));
  const appeared = [...keys].filter(([, key]) => !table[key]);
  const complete = keys.size === units.length;

  const unclaimed = new Set(vanished);
  const byAddress = new Map(vanished.map((key) => [table[key]?.address, key]));
  const oneForOne = complete && vanished.length === appeared.length;
  const renamed = appeared.flatMap(([unit, key], at): Placing["renamed"] => {
    const byEngine1 = keyOf(unitName(unit, engine1Target(unit)));
    // The items of a line editor's loop mostly share their file.
    const address = unit.module.kind === "lines" && !table[soleKey] ? undefined : unit.target?.addresses[0];
    const former = unclaimed.has(byEngine1)
      ? byEngine1
      : (address && byAddress.get(address)) || (oneForOne ? vanished[at] : undefined);
    return former !== undefined && unclaimed.delete(former) ? [[former, key]] : [];
  });
  return { keys, renamed, vanished, complete };
}
