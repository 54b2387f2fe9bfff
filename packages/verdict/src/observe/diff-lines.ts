import { isTime, isTouch } from "../modules/fields.ts";
import { deltaOf, linesOf } from "../text/lines.ts";
import { deltaIn, type Unit } from "./unit.ts";

export const fieldLine = (name: string, value: string | null) => (value === null ? [] : [`${name}: ${value}`]);

/** Without the times that a touch moves. */
export const fieldsIn = ({ diffs }: Unit) => diffs.fields.filter((field) => !isTime(field) && !isTouch(field));

/** Every line that a unit's diff would take out and put in, of its files and its fields alike. */
export function diffLinesOf(unit: Unit): { takes: string[]; gives: string[] } {
  const { texts, prepared } = unit.diffs;
  const deltas = texts.map((text) => deltaIn(unit) ?? deltaOf(linesOf(text.before), linesOf(text.after)));
  const fields = fieldsIn(unit);
  return {
    takes: [
      ...deltas.flatMap(({ removed, shuffled }) => [...removed, ...shuffled.before].map(({ text }) => text)),
      ...fields.flatMap(({ name, before }) => fieldLine(name, before)),
    ],
    gives: [
      ...deltas.flatMap(({ added, shuffled }) => [...added, ...shuffled.after].map(({ text }) => text)),
      ...fields.flatMap(({ name, after }) => fieldLine(name, after)),
      ...linesOf(prepared ?? ""),
    ],
  };
}
