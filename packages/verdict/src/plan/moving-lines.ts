// Which lines of a change would be different again next time, and whether they were before the branch.
import type { ReadOnly, TaskMemory, UnitMemory } from "../memory/shapes.ts";
import { stampsIn } from "../text/clock.ts";
import { lineHash } from "../text/hash.ts";
import { deltaOf, firstWord, hashesIn } from "../text/lines.ts";
import { fits, isReordering, maskOf } from "../text/spans.ts";

export interface Moving {
  /** The line in the second check, where that differs. */
  readonly next: string | null;
  /** The times of the run that it holds. */
  readonly stamps: readonly string[];
  readonly isOrder: boolean;
  /** `same` is the noise that the line had before, and `reworded` that noise in other words. */
  readonly against: "same" | "reworded" | "new";
}

export interface Witnesses {
  readonly now: string;
  /** Times that stand in the checkout as they are, so that an author wrote them. */
  readonly written: readonly string[];
  readonly unit: ReadOnly<UnitMemory> | undefined;
  readonly task: ReadOnly<TaskMemory> | undefined;
  readonly matchedAt: string | undefined;
  readonly isEdited: boolean;
  /** Each line that the second check asks for in other words, or in another place. */
  readonly next: ReadonlyMap<string, string>;
}

export function movedBetween(first: readonly string[], second: readonly string[]): Map<string, string> {
  const { pairs, shuffled } = deltaOf(first, second);
  return new Map([
    ...shuffled.before.map(({ text }): [string, string] => [text, text]),
    ...pairs.flatMap(({ before, after }): [string, string][] => (before ? [[before.text, after?.text ?? ""]] : [])),
  ]);
}

/** Nothing has shown yet whether what the task asked for before stands still. */
export const isUntried = ({ unit, isEdited }: Pick<Witnesses, "unit" | "isEdited">) =>
  unit !== undefined && !isEdited && !unit.ok && (unit.sinceOk?.shown ?? 0) < 2;

/** Dice and clocks give values of much the same length. */
const lengthsAgree = (one: string, other: string) => Math.abs(one.length - other.length) <= 3;

function movedBefore(before: string, after: string, found: Omit<Moving, "against">, witnesses: Witnesses): boolean {
  const { unit, task, matchedAt } = witnesses;
  if (found.isOrder) return task?.shuffles === 1 || isUntried(witnesses);
  const isKnown = unit?.motions?.some(
    ({ volatile, from, to, mask }) =>
      volatile && (from === lineHash(before) || to === before || (mask?.some(Boolean) && fits(before, mask))),
  );
  if (isKnown) return true;
  const [stamp] = found.stamps;
  if (stamp) return matchedAt !== undefined && stampsIn("", before, matchedAt).some((old) => lengthsAgree(old, stamp));
  return isUntried(witnesses) && lengthsAgree(before, after) && fits(before, maskOf(after, found.next ?? after));
}

/** `before` is the line that it replaces, and `seemsNoise` that its verdict says so. Null for a line that stays put. */
export function movingLine(
  before: string | null,
  after: string,
  seemsNoise: boolean,
  witnesses: Witnesses,
): Moving | null {
  const { now, written, unit } = witnesses;
  const next = witnesses.next.get(after) ?? null;
  const stamps = stampsIn(before ?? "", after, now).filter((stamp) => next !== null || !written.includes(stamp));
  const isShuffled = before !== null && (before === after || isReordering(before, after));
  const isOrder = next === null ? seemsNoise && isShuffled : next === after || isReordering(after, next);
  const found = { next, stamps, isOrder };
  const isShown = next !== null || stamps.length > 0;
  if (!isShown && !seemsNoise) return null;

  const isWaiting = firstWord({ text: after }) && hashesIn(unit?.sinceOk?.starts ?? "").includes(startOf(after));
  if (before === null) return { ...found, against: isWaiting ? "same" : "new" };
  if (!movedBefore(before, after, found, witnesses)) return isShown ? { ...found, against: "new" } : null;
  const moved = next ? maskOf(after, next) : stamps[0] ? after.split(stamps[0]) : null;
  const isSame = isOrder ? isShuffled : seemsNoise || (moved !== null && fits(before, moved));
  return { ...found, against: isSame ? "same" : "reworded" };
}

const startOf = (text: string) => lineHash(firstWord({ text }));
