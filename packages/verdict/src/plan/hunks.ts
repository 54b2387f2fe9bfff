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
  const alike = new Map<string, number>();
  for (const row of changed) alike.set(firstWord(row), (alike.get(firstWord(row)) ?? 0) + 1);
  const isPartner = (row: Row) =>
    firstWord(row) !== "" &&
    balance.get(firstWord(row)) === (row.sign === "+" ? -1 : 1) &&
    !originsOf(row).includes("noise") &&
    alike.get(firstWord(row)) === 2;
  return new Set([...own, ...changed.filter(isPartner)]);
}

/** Rows that follow each other, and all change or all stay. */
function stretchesOf(rows: readonly Row[]): Row[][] {
  const stretches: Row[][] = [];
  for (const row of rows) {
    const last = stretches.at(-1);
    if (last && (last[0]?.sign === " ") === (row.sign === " ")) last.push(row);
    else stretches.push([row]);
  }
  return stretches;
}

function hunksIn(rows: readonly Row[], shown: ReadonlySet<Row>, context: number): Row[][] {
  const stretches = stretchesOf(rows);
  const hunks: Row[][] = [];
  let lastShown = -Infinity;
  for (const [at, stretch] of stretches.entries()) {
    const own = stretch.filter((row) => shown.has(row));
    if (own.length === 0) continue;
    const [above = [], below = []] = [stretches[at - 1], stretches[at + 1]];
    const previous = lastShown === at - 2 && above.length <= 2 * context ? hunks.pop() : undefined;
    const lead = previous ? [...previous, ...above.slice(context)] : above.slice(Math.max(0, above.length - context));
    hunks.push([...lead, ...own, ...below.slice(0, context)]);
    lastShown = at;
  }
  return hunks;
}

/** The part of a unit's change that has one origin, as a unified diff. */
export function hunksOf(traced: TracedUnit, origin: Origin): string[] {
  return traced.sides.flatMap((sides) => {
    const { kind, place } = sides;
    const rows = rowsOf(sides);
    const shown = rowsShown(rows, traced, origin);
    const hunks = kind === "text" ? hunksIn(rows, shown, linesOfContext) : [rows.filter((row) => shown.has(row))];
    return hunks.flatMap((hunk) => [
      ...(hunk[0] ? [`@@ ${place}${kind === "text" ? `:${hunk[0].number}` : ""} @@`] : []),
      ...hunk.map(({ sign, text }) => (kind === "listing" ? listed(text) : sign + text)),
    ]);
  });
}

/** A module's own account may be a diff already. */
const listed = (text: string) => (/^[-+ ]/.test(text) ? text : ` ${text}`);
