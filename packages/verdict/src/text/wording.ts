export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

/** Someone's text as one short span of code inside a sentence. */
export const code = (text: string) => codeUpTo(text, 90);

export function codeUpTo(text: string, length: number): string {
  const flat = text.slice(0, 400).replace(/\s+/g, " ").replaceAll("`", "'").trim();
  return flat ? `\`${clip(flat, length)}\`` : "a blank line";
}

/** "`a` became `b`", cut down to where two long lines differ. */
export function became(before: string, after: string): string {
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  const from = (line: string) => (shared > 60 ? `…${line.slice(shared - 30, shared + 200).toWellFormed()}` : line);
  return `${code(from(before))} became ${code(from(after))}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** "21 Dec 02:00", in UTC. The sentence names the zone once. */
export function moment(time: string): string {
  const [, day, month, , clock] = new Date(time).toUTCString().split(" ");
  return `${Number(day)} ${month} ${clock?.slice(0, 5)}`;
}

/** Seconds are shown where the minutes alone would make the two ends look alike. */
export function between(from: string, to: string): string {
  const close = Date.parse(to) - Date.parse(from) < 120_000;
  const end = (time: string) => moment(time) + (close ? new Date(time).toISOString().slice(16, 19) : "");
  return `between ${end(from)} and ${end(to)} UTC`;
}

/** Makes what two hosts hold comparable, where it differs only by their names. */
export function withoutHost(text: string, host: string): string {
  if (host.length < 2 || text.length > 4000) return text;
  const dot = host.indexOf(".");
  const general = text.replaceAll(host, "{host}");
  return dot > 2 && !/^\d/.test(host) ? general.replaceAll(host.slice(0, dot), "{host}") : general;
}

export function someOf(names: readonly string[], most = 3): string {
  const shown = names.slice(0, most).join(", ");
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}

/** web2 comes before web10. */
export const byHostName = new Intl.Collator("en", { numeric: true }).compare;

/** For a reason that holds on some hosts only. `others` have something else. */
export function onSomeHosts(hosts: Iterable<string>, reason: string, others: readonly string[]): string {
  const rest = others.length ? ` Something else differs on ${someOf([...new Set(others)])}.` : "";
  return `On ${someOf([...hosts])}: ${reason}${rest}`;
}
