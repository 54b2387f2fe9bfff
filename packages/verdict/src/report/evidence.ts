import type { Case } from "../evidence/case.ts";
import { correctionsOf } from "../evidence/corrections.ts";
import { lastMatch, type Sighting } from "../evidence/sighting.ts";
import type { Diff, LineMarks, UnitEvidence, Verdict } from "../model.ts";
import type { Line } from "../text/lines.ts";
import { clip } from "../text/wording.ts";
import { echoed } from "../units/asked.ts";
import { commandOf } from "../units/commands.ts";
import { stringOf } from "../units/json.ts";
import { deltaIn, labelOf } from "../units/unit.ts";

type Weighed = Sighting & Partial<Pick<Case, "tampering" | "request" | "rival">>;

export function evidenceOf(weighed: Weighed, verdict: Verdict | null, reason: string): UnitEvidence {
  const { unit } = weighed;
  const { texts, fields, prepared } = unit.diffs;
  const unmarked: LineMarks = { before: [], after: [] };
  const diffs: Diff[] = texts
    .filter((text) => text.beforeDigest !== text.afterDigest)
    .map((text) => ({
      kind: "text",
      path: text.path ?? unit.target?.name ?? null,
      before: text.before,
      after: text.after,
      ...(text === unit.text ? marksOf(weighed, verdict) : { noise: unmarked, edit: unmarked }),
    }));
  if (fields.length) diffs.push({ kind: "fields", path: unit.target?.name ?? null, fields });
  if (prepared) diffs.push({ kind: "prepared", text: prepared });
  return { item: labelOf(unit), target: unit.target?.name ?? null, verdict, reason, facts: factsOf(weighed), diffs };
}

function marksOf(
  { unit, tampering, request }: Weighed,
  verdict: Verdict | null,
): { noise: LineMarks; edit: LineMarks } {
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
  const unpinned = verdict === "drift" && (request?.kind === "same" || unit.text?.before === "") ? all : none;
  const edit = pinned ? { before: tampering.came, after: tampering.went } : unpinned;
  const edited = new Set<Line | null>([...edit.before, ...edit.after]);
  const pairs = request?.inDiff
    ? request.noise.filter(({ before, after }) => !edited.has(before) && !edited.has(after))
    : [];
  const noise = {
    before: pairs.flatMap(({ before }) => before ?? []),
    after: pairs.flatMap(({ after }) => after ?? []),
  };
  return { noise: marks(noise), edit: marks(edit) };
}

const numbersOf = (lines: readonly Line[]) => lines.map(({ number }) => number).sort((a, b) => a - b);

function factsOf(weighed: Weighed): UnitEvidence["facts"] {
  const { unit, past, rival } = weighed;
  const facts: { label: string; value: string }[] = [];
  const add = (label: string, value: string | null | undefined) => {
    if (value?.trim()) facts.push({ label, value: clip(value.trimEnd(), 2000) });
  };
  const askedBefore = Boolean(lastMatch(weighed));
  const askedAnew = past?.asked !== unit.asked?.lines;
  if (unit.module.family === "command") {
    add("Command", commandOf(unit.data, unit.args));
    add("Output", stringOf(unit.data.stdout));
  } else if (unit.asked?.shape === echoed) add("Reported now", unit.asked.lines);
  else add(askedBefore && !askedAnew ? "Asked for, as when last applied" : "Asked for now", unit.asked?.lines);
  if (askedBefore && askedAnew) add("Asked for when last applied", past?.asked);
  if (!unit.text && unit.wanted) {
    add("Checksum wanted now", unit.wanted);
    add("Checksum when last applied", past?.digest);
    add("Checksum found", unit.found);
  }
  if (!unit.diffs.prepared) add("Corrections", correctionsOf(unit).join("\n"));
  if (rival)
    add(
      "Undone by",
      [rival.write.task.name, rival.write.task.playbook, rival.write.task.source].filter(Boolean).join(", "),
    );
  return facts;
}
