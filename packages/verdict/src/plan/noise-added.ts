import conflictingTasks from "../causes/conflicting-tasks/cause.ts";
import { adviceFor, causeOf, noiseForeseenIn } from "../causes/index.ts";
import unstableOrder from "../causes/unstable-order/cause.ts";
import volatileContent from "../causes/volatile-content/cause.ts";
import { quoted, Subject, subject } from "../evidence/about.ts";
import type { ReadOnly, TaskMemory } from "../memory/shapes.ts";
import type { CauseId } from "../model.ts";
import { isOff } from "../modules/values.ts";
import { changedWhenOf, type HostResult, notifyOf, type RunTask, sourceText, waitsForChange } from "../observe/run.ts";
import { deltaIn, type Unit } from "../observe/unit.ts";
import { wordsFor } from "../report/noise.ts";
import { reasonOf } from "../rules/index.ts";
import { code, someOf } from "../text/wording.ts";
import type { TracedResult } from "./diffs.ts";
import { Entries } from "./entries.ts";
import { type Owner, ownersIn } from "./file-owners.ts";
import type { Main } from "./main.ts";
import type { PlanEntry, PlannedNoise } from "./model.ts";
import type { TracedUnit } from "./origins.ts";
import { isSkippedByCheck } from "./restarts.ts";

type Said = Omit<PlannedNoise, keyof PlanEntry> & { readonly cause: CauseId };

const aboutUnit = ({ target, module }: Unit) => ({
  target: target?.name ?? null,
  action: module.action,
  predicted: true,
});

function saidOf(unit: Unit, { cause, values }: { cause: CauseId; values: object }): Said {
  const grounds = { rule: "known-noise", cause, values: { ...aboutUnit(unit), ...values } };
  return { cause, reason: reasonOf(grounds), advice: adviceFor(grounds) };
}

function fromLines({ judged, moving, movesUnseen }: TracedUnit): Said | null {
  const { unit } = judged.change;
  if (movesUnseen === "new")
    return saidOf(unit, { cause: volatileContent.id, values: { moved: null, hasDiff: false } });
  const [line, moves] = [...moving].find(([, { against }]) => against === "new") ?? [];
  if (line === undefined || !moves) return null;
  if (moves.isOrder) return saidOf(unit, { cause: unstableOrder.id, values: { line: quoted(line) } });
  const isTime = moves.stamps.length > 0;
  const moved = { before: quoted(line), after: quoted(moves.next ?? line), isTime };
  const said = saidOf(unit, { cause: volatileContent.id, values: { moved, hasDiff: true } });
  return isTime ? { ...said, reason: `${Subject(aboutUnit(unit))} gets the time of each run: ${code(line)}.` } : said;
}

function fromName({ judged, movingName }: TracedUnit): Said | null {
  if (!movingName) return null;
  const { unit } = judged.change;
  const name = quoted(unit.target?.name ?? "");
  const moved = { before: name, after: quoted(movingName.next ?? name), isTime: movingName.stamps.length > 0 };
  const said = saidOf(unit, { cause: volatileContent.id, values: { moved, hasDiff: true } });
  return { ...said, reason: `${Subject(aboutUnit(unit))} is named anew in each run.` };
}

const whatOwnersDo: Readonly<Record<string, string>> = {
  content: "writes the whole of",
  present: "creates",
  absent: "removes",
};

function fromOwner({ judged, origins }: TracedUnit, owner: Owner | undefined): Said | null {
  if (!owner || !origins.has("branch")) return null;
  const { unit, context } = judged.change;
  const { result, aspect } = owner;
  const other = { name: result.entry.name, playbook: context.playbook, source: sourceText(result.task) };
  const added = aspect === "content" ? deltaIn(unit)?.added[0] : undefined;
  const line = added ? quoted(added.text) : null;
  const said = saidOf(unit, { cause: conflictingTasks.id, values: { other, inAnotherPlaybook: false, line } });
  const does = whatOwnersDo[aspect] ?? `sets the ${aspect} of`;
  return {
    ...said,
    reason: `${code(other.name)} ${does} ${subject(aboutUnit(unit))}, so the two would undo each other.`,
  };
}

