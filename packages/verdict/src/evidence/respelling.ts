import { deltaIn } from "../observe/unit.ts";
import { meansTheSame } from "../text/spelling.ts";
import type { Case } from "./case.ts";
import { neverOk } from "./recall.ts";

const withoutPadding = (text: string) =>
  text
    .replace(/[ \t\r]+/g, " ")
    .replaceAll(" \n", "\n")
    .trimEnd();

/** The host gives back what the task wrote in other words, and has always done so. */
export function respelledOnly(change: Case): boolean {
  const { unit, past, request } = change;
  const { text, diffs, module } = unit;
  if (!past || (request.kind !== "same" && request.kind !== "unknown") || !neverOk(change)) return false;
  if (!text) return diffs.fields.length > 0 && diffs.fields.every(({ before, after }) => meansTheSame(before, after));
  // In a file, case and order can matter.
  if (module.kind === "whole-file" || module.kind === "lines")
    return withoutPadding(text.before) === withoutPadding(text.after);
  return (
    deltaIn(unit)?.pairs.every(({ before, after }) => meansTheSame(before?.text ?? null, after?.text ?? null)) ?? false
  );
}
