import { longestMaskedLine } from "./spans.ts";

const minuteMs = 60_000;
export const dayMs = 86_400_000;
const months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** A date in numbers, with or without separators, or with its month spelt out; then perhaps a time. Or a time alone. */
const month = `(?:${months.join("|")})[a-z]*\\.?`;
const time = String.raw`\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?`;
const stamp = new RegExp(
  [
    String.raw`\d{1,4}[-/._]\d\d?[-/._]\d{1,4}(?:\D{1,4}\d\d?[-:._]?\d\d(?:[-:._]?\d\d)?(?:[.,]\d+)?)?`,
    String.raw`\d\d?(?:st|nd|rd|th)?[-/ .]+${month}(?:[-/ ,]+\d{2,4}(?!:\d\d?:\d\d?\b(?!:)))?(?:\D{1,5}${time})?`,
    String.raw`\b${month} +\d\d?(?:st|nd|rd|th)?\b(?:,? \d{4})?(?:\D{1,5}${time})?`,
    String.raw`\d{8}(?:[T_-]?\d{4,6}(?:\.?\d+)?)?`,
    time,
  ].join("|"),
  "gi",
);

function isDayOf(text: string, date: Date): boolean {
  const [year, monthIndex, day] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()];
  if (text.startsWith(String(year * 10_000 + (monthIndex + 1) * 100 + day))) return true;
  const [first, second, third] = text.match(/\d+/g)?.map(Number) ?? [];
  if (text.toLowerCase().includes(months[monthIndex] ?? "")) return first === day;
  const isYear = (number: number | undefined) => number === year || number === year % 100;
  const isDayAndMonth = (a: number | undefined, b: number | undefined) => a === day && b === monthIndex + 1;
  if (/^\d+:/.test(text)) return false;
  return (
    (isYear(first) && isDayAndMonth(third, second)) ||
    (isYear(third) && (isDayAndMonth(first, second) || isDayAndMonth(second, first)))
  );
}

/** Facts are gathered, and templates rendered, within this of a run's start. */
const minutesIntoRun = 10;

/** The hour depends on the time zone, so only the minutes can be held against the run's. Schedules have no seconds. */
function isTimeOf(text: string, start: number): boolean {
  const [, minutes, seconds] = /^\d\d?:(\d\d):(\d\d)/.exec(text) ?? [];
  if (minutes === undefined || seconds === "00") return false;
  return (Number(minutes) - (Math.floor(start / minuteMs) % 30) + 60) % 30 <= minutesIntoRun;
}

/** What moved in the line, and is the time of the run. A date's look proves nothing; its being today does. */
export function stampsIn(before: string, after: string, now: string): string[] {
  if (after.length > longestMaskedLine || before.length > longestMaskedLine) return [];
  const start = Date.parse(now);
  const movedIn = (pattern: RegExp) => (after.match(pattern) ?? []).filter((text) => !before.includes(text));
  const isEpoch = (digits: string) => Math.abs(Number(digits.slice(0, 10)) * 1000 - start) < dayMs;
  const epochs = movedIn(/(?<!\d)1\d{9}(?:\d{3}){0,3}(?!\d)(?:\.\d+)?/g).filter(isEpoch);
  if (epochs.length > 0) return epochs;
  // The controller's time zone may put its date a day from UTC's.
  const days = [0, -dayMs, dayMs].map((offset) => new Date(start + offset));
  return movedIn(stamp).filter((text) => days.some((date) => isDayOf(text, date)) || isTimeOf(text, start));
}

export const readsClock = (before: string, after: string, now: string) => stampsIn(before, after, now).length > 0;
