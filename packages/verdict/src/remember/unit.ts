// What one unit's result teaches of its host. It is noted before the next is judged, which may have found its work.

import { causeOf } from "../causes/index.ts";
import type { Case } from "../evidence/case.ts";
import { outlasts, overrideBy } from "../evidence/override.ts";
import { lookedAt, momentOf, retargeted, type Writable } from "../evidence/recall.ts";
import { stepHashes } from "../evidence/steps.ts";
import { usualAfter } from "../evidence/usual.ts";
import type { Motion, Override, SinceOk, UnitMemory } from "../memory/shapes.ts";
import type { HostInRun } from "../memory/shards.ts";
import type { Verdict } from "../model.ts";
import { nameOfLine } from "../modules/asked.ts";
import type { Unit } from "../observe/unit.ts";
import { contentFound, deltaIn, readsElsewhere } from "../observe/unit.ts";
import type { JudgedUnit } from "../rules/judged-unit.ts";
import { lineHash } from "../text/hash.ts";
import { deltaOf, linesOf } from "../text/lines.ts";
import { noteContent, noteFound, noteWrite } from "./ledger.ts";
import { pendingAfter } from "./pending.ts";

const most = { motions: 60, looseArguments: 5, recentDigests: 6, ownLines: 20, rests: 3 };

const orNone = <T>(list: T[]) => (list.length ? list : undefined);

/** The host is about to match something else than it did. A command has no state for another run to find. */
function movesMatch({ unit, past, predicted }: Writable): boolean {
  if (unit.module.kind === "commands") return false;
  if (unit.status !== "ok") return !predicted;
  return past !== undefined && (past.asked !== unit.asked?.lines || (unit.wanted ?? past.digest) !== past.digest);
}

/** Makes the unit's memory, and keeps what it found. */
function open(place: Writable): UnitMemory {
  noteFound(place);
  const { past, timeline } = place;
  const memory = past ?? {};
  if (movesMatch(place)) memory.earlier = { until: momentOf(place), memory: past && { ...past, earlier: undefined } };
  else if (memory.earlier && memory.earlier.until.at < timeline.start) memory.earlier = undefined;
  const table = place.host.stream.tasks[place.known.key];
  if (table) table[place.key] = memory;
  return memory;
}

/** The host matches the unit: it reported ok, or an apply has just made it so. */
function noteMatch(place: Writable, memory: UnitMemory): void {
  const { unit, host, machine } = place;
  const moved = retargeted(place);
  const sameRequest = !moved && memory.asked === unit.asked?.lines;
  memory.matched = host.run;
  memory.clock = machine.clock;
  const left = unit.module.left(unit);
  if (left || (!sameRequest && memory.left)) memory.left = left;
  if (!sameRequest) {
    if (memory.own) memory.own = undefined;
    memory.asked = unit.asked?.lines;
  }
  memory.shape = unit.asked?.shape;
  if (unit.target) memory.address = unit.target.addresses[0];
  if (unit.wanted && unit.wanted !== memory.digest) {
    memory.digest = unit.wanted;
    memory.size = typeof unit.data.size === "number" ? unit.data.size : undefined;
    memory.shownDigest = unit.text && unit.text.afterDigest !== unit.wanted ? unit.text.afterDigest : undefined;
  } else if (!unit.wanted && (moved || unit.status === "changed")) memory.digest = undefined;
}

function noteApplied(place: Writable, memory: UnitMemory, verdict: Verdict, unlocated = false): void {
  noteWrite(place, verdict, unlocated);
  noteMatch(place, memory);
  const delta = deltaIn(place.unit);
  if (!delta || place.unit.module.kind === "whole-file") return;
  memory.own = delta.added
    .slice(0, most.ownLines)
    .map(({ text }) => lineHash(text))
    .join("");
}

/** A motion after a render in which it did not move. A well-founded one outlasts a few: dice repeat, and so do dates. */
function rested(motion: Motion): Motion[] {
  const wellFounded = motion.volatile && motion.streak + motion.rests >= 2;
  return wellFounded && motion.rests < most.rests ? [{ ...motion, rests: motion.rests + 1 }] : [];
}

/** The arguments that moved while the task stayed ok. */
function looseArguments(before: string | undefined, after: string | undefined): string[] | undefined {
  if (!before || !after || before === after) return undefined;
  const { added } = deltaOf(linesOf(before), linesOf(after));
  return added.slice(0, most.looseArguments).map(({ text }) => nameOfLine(text));
}

