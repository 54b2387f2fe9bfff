// What one unit's result teaches of its host. It is noted before the next is judged, which may have found its work.
import { causeOf } from "../causes/index.ts";
import type { Case } from "../evidence/case.ts";
import { retargeted, type Writable } from "../evidence/recall.ts";
import { stepHashes } from "../evidence/steps.ts";
import type { Motion, SinceOk, UnitMemory } from "../memory/shapes.ts";
import type { Verdict } from "../model.ts";
import { nameOfLine } from "../modules/asked.ts";
import { contentFound, deltaIn } from "../observe/unit.ts";
import type { JudgedUnit } from "../rules/judged-unit.ts";
import { lineHash } from "../text/hash.ts";
import { deltaOf, linesOf } from "../text/lines.ts";
import { noteContent, noteFound, noteWrite } from "./ledger.ts";

const most = { motions: 60, looseArguments: 5, recentDigests: 6, ownLines: 20, rests: 3 };

const orNone = <T>(list: T[]) => (list.length ? list : undefined);

/** Makes the unit's memory, and keeps what it found. */
function open(place: Writable): UnitMemory {
  noteFound(place);
  const memory = place.past ?? {};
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

// Fields are cleared only where they are set: adding one to every unit's object makes a large run measurably slower.
export function rememberOk(place: Writable): void {
  const { unit, entry, predicted } = place;
  const memory = open(place);
  if (entry && unit.module.kind === "whole-file" && unit.wanted) noteContent(entry, unit.wanted);
  const loose = memory.sinceOk ? memory.loose : looseArguments(memory.asked, unit.asked?.lines);
  if (loose !== memory.loose) memory.loose = loose;
  noteMatch(place, memory);
  const line = unit.text && unit.module.lineEdit(unit)?.line;
  if (line) memory.own = lineHash(line);
  memory.ok = 1;
  if (memory.sinceOk) memory.sinceOk = undefined;
  if (!predicted && (memory.returns || memory.changedLastApply)) {
    memory.returns = undefined;
    memory.changedLastApply = undefined;
  }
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

/** What it corrects every time. A repair adds nothing to that, and nor does the first delivery of files. */
function usualSteps({ unit, past }: Case, verdict: Verdict): string | undefined {
  if (verdict === "drift") return past?.sinceOk?.steps;
  const delivers = unit.module.readsElsewhere && (past?.matched === undefined || verdict === "intended");
  return delivers ? undefined : stepHashes(unit) || undefined;
}

function sinceOkAfter({ change, verdict, facts, fingerprint, engine1Fingerprint, continues }: JudgedUnit): SinceOk {
  const { unit, past, predicted, modeGuessed, host, context } = change;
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
    since: last && continues ? last.since : context.startedAt,
    before: neverMatched ? (continues ? last?.before : last?.run) : undefined,
    wanted: unit.wanted ?? undefined,
    asked: predicted && neverMatched ? unit.asked?.lines : undefined,
    found: contentFound(unit),
    steps: usualSteps(change, verdict),
  };
}

/** After this many changes in a row, a moving value is the task's nature, and no accident of one host. */
const changesOfVolatileTask = 2;

export function rememberChange(place: Writable, judged: JudgedUnit): void {
  const { change, verdict, grounds } = judged;
  const { unit, known, predicted } = place;
  const teaches = grounds.cause && causeOf(grounds.cause).traits.teaches;
  if (teaches === "volatile" && (place.past?.sinceOk?.changes ?? 0) >= changesOfVolatileTask) known.volatile = 1;
  if (teaches === "shuffles") known.shuffles = 1;

  const sinceOk = sinceOkAfter(judged);
  const memory = open(place);
  noteMotions(change, memory);
  memory.sinceOk = sinceOk;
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
}
