// A check lets no task undo another. But one that edits a file which another finds in order would be undone by it.
import { permission } from "../modules/fields.ts";
import { type HostResult, waitsForChange } from "../observe/run.ts";
import { deltaIn, type Unit } from "../observe/unit.ts";

export interface Owner {
  readonly result: HostResult;
  /** `content`, or the name of a permission. */
  readonly aspect: string;
}

const keyOf = ({ machine }: HostResult, { target }: Unit, aspect: string) =>
  `${machine} ${target?.addresses[0]} ${aspect}`;

/** What of its file the unit insists on, every run. */
function aspectsHeldBy({ module, wanted, args }: Unit): string[] {
  // With `force: false` it compares nothing, and gives no checksum.
  if (module.kind === "whole-file" && !wanted) return [];
  const permissions = Object.entries(args ?? {})
    .filter(([name, value]) => permission.test(name) && value !== null)
    // A symbolic mode, such as `o-w`, leaves the other bits to other tasks.
    .filter(([name, value]) => name !== "mode" || /^\d+$/.test(String(value)))
    .map(([name]) => name);
  return module.kind === "whole-file" ? ["content", ...permissions] : permissions;
}

function aspectsChangedBy(unit: Unit): string[] {
  const fields = unit.diffs.fields.map(({ name }) => name);
  return unit.module.kind === "lines" && deltaIn(unit)?.pairs.length ? ["content", ...fields] : fields;
}

/** Answers which task of the check would undo a unit's change: it has found that part of the file as it wants it. */
export function ownersIn(results: readonly HostResult[]) {
  const owners = new Map<string, Owner>();
  for (const result of results) {
    if (waitsForChange(result.task)) continue;
    for (const unit of result.units) {
      if (unit.status !== "ok" || !unit.target) continue;
      for (const aspect of aspectsHeldBy(unit)) owners.set(keyOf(result, unit, aspect), { result, aspect });
    }
  }
  return (result: HostResult, unit: Unit): Owner | undefined =>
    aspectsChangedBy(unit).flatMap((aspect) => owners.get(keyOf(result, unit, aspect)) ?? [])[0];
}