/** A task that was noisy already, and that the branch wires to a handler. */
function fromNotify(main: Main, result: HostResult, key: string, units: readonly TracedUnit[]): Said[] {
  const [noise, before, handlers] = [main.noiseOf(key), main.tasks.get(key)?.notifies, notifyOf(result.task)];
  if (!noise || before === undefined || handlers.length <= before) return [];
  if (!units.some(({ origins }) => origins.has("noise")) && foreseenIn(result).length === 0) return [];
  const reason = `It changes on every run, and so would now set off ${someOf(handlers.map(code))} each time.`;
  return [{ cause: noise.cause, reason, advice: wordsFor(noise.example).advice }];
}

/** What it would write may move all it likes, since it does not write on every run. */
function writesOnOccasion({ judged: { change } }: TracedUnit): boolean {
  const { task, unit } = change;
  const onlyCreates = unit.module.kind === "whole-file" && isOff(unit.args?.force);
  return waitsForChange(task) || unit.module.isGuarded(unit) || onlyCreates;
}

export const foreseenIn = ({ task, units }: HostResult) =>
  units.flatMap((unit) => {
    // A check skips only a command that has no `creates`, so its arguments need not show.
    const seen = isSkippedByCheck(unit, task) ? { ...unit, args: unit.args ?? {} } : unit.status === "changed" && unit;
    const noise = seen && noiseForeseenIn(seen, task);
    return noise ? saidOf(unit, noise) : [];
  });

/** Before the branch the task was not there, asked for something else, or had what kept it quiet. */
function wasOtherwise(main: Main, { task, host }: HostResult, key: string, units: readonly TracedUnit[]): boolean {
  const before = main.tasks.get(key);
  if (!before || main.lacks(task, key) || main.onlySkipped(host, key)) return true;
  if (before.handler || before.condition === "change") return true;
  // `changed_when` is no part of the arguments.
  const lostItsGuard = before.ok && (task.module.kind === "commands" || changedWhenOf(task) === "always");
  return Boolean(lostItsGuard) || units.some(({ judged }) => judged.change.request.kind === "new");
}

export function noiseAdded(
  main: Main,
  results: readonly HostResult[],
  known: ReadonlyMap<RunTask, ReadOnly<TaskMemory>>,
  traced: readonly TracedResult[],
): PlannedNoise[] {
  const unitsOf = new Map(traced.map(({ result, units }) => [result, units]));
  const ownerOf = ownersIn(results);
  const entries = new Entries<Said>();
  for (const result of results) {
    const units = unitsOf.get(result) ?? [];
    const key = known.get(result.task)?.key ?? "";
    const judgedNoise = units.flatMap(({ verdict, judged: { grounds, change } }) => {
      const { cause, values } = grounds;
      return verdict === "noise" && cause && !causeOf(cause).traits.teaches
        ? saidOf(change.unit, { cause, values })
        : [];
    });
    const knownCause = main.noiseOf(key)?.cause;
    const ofTask = [...foreseenIn(result), ...judgedNoise].filter(({ cause }) => cause !== knownCause);
    const isBrought = ofTask.length > 0 && wasOtherwise(main, result, key, units);
    const inLines = units.flatMap((unit) => {
      if (writesOnOccasion(unit)) return [];
      const owner = knownCause === conflictingTasks.id ? undefined : ownerOf(result, unit.judged.change.unit);
      return fromLines(unit) ?? (knownCause ? null : fromName(unit)) ?? fromOwner(unit, owner) ?? [];
    });
    const [said] = [...(isBrought ? ofTask : []), ...inLines, ...fromNotify(main, result, key, units)];
    if (said) entries.add(result, key, said.cause, said);
  }
  return entries.list();
}
