import { fieldLine, fieldsIn } from "../observe/diff-lines.ts";
import type { Unit } from "../observe/unit.ts";
import { linesOf } from "../text/lines.ts";

/** One thing as it is, and as the task wants it. */
export interface Sides {
  readonly kind: "text" | "fields" | "listing" | "arguments";
  readonly place: string;
  readonly before: readonly string[];
  readonly after: readonly string[];
}

/** What a unit's diff shows. With none, its arguments against `askedBefore`. */
export function sidesOf(unit: Unit, askedBefore: string | undefined): Sides[] {
  const { texts, prepared } = unit.diffs;
  const place = unit.target?.name ?? unit.module.action;
  const sides = texts
    .filter(({ before, after }) => before !== after)
    .map(({ path, before, after }): Sides => {
      return { kind: "text", place: path ?? place, before: linesOf(before), after: linesOf(after) };
    });
  const fields = fieldsIn(unit);
  if (fields.length > 0) {
    const side = (which: "before" | "after") => fields.flatMap((field) => fieldLine(field.name, field[which]));
    sides.push({ kind: "fields", place, before: side("before"), after: side("after") });
  }
  if (prepared) sides.push({ kind: "listing", place, before: [], after: linesOf(prepared) });
  if (sides.length > 0 || !unit.asked || unit.asked.lines === askedBefore) return sides;
  return [{ kind: "arguments", place, before: linesOf(askedBefore ?? ""), after: linesOf(unit.asked.lines) }];
}

/** Every line that the unit asks for, in its order. */
export const wantedLines = (unit: Unit) => sidesOf(unit, undefined).flatMap(({ after }) => after);
