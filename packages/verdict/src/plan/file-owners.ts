// A check lets no task undo another. But one that edits a file which another finds in order would be undone by it.
import { type HostResult, waitsForChange } from "../observe/run.ts";
import type { Unit } from "../observe/unit.ts";

const fileOf = ({ machine }: HostResult, { target }: Unit) => target && `${machine} ${target.addresses[0]}`;

/** Answers which task of the check writes the whole of a unit's file on every run, and has found it as it wants it. */
export function ownersIn(results: readonly HostResult[]) {
  const owners = new Map<string | null, HostResult>();
  for (const result of results) {
    if (waitsForChange(result.task)) continue;
    for (const unit of result.units) {
      // With `force: false` it compares nothing, and gives no checksum.
      const holdsContent = unit.module.kind === "whole-file" && unit.wanted;
      if (unit.status === "ok" && unit.target && holdsContent) owners.set(fileOf(result, unit), result);
    }
  }
  return (result: HostResult, unit: Unit) => owners.get(fileOf(result, unit));
}
