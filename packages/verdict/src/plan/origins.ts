// Says of each line of a change who is behind it: noise, a hand edit, what was waiting already, or the branch.

import { causeOf } from "../causes/index.ts";
import type { Case } from "../evidence/case.ts";
import { editedLines } from "../evidence/edited-content.ts";
import type { ReadOnly, SinceOk, UnitMemory } from "../memory/shapes.ts";
import type { RunRef, Verdict } from "../model.ts";
import { fieldLine } from "../observe/diff-lines.ts";
import { alwaysRuns } from "../observe/run.ts";
import { contentFound, type Unit } from "../observe/unit.ts";
import type { JudgedUnit } from "../rules/judged-unit.ts";
import { lineHash } from "../text/hash.ts";
import { deltaOf, firstWord, hashesIn, linesOf } from "../text/lines.ts";
import type { Main } from "./main.ts";
import type { Origin } from "./model.ts";
import { isKnownToMove, isUntried, type Moving, type MovingName, movingLine, movingName } from "./moving-lines.ts";
import { hidesContent, type Sides, sidesOf } from "./sides.ts";
import { type Attribution, type Witnesses, witnessesOf } from "./witnesses.ts";

export type Sign = "-" | "+";

export interface TracedUnit {
  readonly judged: JudgedUnit;
  /** A person's, where one corrected it. */
  readonly verdict: Verdict;
  readonly sides: readonly Sides[];
  /** By sign and text. A line that has only changed its place has `rest`. */
  readonly lines: ReadonlyMap<string, readonly Origin[]>;
  readonly rest: Origin;
  readonly origins: ReadonlySet<Origin>;
  /** By text. */
  readonly moving: ReadonlyMap<string, Moving>;
  /** What it manages has another name each time, as a dated backup has. */
  readonly movingName: MovingName | null;
  /** The lines that go, and that known noise left on the host. */
  readonly stale: ReadonlySet<string>;
  /** Its checksum moves between two checks, and no line shows why. */
  readonly movesUnseen: "same" | "new" | null;
  /** `mixed`: there is a hand edit, in lines that cannot be told from the branch's. `either`: there may be one. */
  readonly doubt: "mixed" | "either" | null;
  /** The branch adds the task, or edits its arguments. */
  readonly isEdited: boolean;
  readonly waitingSince: RunRef | null;
  readonly isBehind: boolean;
}

/** Under these rules it is the host or a mirror that is new, and not the playbook. */
const withoutEdit = new Set(["new-release", "upkeep", "upkeep-after-probe", "another-machine", "rebuilt-host"]);

function asksAsBefore({ unit: { wanted, asked }, context }: Case, before: ReadOnly<UnitMemory> | undefined): boolean {
  if (!before) return false;
  const wantedBefore = before.sinceOk?.wanted ? [before.sinceOk.wanted] : [before.digest, before.shownDigest];
  if (wanted && !wantedBefore.includes(wanted)) return false;
  const askedBefore = before.sinceOk?.asked ?? before.asked;
  if (!asked || askedBefore === undefined) return true;
  return asked.lines === askedBefore || context.sameText?.(askedBefore, asked.lines) === true;
}

/** The origin of whatever the unit's lines do not account for one by one. */
function restOf({ change, grounds }: JudgedUnit, verdict: Verdict, { unit: before, isEdited }: Witnesses): Origin {
  const { unit, request } = change;
  const isSame = !isEdited && asksAsBefore(change, before);
  const linesTell = () => causeOf(grounds.cause).traits.teaches && !hidesContent(unit);
  if (verdict === "noise") return isEdited && !linesTell() ? "branch" : "noise";
  if (verdict === "follow-up") return "branch";
  const last = before?.sinceOk;
  if (isSame && last?.pending === "yes" && last.verdict !== "noise")
    return verdict === "intended" || (last.waiting && verdict !== "drift") ? "waiting" : "hand-edit";
  if (verdict === "drift") return isSame || request.kind !== "new" ? "hand-edit" : "branch";
  if (verdict === "undecided") return isSame && request.kind === "same" && unit.wanted ? "hand-edit" : "branch";
  return withoutEdit.has(grounds.rule) && !isEdited ? "waiting" : "branch";
}

