import type { Difference } from "../model.ts";
import { isTime, isTouch } from "../modules/fields.ts";
import { lineHash } from "../text/hash.ts";
import { firstWord } from "../text/lines.ts";
import { deltaIn, type Unit } from "./unit.ts";

/** A field, or a line by its first word, with what was found in it. Both are hashes, as memory keeps them. */
export interface Setting {
  readonly name: string;
  readonly value: string;
}

export const settingOf = ({ aspect, name, expected, found }: Difference): Setting => ({
  name: `_${lineHash(aspect === "line" ? firstWord({ text: found ?? expected ?? "" }) : `${aspect} ${name}`)}`,
  value: lineHash(found ?? ""),
});

const mostSettings = 60;

/** What its diff shows to differ, leaving out the lines of a file that has a ledger to go by. */
export function settingDifferences(unit: Unit): Difference[] {
  const fields = unit.diffs.fields.filter((field) => !isTouch(field) && !isTime(field));
  const pairs = unit.module.kind === "other" ? (deltaIn(unit)?.pairs ?? []) : [];
  return [
    ...fields.map(({ name, before, after }): Difference => ({ aspect: "field", name, expected: after, found: before })),
    ...pairs.map(
      ({ before, after }): Difference => ({
        aspect: "line",
        expected: after?.text ?? null,
        found: before?.text ?? null,
      }),
    ),
  ].slice(0, mostSettings);
}

export const settingsFound = (unit: Unit) => settingDifferences(unit).map(settingOf);
