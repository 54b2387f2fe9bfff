import type { OvertakingWrite } from "../observe/overtakers.ts";
import { deltaIn, type Unit } from "../observe/unit.ts";
import type { Line } from "../text/lines.ts";
import type { Recalled } from "./recall.ts";

export interface Overtaken {
  readonly write: OvertakingWrite;
  /** The output shows that the unit found just what that write left, rather than only allowing it. */
  readonly sure: boolean;
}

function within(lines: readonly Line[], others: readonly Line[]): boolean {
  const texts = new Set(others.map(({ text }) => text));
  return lines.every(({ text }) => texts.has(text));
}

/** Whether all that the unit would put right is the other's work. Null where the output does not show it. */
function undoesOnly(unit: Unit, other: Unit): boolean | null {
  const [own, others] = [deltaIn(unit), deltaIn(other)];
  const left = other.text?.afterDigest ?? other.wanted;
  const checks = unit.diffs.fields.map(({ name, before }) =>
    other.diffs.fields.some((field) => field.name === name && field.after === before),
  );
  if (unit.found && left) checks.push(unit.found === left || unit.found === other.wanted);
  else if (own?.pairs.length && others)
    checks.push(within(own.removed, others.added) && within(own.added, others.removed));
  if (checks.length) return checks.every(Boolean);
  const onAnotherPart = unit.target?.part && other.target?.part && unit.target.part !== other.target.part;
  return onAnotherPart ? false : null;
}

/** The write of a run that started later, and got to the target first, if that accounts for the change. */
export function overtakenBy({ unit, result, address, overtaking, timeline }: Recalled): Overtaken | null {
  if (!overtaking || !address) return null;
  const writes = overtaking.before(result.machine, address, timeline.until(result));
  const fits = writes.map((write) => ({ write, sure: undoesOnly(unit, write.unit) }));
  const best = fits.find(({ sure }) => sure) ?? fits.find(({ sure }) => sure === null);
  return best ? { write: best.write, sure: best.sure === true } : null;
}