/** The lines that an edit outside Ansible brought, and those that it took away, each with its sign in the diff. */
function linesOfEdit({ change, facts }: JudgedUnit, verdict: Verdict): Set<string> {
  if (verdict !== "drift" && verdict !== "undecided") return new Set();
  const { came, went } = change.tampering ?? editedLines(change);
  const stated = verdict === "drift" ? facts.filter(({ expected, found }) => expected !== found) : [];
  const signed = (sign: Sign, name: string | undefined, value: string | null) =>
    (name === undefined ? (value === null ? [] : [value]) : fieldLine(name, value)).map((text) => sign + text);
  return new Set([
    ...came.map(({ text }) => `-${text}`),
    ...went.map(({ text }) => `+${text}`),
    ...stated.flatMap(({ name, expected, found }) => [...signed("-", name, found), ...signed("+", name, expected)]),
  ]);
}

/** The hashes of the lines that a check would have changed, each with its sign. */
const pendingLines = (last: ReadOnly<SinceOk> | undefined) =>
  new Set([
    ...hashesIn(last?.takes ?? "").map((hash) => `-${hash}`),
    ...hashesIn(last?.gives ?? "").map((hash) => `+${hash}`),
  ]);

function pairsIn({ before, after }: Sides): (readonly [before: string | null, after: string | null])[] {
  const { pairs, shuffled } = deltaOf(before, after);
  return [
    ...pairs.map((pair) => [pair.before?.text ?? null, pair.after?.text ?? null] as const),
    ...shuffled.after.map(({ text }) => [text, text] as const),
  ];
}

/** The lines of the file's hand edit are known, and this task changes none of them. */
function leavesEditAlone(change: Case): boolean {
  const { unit, entry } = change;
  const { came, went } = editedLines(change);
  const areKnown = entry?.events?.some(({ kind, clock }) => kind !== "undid" && clock === entry.edited) ?? false;
  return unit.module.kind === "lines" && areKnown && came.length + went.length === 0;
}

function doubtOf({ change, grounds }: JudgedUnit, verdict: Verdict, main: Main, last: ReadOnly<SinceOk> | undefined) {
  const { unit, task, known, tampering } = change;
  const wasShown = Boolean(last?.takes || last?.gives);
  // The host is as the last check found it, so what that did not ask for is the branch's.
  if (wasShown && last?.found !== undefined && last.found === contentFound(unit)) return null;
  const hadUnshownEdit = last?.pending === "yes" && last.verdict === "drift" && !wasShown && !tampering;
  if (tampering?.doubt === "mixed-with-rollout" || (hadUnshownEdit && verdict === "intended")) return "mixed";
  if (grounds.rule === "new-task-edited-file" && leavesEditAlone(change)) return null;
  const isTurnedOn = main.onlySkipped(unit.host, known.key) && alwaysRuns(task);
  return verdict === "undecided" && grounds.rule !== "first-run" && !isTurnedOn ? "either" : null;
}

