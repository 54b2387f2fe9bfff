import { lineHash, lineHashLength } from "./hash.ts";

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}

/** A line and what replaced it. One side is null for a plain addition or removal. */
export interface LinePair {
  readonly before: Line | null;
  readonly after: Line | null;
}

export interface Delta {
  readonly removed: readonly Line[];
  readonly added: readonly Line[];
  readonly pairs: readonly LinePair[];
  /** Lines that both sides have, in another order. */
  readonly shuffled: { readonly before: readonly Line[]; readonly after: readonly Line[] };
}

export function linesOf(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** Compares by counting lines, not by aligning them, so that time is linear whatever the two sides hold. */
export function deltaOf(before: readonly string[], after: readonly string[]): Delta {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shortest - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const middle = (lines: readonly string[]) =>
    lines.slice(head, lines.length - tail).map((text, at) => ({ number: head + at + 1, text }));
  const [old, current] = [middle(before), middle(after)];
  const [removed, keptBefore] = split(old, current);
  const [added, keptAfter] = split(current, old);
  const shuffled = {
    before: keptBefore.filter((line, at) => line.text !== keptAfter[at]?.text),
    after: keptAfter.filter((line, at) => line.text !== keptBefore[at]?.text),
  };
  return { removed, added, pairs: paired(removed, added), shuffled };
}

function split(lines: readonly Line[], others: readonly Line[]): [alone: Line[], shared: Line[]] {
  const counts = new Map<string, number>();
  for (const { text } of others) counts.set(text, (counts.get(text) ?? 0) + 1);
  const alone: Line[] = [];
  const shared: Line[] = [];
  for (const line of lines) {
    const count = counts.get(line.text) ?? 0;
    if (count) counts.set(line.text, count - 1);
    (count ? shared : alone).push(line);
  }
  return [alone, shared];
}

export const firstWord = (line: Pick<Line, "text">) => /^\W{0,20}[A-Za-z][\w.-]{0,60}/.exec(line.text)?.[0] ?? "";

/** Lines that start with the same word replace each other. The rest pair up in order. */
export function paired(removed: readonly Line[], added: readonly Line[]): LinePair[] {
  const waiting = new Map<string, Line[]>();
  for (const line of removed.toReversed()) {
    const queue = waiting.get(firstWord(line));
    if (queue) queue.push(line);
    else waiting.set(firstWord(line), [line]);
  }
  const partners = added.map((line) => waiting.get(firstWord(line))?.pop());
  const taken = new Set(partners);
  const spare = removed.filter((line) => !taken.has(line)).reverse();
  const pairs: LinePair[] = added.map((after, at) => ({ before: partners[at] ?? spare.pop() ?? null, after }));
  return pairs.concat(spare.reverse().map((before) => ({ before, after: null })));
}

const longestSketch = 5000;

/** A hash for each line: what memory keeps in place of a file. Undefined for a file too long to keep. */
export function sketchOf(text: string): string | undefined {
  const lines = linesOf(text);
  return lines.length > longestSketch ? undefined : lines.map(lineHash).join("");
}

export function hashesIn(sketch: string): string[] {
  const hashes: string[] = [];
  for (let at = 0; at < sketch.length; at += lineHashLength) hashes.push(sketch.slice(at, at + lineHashLength));
  return hashes;
}
