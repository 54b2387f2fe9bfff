import type { Diff } from "@driftsift/contract";
import { diffArrays, diffWordsWithSpace } from "diff";

export type TextDiff = Extract<Diff, { kind: "text" }>;

export interface Line {
  /** Unique in its diff. */
  id: number;
  kind: "same" | "removed" | "added";
  text: string;
  before?: number;
  after?: number;
  /** The line that it replaces or is replaced by. */
  partner?: string;
  origin?: "edit" | "noise";
  lacksNewline: boolean;
}

export type Stretch = { id: number; folded: boolean; lines: Line[] };

const context = 3;
/** Finding the shortest diff is quadratic in its size. Past this, the differing middle is shown as replaced whole. */
const maxEditLength = 2000;

const linesOf = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function changesBetween(before: string[], after: string[]) {
  const shortest = diffArrays(before, after, { maxEditLength });
  if (shortest) return shortest;
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [
    { value: before.slice(0, head), removed: false, added: false },
    { value: before.slice(head, before.length - tail), removed: true, added: false },
    { value: after.slice(head, after.length - tail), removed: false, added: true },
    { value: before.slice(before.length - tail), removed: false, added: false },
  ];
}

function originFinder(diff: TextDiff, side: "before" | "after") {
  const [edit, noise] = [new Set(diff.edit[side]), new Set(diff.noise[side])];
  return (line: number): Line["origin"] => (edit.has(line) ? "edit" : noise.has(line) ? "noise" : undefined);
}

export function diffLines(diff: TextDiff): Line[] {
  const lines: Line[] = [];
  const origins = { removed: originFinder(diff, "before"), added: originFinder(diff, "after") };
  const at = { before: 0, after: 0 };
  for (const change of changesBetween(linesOf(diff.before), linesOf(diff.after))) {
    const kind = change.removed ? "removed" : change.added ? "added" : "same";
    for (const raw of change.value) {
      const before = kind === "added" ? undefined : ++at.before;
      const after = kind === "removed" ? undefined : ++at.after;
      const origin = kind === "same" ? undefined : origins[kind](before ?? at.after);
      const lacksNewline = !raw.endsWith("\n");
      lines.push({
        id: lines.length,
        kind,
        text: lacksNewline ? raw : raw.slice(0, -1),
        before,
        after,
        origin,
        lacksNewline,
      });
    }
  }
  for (const [left, right] of sideBySide(lines)) {
    if (left && right && left !== right) [left.partner, right.partner] = [right.text, left.text];
  }
  return lines;
}

/** Puts each removed line beside the added one that took its place. */
export function sideBySide(lines: readonly Line[]): [Line | undefined, Line | undefined][] {
  const rows: [Line | undefined, Line | undefined][] = [];
  let unpaired = 0;
  for (const line of lines) {
    const waiting = rows[unpaired];
    if (line.kind === "removed") rows.push([line, undefined]);
    else if (line.kind === "added" && waiting) {
      waiting[1] = line;
      unpaired++;
    } else unpaired = rows.push([line.kind === "same" ? line : undefined, line]);
  }
  return rows;
}

/** Folds what is further than a few lines from any change, unless that would hide only a line or two. */
export function stretchesOf(lines: readonly Line[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const [index, line] of lines.entries()) {
    const folded = lines.slice(Math.max(0, index - context), index + context + 1).every(({ kind }) => kind === "same");
    const last = stretches.at(-1);
    if (last?.folded === folded) last.lines.push(line);
    else stretches.push({ id: line.id, folded, lines: [line] });
  }
  return stretches.map((stretch) => ({ ...stretch, folded: stretch.folded && stretch.lines.length > 2 }));
}

/** The line in pieces, with those marked that its partner lacks. Lines with little in common get no marks. */
export function changedWords({ text, partner }: Line): { at: number; text: string; changed: boolean }[] {
  const whole = [{ at: 0, text, changed: false }];
  if (partner === undefined || text.length + partner.length > 4000) return whole;
  const pieces = diffWordsWithSpace(partner, text, { maxEditLength: 100 })?.filter(({ removed }) => !removed);
  if (!pieces?.some(({ added, value }) => !added && /[\p{L}\p{N}]/u.test(value))) return whole;
  return pieces.map(({ value, added }, at) => ({ at, text: value, changed: added }));
}
