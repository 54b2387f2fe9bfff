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

/** What a unit's diff shows, and its arguments against `askedBefore` where the diff cannot speak for them. */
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
  // A check that finds other content does not go on to compare the file's mode and owner.
  const isUntold = unit.module.kind === "whole-file" ? askedBefore !== undefined && !fields.length : !sides.length;
  if (isUntold && unit.asked && unit.asked.lines !== askedBefore)
    sides.push({ kind: "arguments", place, before: linesOf(askedBefore ?? ""), after: linesOf(unit.asked.lines) });
  return sides;
}

/** Neither a diff nor its arguments say what it would write, as with `no_log` or `diff: false`. */
export const hidesContent = ({ data, module, wanted, diffs }: Unit) =>
  module.kind !== "commands" &&
  diffs.texts.length === 0 &&
  (Boolean(data.censored) || (module.kind === "whole-file" && !wanted));

/** Every line that the unit asks for, in its order. */
export const wantedLines = (unit: Unit) => sidesOf(unit, undefined).flatMap(({ after }) => after);
