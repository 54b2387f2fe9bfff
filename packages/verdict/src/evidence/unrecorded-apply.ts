// An apply that nobody uploaded leaves its own time in a stamped file. That line is Ansible's work, and no edit.
import { readsClock } from "../text/clock.ts";
import type { Delta, Line } from "../text/lines.ts";
import { fits } from "../text/spans.ts";
import { lastMatch, type Recalled } from "./recall.ts";

const dayMs = 86_400_000;
const mostDays = 400;

const formOf = (text: string) =>
  text
    .replace(/\d+/g, "0")
    .replace(/\p{L}+/gu, "a")
    .replace(/ +/g, " ");

function tellsTimeBetween(text: string, from: string, to: string): boolean {
  const days = Math.min(Math.ceil((Date.parse(to) - Date.parse(from)) / dayMs), mostDays);
  const dayAt = (back: number) => new Date(Date.parse(to) - back * dayMs).toISOString();
  return Array.from({ length: days + 1 }, (_, back) => dayAt(back)).some((day) => readsClock("", text, day));
}

/** It stands in place of the task's known stamp, has that form, and tells a time since the host last matched. */
export function isStampOfUnrecordedApply(recalled: Recalled, { removed, added }: Delta, { text }: Line): boolean {
  const since = lastMatch(recalled)?.at;
  const mask = recalled.past?.motions?.find(
    (each) => each.volatile && each.isTime && each.mask && fits(text, each.mask),
  )?.mask;
  if (!since || !mask) return false;
  const alikeIn = (lines: readonly Line[]) =>
    lines.filter((line) => fits(line.text, mask) && formOf(line.text) === formOf(text)).length;
  return alikeIn(removed) === alikeIn(added) && tellsTimeBetween(text, since, recalled.context.startedAt);
}