/** For a unit that an apply finds ok: the last check predicted a change that nothing bore out, and nothing has moved since. */
export function wasFalsePrediction(
  { sinceOk, asked }: UnitMemory,
  unit: Unit,
  host: HostInRun,
  commit: string | null,
): boolean {
  if (sinceOk?.pending !== "yes" || asked !== unit.asked?.lines) return false;
  const checkedAt = host.memory.runs[sinceOk.run]?.commit;
  const mayBeReverted = checkedAt && commit && checkedAt !== commit && (unit.wanted !== null || readsElsewhere(unit));
  return (sinceOk.verdict === "undecided" || sinceOk.verdict === "noise") && !mayBeReverted;
}

/** What an ok result ends. */
function noteRest(place: Writable, memory: UnitMemory): void {
  const { unit, predicted, host, context } = place;
  if (unit.item !== undefined) {
    if (predicted) memory.okInCheck = 1;
    else if (wasFalsePrediction(memory, unit, host, context.commit)) memory.falsePrediction = 1;
  }
  if (memory.usual && predicted === Boolean(memory.usual.inCheck)) memory.usual = undefined;
  if (memory.override && !outlasts(place, memory.override)) memory.override = undefined;
  if (memory.sinceOk) memory.sinceOk = undefined;
  if (predicted || !(memory.returns || memory.changedLastApply)) return;
  memory.returns = undefined;
  memory.changedLastApply = undefined;
  if (memory.inConflictAt !== undefined) memory.inConflictAt = undefined;
}

// Fields are cleared only where they are set: adding one to every unit's object makes a large run measurably slower.
export function rememberOk(place: Writable): void {
  const { unit, entry } = place;
  const memory = open(place);
  // The ledger keeps a file as diffs show it, which may be masked.
  const asShown = (unit.wanted === memory.digest && memory.shownDigest) || unit.wanted;
  if (entry && unit.module.kind === "whole-file" && asShown) {
    if (entry.digest !== asShown) entry.moved = momentOf(place);
    noteContent(entry, asShown);
  }
  const loose = memory.sinceOk ? memory.loose : looseArguments(memory.asked, unit.asked?.lines);
  if (loose !== memory.loose) memory.loose = loose;
  noteRest(place, memory);
  noteMatch(place, memory);
  const line = unit.text && unit.module.lineEdit(unit)?.line;
  if (line) memory.own = lineHash(line);
  memory.ok = 1;
  if (memory.motions) memory.motions = orNone(memory.motions.flatMap(rested));
  if (memory.content) [memory.content] = rested(memory.content);
}

export function rememberSilenced(place: Writable): void {
  const memory = open(place);
  if (!place.predicted) noteApplied(place, memory, "noise");
}

/** It showed the lines or arguments that it asks for, so a value that is not among its motions has stood still. */
const showsRequest = ({ request, unit }: Case) =>
  request.motions.length > 0 || unit.text !== null || unit.module.kind !== "whole-file";

function noteMotions(change: Case, memory: UnitMemory): void {
  const { request, unit } = change;
  const { motions = [], digest } = memory;
  const idle = motions.filter(({ mask }) => mask && !request.motions.some((motion) => motion.mask === mask));
  if (showsRequest(change))
    memory.motions = orNone(request.motions.concat(idle.flatMap(rested)).slice(0, most.motions));
  if (request.content) {
    // The lines are the better witness, where there are any.
    const byLines = request.kind === "volatile" || request.motions.some((motion) => motion.volatile);
    memory.content = { ...request.content, volatile: request.inDiff ? byLines : request.content.volatile };
  }
  if (digest && unit.wanted && digest !== unit.wanted && !unit.text)
    memory.recent = [...(memory.recent ?? []), digest].slice(-most.recentDigests);
}

/** A value that an override moved, and that now moves back, is not on its way to being volatile. */
function forgetMoves(memory: UnitMemory): void {
  memory.motions = orNone(memory.motions?.filter(({ volatile }) => volatile) ?? []);
  if (!memory.content?.volatile) memory.content = undefined;
}

