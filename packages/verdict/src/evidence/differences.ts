import type { Difference } from "../model.ts";
import type { Field } from "../modules/diffs.ts";
import { firstWord, type Line, paired } from "../text/lines.ts";

/** Lines that an edit brought, and lines that it took away. Two that start with the same word are one setting, changed. */
export function lineDifferences(came: readonly Line[], went: readonly Line[]): Difference[] {
  const replaced = new Map<Line, Line>();
  for (const { before, after } of paired(came, went))
    if (before && after && firstWord(before) === firstWord(after)) replaced.set(before, after);
  const accounted = new Set(replaced.values());
  return [
    ...came.map(
      (line): Difference => ({ aspect: "line", expected: replaced.get(line)?.text ?? null, found: line.text }),
    ),
    ...went.flatMap((line): Difference[] =>
      accounted.has(line) ? [] : [{ aspect: "line", expected: line.text, found: null }],
    ),
  ];
}

export const fieldDifference = ({ name, before, after }: Field): Difference => ({
  aspect: "field",
  name,
  expected: after,
  found: before,
});

export const contentDifference = (expected: string | null, found: string): Difference => ({
  aspect: "content",
  expected,
  found,
});

export const stepDifference = (found: string): Difference => ({ aspect: "step", expected: null, found });
