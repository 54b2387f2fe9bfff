/** Longer lines move as a whole. */
export const longestMaskedLine = 1000;

const names = "Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec";
const name = `(?:${names}|${names.toLowerCase()})[a-z]{0,6}`;
const day = String.raw`\d{1,4}[-/.]\d\d?[-/.]\d{1,4}`;
const zone = String.raw`(?: ?(?:[AP]M|[ap]m\b|Z|[A-Z]{2,3}T|UTC|[+-]\d\d:?\d\d))*`;
const time = String.raw`\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?`;
/** Without a day before it, this could be a version. */
const dottedTime = String.raw`\d\d?\.\d\d(?:\.\d\d)?(?![.\d])`;
const spelledDay = String.raw`(?:\d\d? )?(?:${name},? +(?:\d{1,4},? +){0,2}){1,2}`;
const date = `(?:${day}(?:[T _]| at )|${spelledDay})`;
// A date is one token: when its seconds are known to move, its hours and days may too.
const stamp = String.raw`(?:${date}?${time}|${date}${dottedTime})${zone}(?: \d{4}\b)?`;
const tokenPattern = new RegExp(String.raw`${stamp}|\[redacted:\w+\]|[^\s"',;:=()<>[\]{}]+|\s+|.`, "gs");

const tokensOf = (line: string): string[] => line.match(tokenPattern) ?? [];

/** The parts of a line that stay put, in order. Something moves between each two. */
export type Mask = readonly string[];

export function maskOf(before: string, after: string): Mask {
  if (Math.max(before.length, after.length) > longestMaskedLine) return ["", ""];
  const [old, current] = [tokensOf(before), tokensOf(after)];
  if (old.length !== current.length) {
    const shortest = Math.min(old.length, current.length);
    let head = 0;
    while (head < shortest && old[head] === current[head]) head++;
    let tail = 0;
    while (tail < shortest - head && old.at(-1 - tail) === current.at(-1 - tail)) tail++;
    return [current.slice(0, head).join(""), current.slice(current.length - tail).join("")];
  }
  const mask = [""];
  current.forEach((token, at) => {
    if (token === old[at]) mask[mask.length - 1] += token;
    else if (mask.length === 1 || mask.at(-1) !== "") mask.push("");
  });
  return mask;
}

export function fits(line: string, mask: Mask): boolean {
  const [first = "", ...rest] = mask;
  const last = rest.pop();
  if (last === undefined) return line === first;
  if (!line.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    const found = line.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return line.length - last.length >= at && line.endsWith(last);
}

/** The same in any order, and far cheaper than sorting. */
function sumOfDigitsAndLetters(line: string): number {
  let sum = 0;
  for (let at = 0; at < line.length; at++) {
    const code = line.charCodeAt(at);
    if ((code >= 48 && code <= 57) || (code >= 97 && code <= 122)) sum += code;
  }
  return sum;
}

/** Whether a list inside the line holds the same entries in another order. */
export function isReordering(before: string, after: string): boolean {
  if (before.length !== after.length || before === after || before.length > 100_000) return false;
  if (sumOfDigitsAndLetters(before) !== sumOfDigitsAndLetters(after)) return false;
  const entries = (line: string) =>
    line
      .split(/[\s"',;=()[\]{}|]+|:(?![\d/])/)
      .sort()
      .join(" ");
  return entries(before) === entries(after);
}