/** What it corrects every time. A repair adds nothing to that, and nor does the first delivery of files. */
function usualSteps({ unit, past, predicted }: Case, verdict: Verdict): string | undefined {
  if (verdict === "drift") return past?.sinceOk?.steps;
  const delivers = readsElsewhere(unit) && (past?.matched === undefined || verdict === "intended");
  if (delivers) return undefined;
  // Some modules list their steps only when they take them. Noise that takes none makes any step unusual.
  const withoutAny = predicted ? past?.sinceOk?.steps : verdict === "noise" && !readsElsewhere(unit) ? "" : undefined;
  return stepHashes(unit) || withoutAny;
}

function sinceOkAfter(judged: JudgedUnit): SinceOk {
  const { change, verdict, facts, fingerprint, engine1Fingerprint, continues, cleanIn } = judged;
  const { unit, past, predicted, modeGuessed, host } = change;
  const last = past?.sinceOk;
  const neverMatched = past?.matched === undefined;
  const awaitsRepair = verdict === "drift" && (predicted || modeGuessed);
  return {
    changes: (last?.changes ?? 0) + 1,
    applies: (last?.applies ?? 0) + (predicted ? 0 : 1),
    shown: (last?.shown ?? 0) + (showsRequest(change) ? 1 : 0),
    origin: last?.origin ?? verdict,
    run: host.run,
    verdict,
    pending: predicted ? "yes" : modeGuessed ? "maybe" : undefined,
    fingerprint,
    engine1Fingerprint: awaitsRepair ? engine1Fingerprint : undefined,
    facts: awaitsRepair ? facts : undefined,
    since: last && continues ? last.since : lookedAt(change),
    before: neverMatched ? (continues ? last?.before : last?.run) : cleanIn,
    wanted: unit.wanted ?? undefined,
    asked: predicted && unit.asked?.lines !== past?.asked ? unit.asked?.lines : undefined,
    found: contentFound(unit),
    steps: usualSteps(change, verdict),
    ...(predicted && pendingAfter(judged)),
  };
}

/** After this many changes in a row, a moving value is the task's nature, and no accident of one host. */
const changesOfVolatileTask = 2;

function overrideAfter({ change, grounds, verdict }: JudgedUnit): Override | undefined {
  if (grounds.rule === "new-request") return overrideBy(change);
  const standing = change.past?.override;
  return standing && verdict === "noise" && outlasts(change, standing) ? standing : undefined;
}

export function rememberChange(place: Writable, judged: JudgedUnit): void {
  const { change, verdict, grounds } = judged;
  const { unit, known, predicted } = place;
  const teaches = grounds.cause && causeOf(grounds.cause).traits.teaches;
  if (teaches === "volatile" && (place.past?.sinceOk?.changes ?? 0) >= changesOfVolatileTask) known.volatile = 1;
  if (unit.status === "skipped") known.guardShowsHost = 1;
  if (teaches === "shuffles") known.shuffles = 1;

  const sinceOk = sinceOkAfter(judged);
  // A first apply shows what the host lacked, which is nothing to go by.
  const showsUsual = (verdict === "noise" || verdict === "undecided") && place.past?.matched !== undefined;
  const usual = showsUsual ? usualAfter(change, change.alwaysFinds) : place.past?.usual;
  const override = predicted ? place.past?.override : overrideAfter(judged);
  const memory = open(place);
  if (grounds.rule === "override") forgetMoves(memory);
  else noteMotions(change, memory);
  memory.sinceOk = sinceOk;
  if (usual) memory.usual = usual;
  if (override !== memory.override) memory.override = override;
  if (predicted) {
    memory.address ??= unit.target?.addresses[0];
    memory.shape ??= unit.asked?.shape;
    return;
  }
  memory.returns = verdict === "drift" ? (memory.returns ?? 0) + 1 : undefined;
  if (verdict !== "drift") memory.changedLastApply = 1;
  // It undid an edit that names no file, and so that edit's task must come to hear of it.
  const undidUnlocated =
    change.conflict?.write.unlocated === 1 && unit.module.kind === "whole-file" && change.request.kind === "same";
  noteApplied(place, memory, verdict, undidUnlocated);
  if (verdict === "noise" && change.conflict) {
    memory.inConflictAt = memory.clock;
    memory.foundInConflict = contentFound(unit);
  } else if (memory.inConflictAt !== undefined) memory.inConflictAt = verdict === "drift" ? memory.clock : undefined;
}
