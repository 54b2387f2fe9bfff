import { eventsSince } from "../memory/ledger.ts";
import type { ReadOnly, UnitMemory, Write } from "../memory/shapes.ts";
import { type Difference, removedOrEmptied } from "../model.ts";
import { nothing } from "../modules/diffs.ts";
import { contentFound, deltaIn } from "../observe/unit.ts";
import { lineHash } from "../text/hash.ts";
import { type Delta, hashesIn, type Line, type LinePair, linesOf } from "../text/lines.ts";
import { fits } from "../text/spans.ts";
import { changesEverywhereAgain } from "./conflict.ts";
import { contentDifference, lineDifferences } from "./differences.ts";
import type { Recalled } from "./recall.ts";
import { differsOnlyIn, stampsAmong } from "./unrecorded-apply.ts";

export interface ContentEdit {
  readonly differences: readonly Difference[];
  /** Lines of the diff: those that the edit brought, and those that it took away. */
  readonly came: readonly Line[];
  readonly went: readonly Line[];
  /** With the time stamps that an unrecorded apply left, as engine 1 counted them. */
  readonly cameWithStamps?: readonly Line[];
  /**
   * `maybe-an-apply`: only lines that move by themselves were edited. `mixed-with-rollout`: the edit is certain, but
   * which of the lines are the edit's is not.
   */
  readonly doubt?: "maybe-an-apply" | "mixed-with-rollout";
}

const without = (...differences: Difference[]): ContentEdit => ({ differences, came: [], went: [] });
const ofLines = (came: readonly Line[], went: readonly Line[]): ContentEdit => ({
  differences: lineDifferences(came, went),
  came,
  went,
});

/** For a task that owns a whole file or checkout. */
export function inWholeFile(recalled: Recalled, writes: readonly ReadOnly<Write>[]): ContentEdit | null {
  const { unit, past } = recalled;
  const { found } = unit;
  if (!found || !past?.digest || isAccountedFor(found, past, recalled, writes)) return null;
  // Memory has the real checksum, and nothing yet of how the file reads with its secrets masked.
  if (unit.text?.masked && !past.shownDigest && found !== nothing) return null;
  if (found === nothing) return without(removedOrEmptied);
  if (unit.module.kind !== "whole-file") return without({ aspect: "revision", expected: past.digest, found });
  const delta = deltaIn(unit);
  if (!delta) return without(contentDifference(past.digest, found));
  const edited = editedLines(recalled);
  const stamps = stampsAmong(edited.came, recalled);
  if (differsOnlyIn(stamps, recalled)) return null;
  const edit = editInLedger(recalled, edited, stamps);
  if (edit || wasReportedAndAdopted(recalled, delta)) return edit;
  return editSinceAdopted(recalled) ?? editInDiff(recalled, delta, found);
}

/** The last check found this very content, and the task now asks for each line that was the edit. What is left is its own doing. */
function wasReportedAndAdopted({ unit, past }: Recalled, { pairs, removed }: Delta): boolean {
  const last = past?.sinceOk;
  if (last?.pending !== "yes" || last.found !== unit.found) return false;
  if (last.verdict !== "drift") return last.verdict !== "undecided";
  const wanted = new Set(linesOf(unit.text?.after ?? ""));
  const isWanted = ({ aspect, found }: Difference) =>
    aspect === "line" &&
    (found === null
      ? pairs.every(({ before }) => before !== null)
      : wanted.has(found) && !removed.some(({ text }) => text === found));
  return last.wanted !== unit.wanted && (last.facts?.every(isWanted) ?? false);
}

/** An archive or checkout that is put over it on every run leaves the same content each time, on every host. */
function isOverwritten(recalled: Recalled, writes: readonly ReadOnly<Write>[]): boolean {
  if (!changesEverywhereAgain(recalled) || !writes.some(({ tree, scope }) => tree && scope === "opaque")) return false;
  const { unit, past } = recalled;
  const usuallyFinds = past?.inConflictAt === undefined ? undefined : past.foundInConflict;
  return usuallyFinds === undefined || usuallyFinds === contentFound(unit);
}

/** Whether Ansible itself can have put there what the task found. */
function isAccountedFor(
  found: string,
  past: ReadOnly<UnitMemory>,
  recalled: Recalled,
  writes: readonly ReadOnly<Write>[],
): boolean {
  const { unit, entry } = recalled;
  const { sinceOk, clock = 0 } = past;
  if (found === past.digest || found === past.shownDigest) return true;
  // An apply that nobody uploaded, or another host's turn at a delegated file, has put the wanted content there.
  if (found === unit.wanted || (sinceOk?.pending && found === sinceOk.wanted)) return true;
  if (isOverwritten(recalled, writes)) return true;
  if (!writes.some(({ scope, tree }) => scope !== "state" && !tree) || (entry?.edited ?? 0) > clock) return false;
  if (entry?.digest === found && (entry.watched ?? 0) <= clock) return true;
  // After a write that showed no content, the same find as last time is all that can be checked.
  const comparable = sinceOk?.verdict === "noise" && sinceOk.found !== undefined && sinceOk.wanted === unit.wanted;
  return !comparable || sinceOk.found === found;
}

