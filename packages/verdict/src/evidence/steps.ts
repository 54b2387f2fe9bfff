import type { Step } from "../modules/module.ts";
import type { Unit } from "../observe/unit.ts";
import { lineHash } from "../text/hash.ts";
import { hashesIn } from "../text/lines.ts";
import type { Recalled } from "./recall.ts";

export const stepsOf = (unit: Unit) => unit.module.steps(unit);
export const ofContent = ({ of }: Step) => of === "content";

export const stepHashes = (unit: Unit) =>
  stepsOf(unit)
    .map(({ text }) => lineHash(text))
    .join("");

/** Steps that it did not make last time. */
export function unusualSteps({ unit, past }: Recalled): Step[] {
  if (past?.sinceOk?.steps === undefined) return [];
  const usual = new Set(hashesIn(past.sinceOk.steps));
  return stepsOf(unit).filter(({ text }) => !usual.has(lineHash(text)));
}
