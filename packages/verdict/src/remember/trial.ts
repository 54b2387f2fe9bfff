// An uncommitted patch that adopts a hand edit may be thrown away. The edit is then drift again, and no waiting change.
import { endingOf } from "../evidence/ending.ts";
import type { Surroundings, Writable } from "../evidence/recall.ts";
import type { UnitMemory } from "../memory/shapes.ts";
import type { Unit } from "../observe/unit.ts";

/** Call it before the unit is remembered. */
export function keepIfOnTrial(place: Writable): void {
  const { past, context } = place;
  if (!past || !context.uncommitted || endingOf(place) !== "adopted") return;
  past.beforeTrial ??= { commit: context.commit, memory: structuredClone({ ...past, earlier: undefined }) };
}

function asksAsIn({ asked, digest, sinceOk }: UnitMemory, unit: Unit): boolean {
  if (unit.wanted && unit.wanted !== (sinceOk?.wanted ?? digest)) return false;
  return unit.asked ? unit.asked.lines === (sinceOk?.asked ?? asked) : unit.wanted !== null;
}

/** Call it before the unit is recalled. */
export function settleTrial({ host, known, context }: Surroundings, unit: Unit, key: string): void {
  const units = host.stream.tasks[known.key];
  const memory = units?.[key];
  if (!units || !memory?.beforeTrial) return;
  const trial = memory.beforeTrial;
  const isAtItsCommit = context.commit === trial.commit;
  const wasThrownAway = asksAsIn(trial.memory, unit) || (isAtItsCommit && !context.uncommitted);
  if (wasThrownAway) units[key] = trial.memory;
  else if (!isAtItsCommit) memory.beforeTrial = undefined;
}
