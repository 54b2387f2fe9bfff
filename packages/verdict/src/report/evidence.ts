import type { Case } from "../evidence/case.ts";
import { lastMatch, type Recalled } from "../evidence/recall.ts";
import { stepsOf } from "../evidence/steps.ts";
import type { Diff, Grounds, LineMarks, UnitEvidence, Verdict } from "../model.ts";
import { echoed } from "../modules/asked.ts";
import { stringOf } from "../modules/values.ts";
import { deltaIn, labelOf, type Unit } from "../observe/unit.ts";
import { aboutUnit, type JudgedUnit } from "../rules/judged-unit.ts";
import type { Line } from "../text/lines.ts";
import { clip } from "../text/wording.ts";

export function evidenceOfChange({ change, verdict, grounds, facts, window }: JudgedUnit): UnitEvidence {
  const { unit, conflict } = change;
  const background = backgroundOf(change);
  if (conflict) {
    const { name, playbook, source } = conflict.write.task;
    background.push({ label: "Undone by", value: [name, playbook, source].filter(Boolean).join(", ") });
  }
  const diffs = diffsShown(unit, unit.text ? marksOf(change, verdict) : unmarked);
  return { item: labelOf(unit), target: unit.target?.name ?? null, verdict, grounds, facts, window, background, diffs };
}

export function evidenceOfSilence(recalled: Recalled, { rule, values }: Grounds): UnitEvidence {
  const { unit } = recalled;
  return {
    item: labelOf(unit),
    target: unit.target?.name ?? null,
    verdict: null,
    grounds: { rule, values: { ...aboutUnit(recalled), ...values } },
    facts: [],
    window: null,
    background: backgroundOf(recalled),
    diffs: diffsShown(unit, unmarked),
  };
}

interface Marks {
  readonly noise: LineMarks;
  readonly edit: LineMarks;
}

const unmarked: Marks = { noise: { before: [], after: [] }, edit: { before: [], after: [] } };

function diffsShown({ diffs: { texts, fields, prepared }, target }: Unit, marks: Marks): Diff[] {
  const name = target?.name ?? null;
  const diffs: Diff[] = texts
    .filter((text) => text.beforeDigest !== text.afterDigest)
    .map(({ path, before, after }) => ({ kind: "text", path: path ?? name, before, after, ...marks }));
  if (fields.length) diffs.push({ kind: "fields", path: name, fields });
  if (prepared) diffs.push({ kind: "prepared", text: prepared });
  return diffs;
}

function marksOf({ unit, tampering, request }: Case, verdict: Verdict): Marks {
  const delta = deltaIn(unit);
  const all = {
    before: [...(delta?.removed ?? []), ...(delta?.shuffled.before ?? [])],
    after: [...(delta?.added ?? []), ...(delta?.shuffled.after ?? [])],
  };
  const none = { before: [], after: [] };
  const marks = (sides: { before: readonly Line[]; after: readonly Line[] }) => ({
    before: numbersOf(sides.before),
    after: numbersOf(sides.after),
  });
  if (verdict === "noise") return { noise: marks(all), edit: none };
  const pinned = tampering && tampering.came.length + tampering.went.length > 0;
  const unpinned = verdict === "drift" && (request.kind === "same" || unit.text?.before === "") ? all : none;
  const edit = pinned ? { before: tampering.came, after: tampering.went } : unpinned;
  const edited = new Set<Line | null>([...edit.before, ...edit.after]);
  const pairs = request.inDiff
    ? request.noise.filter(({ before, after }) => !edited.has(before) && !edited.has(after))
    : [];
  const noise = {
    before: pairs.flatMap(({ before }) => before ?? []),
    after: pairs.flatMap(({ after }) => after ?? []),
  };
  return { noise: marks(noise), edit: marks(edit) };
}

const numbersOf = (lines: readonly Line[]) => lines.map(({ number }) => number).sort((a, b) => a - b);

function backgroundOf(recalled: Recalled): { label: string; value: string }[] {
  const { unit, past } = recalled;
  const background: { label: string; value: string }[] = [];
  const add = (label: string, value: string | null | undefined) => {
    if (value?.trim()) background.push({ label, value: clip(value.trimEnd(), 2000) });
  };
  const askedBefore = Boolean(lastMatch(recalled));
  const askedAnew = past?.asked !== unit.asked?.lines;
  if (unit.module.kind === "commands") {
    add("Command", unit.module.commandLine(unit));
    add("Output", stringOf(unit.data.stdout));
  } else if (unit.asked?.shape === echoed) add("Reported now", unit.asked.lines);
  else add(askedBefore && !askedAnew ? "Asked for, as when last applied" : "Asked for now", unit.asked?.lines);
  if (askedBefore && askedAnew) add("Asked for when last applied", past?.asked);
  if (!unit.text && unit.wanted) {
    add("Checksum wanted now", unit.wanted);
    add("Checksum when last applied", past?.digest);
    add("Checksum found", unit.found);
  }
  if (!unit.diffs.prepared)
    add(
      "Corrections",
      stepsOf(unit)
        .map(({ text }) => text)
        .join("\n"),
    );
  return background;
}
