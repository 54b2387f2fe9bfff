const clock = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
const thisYear = new Intl.DateTimeFormat(undefined, clock);
const otherYear = new Intl.DateTimeFormat(undefined, { ...clock, year: "numeric" });
const relative = new Intl.RelativeTimeFormat("en", { numeric: "always", style: "narrow" });
const units = [
  ["year", 365 * 86_400],
  ["month", 30 * 86_400],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export function localTime(time: string): string {
  const date = new Date(time);
  return (date.getFullYear() === new Date().getFullYear() ? thisYear : otherYear).format(date);
}

export const utcTime = (time: string) =>
  new Date(time)
    .toISOString()
    .replace("T", " ")
    .replace(/\.\d+Z/, " UTC");

export function timeAgo(time: string, now: number): string {
  const seconds = (Date.parse(time) - now) / 1000;
  const unit = units.find(([, length]) => Math.abs(seconds) >= length);
  return unit ? relative.format(Math.trunc(seconds / unit[1]), unit[0]) : "just now";
}

/** The instant at which a date field's day starts or ends, on the reader's clock. */
export function dayEdge(day: string | undefined, edge: "start" | "end"): string | undefined {
  const date = new Date(`${day}T${edge === "start" ? "00:00:00" : "23:59:59.999"}`);
  return day && !Number.isNaN(date.getTime()) ? date.toISOString() : undefined;
}

/** A link may hold instants, or days on the reader's clock. */
export function periodIn({ from, to }: { from?: string; to?: string }) {
  const instant = (text: string | undefined) => (text?.includes("T") && Date.parse(text) ? text : undefined);
  return { from: instant(from) ?? dayEdge(from, "start"), to: instant(to) ?? dayEdge(to, "end") };
}

/** As a date field's value. */
export const dayOf = (date: Date) =>
  new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

export function dayFromToday(days: number): string {
  const date = new Date();
  date.setDate(date.getDate() + days);
  return dayOf(date);
}