export function traceUnit(judged: JudgedUnit, verdict: Verdict, attribution: Attribution): TracedUnit {
  const { unit, task, known, key, request, tampering } = judged.change;
  const witnesses = witnessesOf(judged, attribution);
  const last = witnesses.unit?.sinceOk;
  const isWhole = unit.module.kind === "whole-file";
  const sides = sidesOf(unit, witnesses.unit?.asked ?? (isWhole ? last?.asked : undefined));
  const doubt = doubtOf(judged, verdict, attribution.main, last);
  const edit = tampering?.doubt === "mixed-with-rollout" ? new Set<string>() : linesOfEdit(judged, verdict);
  const pairs = sides.flatMap(pairsIn);
  const isPinned = pairs.some(([before, after]) => edit.has(`-${before}`) || edit.has(`+${after}`));
  const unpinned = restOf(judged, verdict, witnesses);
  // With the edit's lines unknown, only the last check's lines can be held apart from the branch's.
  const isMixed = doubt === "mixed" || tampering?.doubt === "mixed-with-rollout";
  const rest = isMixed ? "branch" : unpinned === "hand-edit" && isPinned && last?.waiting ? "waiting" : unpinned;

  const isBehind = attribution.main.isBehind(unit.host, witnesses.unit);
  const elsewhere = isBehind ? attribution.main.waitingElsewhere(task, known.key, key) : undefined;
  const address = unit.target?.addresses[0];
  // What was pending in one file says nothing of the file that the branch writes in its place.
  const hasMoved = witnesses.isEdited && (witnesses.unit?.address ?? address) !== address && unit.text?.before === "";
  const [pending, pendingElsewhere] = [pendingLines(hasMoved ? undefined : last), pendingLines(elsewhere)];
  const ofPending: Origin = !isMixed && (last?.waiting || verdict === "intended") ? "waiting" : "hand-edit";
  function originsOf(sign: Sign, text: string): Origin[] {
    if (edit.has(sign + text)) return ["hand-edit"];
    if (rest !== "branch") return [rest];
    // The last check would have taken out the stamp too, but only to write it anew.
    if (sign === "-" && isKnownToMove(text, witnesses.unit)) return ["branch"];
    if (pending.has(sign + lineHash(text))) return [ofPending];
    if (pendingElsewhere.has(sign + lineHash(text))) return ["waiting"];
    return doubt === "mixed" ? ["hand-edit", "branch"] : ["branch"];
  }

  const seemsNoise = new Set(request.noise.map(({ after }) => after?.text));
  const lines = new Map<string, readonly Origin[]>();
  const moving = new Map<string, Moving>();
  for (const [before, after] of pairs) {
    const moves = after === null ? null : movingLine(before, after, seemsNoise.has(after), witnesses);
    if (moves && after !== null) moving.set(after, moves);
    const ofMoving: Origin[] | null = moves && [moves.against === "same" ? "noise" : "branch"];
    const gives = after === null ? null : (ofMoving ?? originsOf("+", after));
    if (gives) lines.set(`+${after}`, gives);
    if (before === null) continue;
    const takes = originsOf("-", before);
    // A line goes for the sake of what replaces it, unless it is somebody's edit.
    const isReplaced = after !== null && (moves || firstWord({ text: before }) === firstWord({ text: after }));
    const isEdit = edit.has(`-${before}`) || (takes.includes("hand-edit") && !moves);
    lines.set(`-${before}`, gives && isReplaced && !isEdit ? gives : takes);
  }

  const attributes = sides.find(({ kind }) => isWhole && kind === "arguments");
  for (const [before, after] of attributes ? pairsIn(attributes) : []) {
    const isWaiting =
      last?.asked !== undefined && linesOf(last.asked).includes(after ?? before ?? "") === (after !== null);
    if (before !== null) lines.set(`-${before}`, [isWaiting ? "waiting" : "branch"]);
    if (after !== null) lines.set(`+${after}`, [isWaiting ? "waiting" : "branch"]);
  }

  const isStale = (text: string) =>
    !lines.get(`-${text}`)?.includes("hand-edit") && isKnownToMove(text, witnesses.unit);
  const movesUnseen = moving.size === 0 ? unseenMove(unit, attribution, witnesses) : null;
  const origins = new Set([...lines.values()].flat());
  if (lines.size === 0) origins.add(movesUnseen === "same" && rest === "branch" ? "noise" : rest);
  if (lines.size === 0 && doubt === "mixed") origins.add("hand-edit");
  // An edit that the branch takes up is not lost.
  if (verdict === "drift" && judged.facts.some(({ expected, found }) => expected !== found || found === null))
    origins.add("hand-edit");
  return {
    judged,
    verdict,
    sides,
    lines,
    rest,
    origins,
    moving,
    movingName: movingName(unit, attribution.twins.get(unit), witnesses),
    stale: new Set(pairs.flatMap(([before]) => (before !== null && isStale(before) ? before : []))),
    movesUnseen,
    doubt,
    isEdited: witnesses.isEdited,
    waitingSince: last?.waiting ?? elsewhere?.waiting ?? null,
    isBehind,
  };
}

function unseenMove(unit: Unit, { twins }: Attribution, witnesses: Witnesses): TracedUnit["movesUnseen"] {
  const next = twins.get(unit)?.wanted;
  if (!unit.wanted || !next || next === unit.wanted) return null;
  const movedBefore = witnesses.unit?.content?.volatile || witnesses.task?.noise?.status === "noisy";
  return movedBefore || isUntried(witnesses) ? "same" : "new";
}
