import type { Run } from "@driftsift/ansible";
import { type HostResult, observeRun, sourceText } from "../observe/run.ts";
import type { Unit } from "../observe/unit.ts";

function unitsByPlace(results: readonly HostResult[]): Map<string, Unit[]> {
  const byPlace = new Map<string, Unit[]>();
  for (const { task, host, units } of results) {
    const place = `${sourceText(task)} ${task.module.action} ${host}`;
    const all = byPlace.get(place) ?? [];
    for (const unit of units) all.push(unit);
    byPlace.set(place, all);
  }
  return byPlace;
}

/** For each unit of a check, the same in a second check of the same checkout. Whatever differs moves by itself. */
export function twinsIn(second: Run | undefined, first: readonly HostResult[]): Map<Unit, Unit> {
  const twins = new Map<Unit, Unit>();
  if (!second) return twins;
  const later = unitsByPlace(observeRun(second).results);
  for (const [place, units] of unitsByPlace(first)) {
    const others = later.get(place) ?? [];
    // A loop over a set comes in another order each time.
    const byTarget = new Map(others.map((other) => [JSON.stringify([other.target?.addresses, other.item]), other]));
    for (const [index, unit] of units.entries()) {
      const named =
        byTarget.size === others.length && byTarget.get(JSON.stringify([unit.target?.addresses, unit.item]));
      const twin = named || others[index];
      if (twin?.status === "ok" || twin?.status === "changed") twins.set(unit, twin);
    }
  }
  return twins;
}
