// Which lines of a change would be different again next time, and whether they were before the branch.
import type { ReadOnly, UnitMemory } from "../memory/shapes.ts";
import { isFile } from "../modules/target.ts";
import type { Unit } from "../observe/unit.ts";
import { stampsIn } from "../text/clock.ts";
import { lineHash } from "../text/hash.ts";
import { firstWord, hashesIn } from "../text/lines.ts";
import { fits, isReordering, maskOf } from "../text/spans.ts";
import type { Witnesses } from "./witnesses.ts";

export interface Moving {
  /** The line in the second check, where that differs. */
  readonly next: string | null;
  /** The times of the run that it holds. */
  readonly stamps: readonly string[];
  readonly isOrder: boolean;
  /** `same` is the noise that the line had before, and `reworded` that noise in other words. */
  readonly against: "same" | "reworded" | "new";
}

export type MovingName = Pick<Moving, "next" | "stamps">;

/** Nothing has shown yet whether what the task asked for before stands still. */
export const isUntried = ({ unit, isEdited }: Pick<Witnesses, "unit" | "isEdited">) =>
  unit !== undefined && !isEdited && !unit.ok && (unit.sinceOk?.shown ?? 0) < 2;

/** Dice and clocks give values of much the same length. */
const lengthsAgree = (one: string, other: string) => Math.abs(one.length - other.length) <= 3;

/** The mask of a bare stamp fits any comment, so the length must agree too. */
export function isKnownToMove(line: string, unit: ReadOnly<UnitMemory> | undefined): boolean {
  return (unit?.motions ?? []).some(
    ({ volatile, from, to, mask }) =>
      volatile &&
      (from === lineHash(line) || to === line || (mask?.some(Boolean) && fits(line, mask) && lengthsAgree(line, to))),
  );
}

/** What stays of a line that a check has shown to move. */
const maskOfMoving = (after: string, { next, stamps: [stamp] }: Omit<Moving, "against">) =>
  next ? maskOf(after, next) : stamp ? after.split(stamp) : null;

/** The last check wanted something else for the host's line too, and had not wanted that before. */
function wasUnsettled(before: string, { unit }: Witnesses): boolean {
  const motion = unit?.motions?.find(({ from }) => from === lineHash(before));
  const hasSettled = motion?.still && motion.streak === 0;
  return !hasSettled && hashesIn(unit?.sinceOk?.takes ?? "").includes(lineHash(before));
}

/** For a line that replaces none: it is waiting, or an edit took its forerunner out. */
function wasAskedFor(after: string, { unit }: Witnesses): boolean {
  const isWaiting = firstWord({ text: after }) !== "" && hashesIn(unit?.sinceOk?.starts ?? "").includes(startOf(after));
  return isWaiting || isKnownToMove(after, unit);
}

function movedBefore(before: string, after: string, found: Omit<Moving, "against">, witnesses: Witnesses): boolean {
  const { unit, task, matchedAt } = witnesses;
  if (found.isOrder) return task?.shuffles === 1 || isUntried(witnesses);
  // Of a task that owns only some lines, it is the argument that is followed.
  const name = witnesses.asked.find((line) => line.endsWith(`: ${after}`))?.slice(0, -after.length) ?? "";
  if (isKnownToMove(before, unit) || isKnownToMove(name + before, unit)) return true;
  const [stamp] = found.stamps;
  if (stamp && matchedAt && stampsIn("", before, matchedAt).some((old) => lengthsAgree(old, stamp))) return true;
  const mask = maskOfMoving(after, found);
  const isAlike = mask !== null && lengthsAgree(before, after) && fits(before, mask);
  return isAlike && (isUntried(witnesses) || wasUnsettled(before, witnesses));
}

/** `before` is the line that it replaces, and `seemsNoise` that its verdict says so. Null for a line that stays put. */
export function movingLine(
  before: string | null,
  after: string,
  seemsNoise: boolean,
  witnesses: Witnesses,
): Moving | null {
  const { now, written } = witnesses;
  const next = witnesses.next.get(after) ?? null;
  const stamps = stampsIn(before ?? "", after, now).filter((stamp) => next !== null || !written.includes(stamp));
  const isShuffled = before !== null && (before === after || isReordering(before, after));
  const isOrder = next === null ? seemsNoise && isShuffled : next === after || isReordering(after, next);
  const found = { next, stamps, isOrder };
  const isShown = next !== null || stamps.length > 0;
  if (!isShown && !seemsNoise) return null;

  if (before === null || !movedBefore(before, after, found, witnesses)) {
    // Lines that start differently are paired only for want of better.
    const replacesNone = before === null || firstWord({ text: before }) !== firstWord({ text: after });
    const isOld = witnesses.startsAfresh || (replacesNone && wasAskedFor(after, witnesses));
    return isShown || before === null ? { ...found, against: isOld ? "same" : "new" } : null;
  }
  const moved = maskOfMoving(after, found);
  const isSame = isOrder ? isShuffled : seemsNoise || (moved !== null && fits(before, moved));
  return { ...found, against: isSame ? "same" : "reworded" };
}

/** Only of a task that the branch adds or edits: of another, nothing says that it was otherwise before. */
export function movingName(
  unit: Unit,
  twin: Unit | undefined,
  { now, written, isEdited }: Witnesses,
): MovingName | null {
  const [name, nameAgain] = [unit.target?.name, twin?.target?.name];
  if (!isEdited || name === undefined || !isFile(unit.target?.addresses[0])) return null;
  // Twins of a loop that comes in another order may be other items.
  const isTwin = JSON.stringify(twin?.item) === JSON.stringify(unit.item);
  const next = isTwin && nameAgain !== undefined && nameAgain !== name ? nameAgain : null;
  const stamps = stampsIn("", name, now).filter((stamp) => next !== null || !written.includes(stamp));
  // A file that a search has found keeps the date of the day that made it.
  const isFromClock = stamps.length > 0 && !stamps.some((stamp) => JSON.stringify(unit.item ?? "").includes(stamp));
  return next !== null || isFromClock ? { next, stamps } : null;
}

const startOf = (text: string) => lineHash(firstWord({ text }));
