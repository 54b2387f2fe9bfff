import type { UnitMemory } from "../memory/shapes.ts";
import { lineHash } from "../text/hash.ts";
import { withoutHost } from "../text/wording.ts";
import { objectOf, textOf } from "../units/json.ts";
import type { Unit } from "../units/unit.ts";

/** Names a unit by what it manages, the same on every host. */
export function unitName(unit: Unit): string {
  const item = objectOf(unit.item);
  const label = () => textOf(item?.key ?? item?.name ?? item?.option ?? item?.regexp ?? item?.path ?? unit.item ?? "");
  const { target, module } = unit;
  if (!target) return withoutHost(unit.item === undefined ? (unit.asked?.lines ?? "") : label(), unit.host);
  const slot = target.slot ?? (module.family === "edit" ? label() : "");
  return withoutHost(`${target.addresses[0]} ${slot}`, unit.host);
}

/** The key of a task's only unit. */
const sole = "_";

/**
 * Gives each unit that one task ran on one host its slot in memory, and in an apply drops those that it no longer has.
 * Where as many names vanished as appeared, they are taken for the same units asking for something else.
 */
export function placeUnits(units: readonly Unit[], table: Record<string, UnitMemory>, isCheck: boolean): void {
  const [only] = units;
  const stored = Object.keys(table);
  if (only && units.length === 1 && only.item === undefined && stored.every((key) => key === sole)) {
    only.slot = sole;
    return;
  }
  const counts = new Map<string, number>();
  const named = units
    .filter(({ status }) => status === "ok" || status === "changed")
    .map((unit) => {
      const name = unitName(unit);
      const count = counts.get(name) ?? 0;
      counts.set(name, count + 1);
      return { unit, key: `_${lineHash(name)}${lineHash(`${name.length}${name}`).slice(0, 3)}${count || ""}` };
    });
  const used = new Set(named.map(({ key }) => key));
  const vanished = stored.filter((key) => !used.has(key));
  const appeared = named.filter(({ key }) => !table[key]);
  const complete = named.length === units.length;
  const byAddress = new Map(vanished.map((key) => [table[key]?.address, key]));
  const inOrder = complete && vanished.length === appeared.length;
  appeared.forEach(({ unit, key }, at) => {
    const address = unit.module.family === "edit" && !table[sole] ? undefined : unit.target?.addresses[0];
    const former = (address && byAddress.get(address)) || (inOrder ? vanished[at] : undefined);
    const past = former === undefined ? undefined : table[former];
    if (former === undefined || !past) return;
    table[key] = past;
    delete table[former];
  });
  if ((complete && !isCheck) || stored.length > 2 * units.length + 50) for (const key of vanished) delete table[key];
  for (const { unit, key } of named) unit.slot = key;
}
