import { eventsSince } from "../memory/ledger.ts";
import { deltaIn } from "../observe/unit.ts";
import { meansTheSame } from "../text/spelling.ts";
import type { Case } from "./case.ts";
import { editedLines } from "./edited-content.ts";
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

/** All that came or went in the file since is the task's own text, in the host's spelling. */
export function nothingButRespelled(change: Case): boolean {
  const own = editedLines(change);
  const isAllOwn = (kind: "came" | "went") =>
    eventsSince(change.entry, kind, change.past?.clock ?? 0).size === new Set(own[kind].map(({ text }) => text)).size;
  return respelledOnly(change) && own.came.length > 0 && isAllOwn("came") && isAllOwn("went");
}
