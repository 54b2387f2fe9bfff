import type { Diff } from "@driftsift/contract";
import { structuredPatch } from "diff";

const MAX_LINE_LENGTH = 240;
const MAX_EDITS = 2000;

/** A unified diff, cut to what a log can hold. `-` is what was on the host, and `+` what the task wants. */
export function diffLines(diffs: readonly Diff[], mostLines = 40): string[] {
  const lines = diffs.flatMap(linesOf);
  const shown = lines
    .slice(0, mostLines)
    .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH).toWellFormed()}…` : line));
  return lines.length > mostLines ? [...shown, `@@ ${lines.length - mostLines} more lines @@`] : shown;
}

function linesOf(diff: Diff): string[] {
  if (diff.kind === "prepared") return diff.text.trimEnd().split("\n");
  if (diff.kind === "fields") {
    const rows = diff.fields
      .filter(({ before, after }) => before !== after)
      .flatMap(({ name, before, after }) => [
        ...(before === null ? [] : [`-${name}: ${before}`]),
        ...(after === null ? [] : [`+${name}: ${after}`]),
      ]);
    return rows.length > 0 && diff.path ? [`@@ ${diff.path} @@`, ...rows] : rows;
  }
  const place = diff.path ? `${diff.path}:` : "line ";
  const patch = structuredPatch("", "", diff.before, diff.after, "", "", { context: 2, maxEditLength: MAX_EDITS });
  if (!patch) return [`@@ ${place}1: more than ${MAX_EDITS} lines differ @@`];
  // Where a hand edit hides among volatile lines, the edit comes first, so that the cut never drops it.
  const isEdited = ({ oldStart, oldLines }: (typeof patch.hunks)[number]) =>
    Number(diff.edit.before.some((line) => line >= oldStart && line < oldStart + oldLines));
  return patch.hunks
    .toSorted((one, other) => isEdited(other) - isEdited(one))
    .flatMap((hunk) => [`@@ ${place}${hunk.oldStart} @@`, ...hunk.lines]);
}
