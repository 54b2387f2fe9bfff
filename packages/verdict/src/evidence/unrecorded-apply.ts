// An apply that nobody uploaded leaves its own time in a stamped file. In a comment, that is no edit.
import { deltaIn } from "../observe/unit.ts";
import { dayMs, readsClock } from "../text/clock.ts";
import type { Line } from "../text/lines.ts";
import { fits, maskOf } from "../text/spans.ts";
import { lastMatch, type Recalled } from "./recall.ts";

const most = { days: 400, stamps: 5 };
const comment = /^\s*(?:#|;|\/\/|\/\*|--|<!--)/;

const formOf = (text: string) =>
  text
    .replace(/\d+/g, "0")
    .replace(/\p{L}+/gu, "a")
    .replace(/ +/g, " ");

function tellsTimeBetween(text: string, from: string, to: string): boolean {
  const days = Math.min(Math.ceil((Date.parse(to) - Date.parse(from)) / dayMs), most.days);
  const dayAt = (back: number) => new Date(Date.parse(to) - back * dayMs).toISOString();
  return Array.from({ length: days + 1 }, (_, back) => dayAt(back)).some((day) => readsClock("", text, day));
}

/** Those of the lines that `came` which are a known stamp with a time since the host last matched, each with the wanted line. */
export function stampsAmong(came: readonly Line[], recalled: Recalled): Map<string, string> {
  if (came.length === 0) return new Map();
  const { unit, past, context } = recalled;
  const since = lastMatch(recalled)?.at;
  const masks =
    past?.motions?.flatMap(({ volatile, isTime, mask }) => (volatile && isTime && mask ? [mask] : [])) ?? [];
  if (!since || masks.length === 0) return new Map();
  const arrived = new Set(came.map(({ text }) => text));
  const pairs = (deltaIn(unit)?.pairs ?? []).flatMap(({ before, after }) =>
    before &&
    after &&
    arrived.has(before.text) &&
    comment.test(after.text) &&
    masks.some((mask) => fits(after.text, mask))
      ? [[before.text, after.text] as const]
      : [],
  );
  const differsInTimeAlone = ([found, wanted]: readonly [string, string]) =>
    formOf(found) === formOf(wanted) &&
    maskOf(found, wanted).length === 2 &&
    readsClock(found, wanted, context.startedAt) &&
    tellsTimeBetween(found, since, context.startedAt);
  return new Map(pairs.slice(0, most.stamps).filter(differsInTimeAlone));
}

/** The file is byte for byte what the task wants, but for those stamps. */
export function differsOnlyIn(stamps: ReadonlyMap<string, string>, { unit: { text } }: Recalled): boolean {
  if (stamps.size === 0 || !text) return false;
  return [...stamps].reduce((all, [found, wanted]) => all.replace(found, () => wanted), text.before) === text.after;
}
