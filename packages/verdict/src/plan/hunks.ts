import { diffArrays } from "diff";
import { deltaOf, firstWord } from "../text/lines.ts";
import type { Origin } from "./model.ts";
import type { Sign, TracedUnit } from "./origins.ts";
import type { Sides } from "./sides.ts";

const linesOfContext = 2;
/** Aligning takes time by the square of this. Beyond it, what goes is listed before what comes. */
const mostEditsAligned = 500;

interface Row {
  readonly sign: Sign | " ";
  readonly text: string;
  /** Its line on the host, from 1. */
  readonly number: number;
}

function rowsOf({ before, after }: Sides): Row[] {
  const parts = before.length && diffArrays([...before], [...after], { maxEditLength: mostEditsAligned });
  if (!parts) {
    const { removed, added, shuffled } = deltaOf(before, after);
    return [
      ...[...removed, ...shuffled.before].map((line): Row => ({ sign: "-", ...line })),
      ...[...added, ...shuffled.after].map((line): Row => ({ sign: "+", ...line })),
    ];
  }
  let number = 1;
  return parts.flatMap(({ added, removed, value }) =>
    value.map((text): Row => ({ sign: added ? "+" : removed ? "-" : " ", text, number: added ? number : number++ })),
  );
}

/** The rows of one origin, with each line that one of them replaces or is replaced by. */
function rowsShown(rows: readonly Row[], { lines, rest }: TracedUnit, origin: Origin): Set<Row> {
  const originsOf = ({ sign, text }: Row) => lines.get(sign + text) ?? [rest];
  const changed = rows.filter(({ sign }) => sign !== " ");
  const own = changed.filter((row) => originsOf(row).includes(origin));
  const balance = new Map<string, number>();
  for (const row of own) balance.set(firstWord(row), (balance.get(firstWord(row)) ?? 0) + (row.sign === "+" ? 1 : -1));
  const isOnlyOne = (row: Row) => changed.filter((other) => firstWord(other) === firstWord(row)).length === 2;
  const isPartner = (row: Row) =>
    firstWord(row) !== "" &&
    balance.get(firstWord(row)) === (row.sign === "+" ? -1 : 1) &&
    !originsOf(row).includes("noise") &&
    isOnlyOne(row);
  return new Set([...own, ...changed.filter(isPartner)]);
}

/** The part of a unit's change that has one origin, as a unified diff. Other changes are left out, also as context. */
export function hunksOf(traced: TracedUnit, origin: Origin): string[] {
  return traced.sides.flatMap((sides) => {
    const all = rowsOf(sides);
    const shown = rowsShown(all, traced, origin);
    const isFile = sides.kind === "text";
    const rows = all.filter((row) => shown.has(row) || (isFile && row.sign === " "));
    const isNear = (at: number) =>
      rows.slice(Math.max(0, at - linesOfContext), at + linesOfContext + 1).some((row) => shown.has(row));
    return rows.flatMap((row, at) => {
      if (!isNear(at)) return [];
      const line = sides.kind === "listing" ? listed(row.text) : row.sign + row.text;
      const starts = at === 0 || !isNear(at - 1);
      return starts ? [`@@ ${sides.place}${isFile ? `:${row.number}` : ""} @@`, line] : [line];
    });
  });
}

/** A module's own account may be a diff already. */
const listed = (text: string) => (/^[-+ ]/.test(text) ? text : ` ${text}`);