/** The lines of the diff that the ledger saw come or go since the host last matched. */
export function editedLines({ unit, entry, past }: Recalled): { came: Line[]; went: Line[] } {
  const delta = deltaIn(unit);
  const among = (lines: readonly Line[] | undefined, kind: "came" | "went") => {
    const hashes = eventsSince(entry, kind, past?.clock ?? 0);
    return hashes.size ? (lines ?? []).filter(({ text }) => hashes.has(lineHash(text))) : [];
  };
  return { came: among(delta?.removed, "came"), went: among(delta?.added, "went") };
}

function editInLedger(
  recalled: Recalled,
  { came, went }: Pick<ContentEdit, "came" | "went">,
  stamps: ReadonlyMap<string, string>,
): ContentEdit | null {
  const byHand = came.filter(({ text }) => !stamps.has(text));
  const last = recalled.past?.sinceOk;
  const wasNoEdit = last?.found === recalled.unit.found && (last.verdict === "noise" || last.verdict === "intended");
  if ((wasNoEdit ? byHand : came).length + went.length === 0) return null;
  const masks = recalled.past?.motions?.flatMap(({ volatile, mask }) => (volatile && mask ? [mask] : [])) ?? [];
  const onlyVolatile = went.length === 0 && came.every(({ text }) => masks.some((mask) => fits(text, mask)));
  if (onlyVolatile) return { ...ofLines(came, went), doubt: "maybe-an-apply" };
  return { ...ofLines(byHand, went), cameWithStamps: came };
}

/** The edit is in the file, but the task now asks for the same. */
function editSinceAdopted({ unit, entry, past }: Recalled): ContentEdit | null {
  const came = eventsSince(entry, "came", past?.clock ?? 0);
  const lines = came.size ? linesOf(unit.text?.before ?? "").filter((text) => came.has(lineHash(text))) : [];
  return lines.length
    ? { ...without(), differences: lines.map((text) => ({ aspect: "line", expected: text, found: text })) }
    : null;
}

/** With no ledger of its lines, all that differs is taken for the edit, but for what is known to move by itself. */
function editInDiff(recalled: Recalled, delta: Delta, found: string): ContentEdit {
  const { unit, past } = recalled;
  if (delta.pairs.length === 0) {
    const differences: Difference[] = [{ aspect: "order", expected: null, found }];
    return { differences, came: delta.shuffled.before, went: delta.shuffled.after };
  }
  const steady = delta.pairs.filter((pair) => !isVolatilePair(recalled, pair));
  const pairs = steady.length ? steady : delta.pairs;
  const edit = ofLines(
    pairs.flatMap(({ before }) => before ?? []),
    pairs.flatMap(({ after }) => after ?? []),
  );
  return { ...edit, doubt: unit.wanted === past?.digest ? undefined : "mixed-with-rollout" };
}

function isVolatilePair({ past }: Recalled, { before, after }: LinePair): boolean {
  if (!before || !after) return false;
  const hash = lineHash(before.text);
  return (past?.motions ?? []).some(({ volatile, mask, to, from }) => {
    const fitsBoth = mask?.some(Boolean) && fits(before.text, mask) && fits(after.text, mask);
    return volatile && (to === before.text || from === hash || fitsBoth);
  });
}

/** A task that owns some lines answers for those alone: the rest of the file is another's business. */
export function inSharedFile(recalled: Recalled, writes: readonly ReadOnly<Write>[]): ContentEdit | null {
  const { unit, entry, past } = recalled;
  if (!unit.text || !past || (entry?.edited ?? 0) <= (past.clock ?? 0)) return null;
  const newRelease = writes.some(({ tree, scope, verdict }) => tree && scope === "opaque" && verdict === "intended");
  if (newRelease || isOverwritten(recalled, writes)) return null;
  if (unit.text.before === "" && unit.module.kind === "lines") return without(removedOrEmptied);
  const { came, went } = editedLines(recalled);
  if (came.length + went.length > 0) return ofLines(came, went);
  // Memory has only its hash, and the task no longer asks for it.
  const gone = eventsSince(entry, "went", past.clock ?? 0);
  const lostOwnLine = hashesIn(past.own ?? "").some((hash) => gone.has(hash));
  return lostOwnLine ? without({ aspect: "line", expected: null, found: null }) : null;
}
