import type { UnitMemory, Write } from "../memory/shapes.ts";
import { lineHash } from "../text/hash.ts";
import { code } from "../text/wording.ts";
import { valuesIn } from "../units/asked.ts";
import { stringOf } from "../units/json.ts";
import type { Unit } from "../units/unit.ts";
import type { Sighting } from "./sighting.ts";
import { type Tampering, tampered } from "./tampered.ts";

const attribute = /^(mode|owner|group|state|src)$/;

/** The attributes or fields that the host has once the unit matches, as `name: value` lines. */
export function leftBy(unit: Unit): string | undefined {
  const { data, module } = unit;
  if (module.family === "whole" || module.family === "path") {
    const state = data.state === "hard" ? "file" : stringOf(data.state);
    if (!state) return undefined;
    if (state === "link") return `state: link\nsrc: ${stringOf(data.src) ?? ""}`;
    return data.mode
      ? `state: ${state}\nmode: ${data.mode}\nowner: ${data.uid}\ngroup: ${data.gid}`
      : `state: ${state}`;
  }
  return unit.diffs.fields.length ? fieldLines(unit, "after").join("\n") : undefined;
}

export const fieldLines = ({ diffs }: Unit, side: "before" | "after") =>
  diffs.fields.slice(0, 30).map((field) => `${field.name}: ${brief(field[side])}`);

const brief = (value: string | null) =>
  value === null ? "unset" : value.length > 100 || value.includes("\n") ? lineHash(value) : value;

function mayHaveSet(write: Write, name: string, found: string, past: UnitMemory | undefined): boolean {
  if (valuesIn(write.left, name)[0] === found) return true;
  // What a command or a symbolic mode left is unknown; but one that has run beside an ok result does no harm.
  const unknown = write.scope === "opaque" || (write.tree && name === "mode" && /^mode: \D/m.test(write.claims));
  return Boolean(unknown) && (past?.restless === 1 || write.verdict === "intended");
}

export function inFields({ unit, past }: Sighting, writes: readonly Write[]): Tampering | null {
  const onFile = unit.module.family === "whole" || unit.module.family === "path";
  const missing = unit.diffs.fields.find(({ name, before }) => name === "state" && before === "absent");
  for (const { name, before } of missing ? [missing] : unit.diffs.fields) {
    const [left] = valuesIn(past?.left, name);
    const found = before === "hard" ? "file" : brief(before);
    if (!left || left === found || (onFile && !attribute.test(name))) continue;
    // An attribute that the task did not set until now was nobody's to keep.
    if (onFile && name !== "state" && past?.asked !== undefined && valuesIn(past.asked, name).length === 0) continue;
    if (writes.some((write) => mayHaveSet(write, name, found, past))) continue;
    if (missing) return tampered("removed", null);
    return tampered("changed", `its ${code(name)} went from ${code(left)} to ${code(before ?? "unset")}`);
  }
  return null;
}
