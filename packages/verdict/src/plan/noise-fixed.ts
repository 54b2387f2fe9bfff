// A task counts as fixed only where the check shows what the branch did to it. To be quiet once proves nothing.

import forcedRestart from "../causes/forced-restart/cause.ts";
import { causeOf } from "../causes/index.ts";
import volatileContent from "../causes/volatile-content/cause.ts";
import { lastMatch } from "../evidence/recall.ts";
import type { ReadOnly, TaskMemory } from "../memory/shapes.ts";
import type { CauseId } from "../model.ts";
import { onlyReads, pathsWritten } from "../modules/command/effects.ts";
import { diffsOf } from "../modules/diffs.ts";
import { moduleOf } from "../modules/index.ts";
import { changedWhenOf, type RunTask, waitsForChange } from "../observe/run.ts";
import type { Playbook } from "../remember/playbook.ts";
import { reasonOf } from "../rules/index.ts";
import type { JudgedResult } from "../rules/judged-result.ts";
import { stampsIn } from "../text/clock.ts";
import { linesOf } from "../text/lines.ts";
import { code } from "../text/wording.ts";
import type { TracedResult } from "./diffs.ts";
import { Entries, entryOf } from "./entries.ts";
import type { Main } from "./main.ts";
import type { PlanEntry, PlannedNoise } from "./model.ts";
import { isKnownToMove } from "./moving-lines.ts";
import { foreseenIn } from "./noise-added.ts";
import type { TracedUnit } from "./origins.ts";

const commandOf = ({ results, module }: RunTask) => {
  const unit = results[0]?.units[0];
  return (unit && module.commandLine(unit)) ?? "";
};

const hidesWrite = (task: RunTask) => changedWhenOf(task) === "never" && pathsWritten(commandOf(task)).length > 0;

function guardOf(task: RunTask): string | null {
  if (task.results.some(({ units }) => units.some((unit) => task.module.isGuarded(unit))))
    return "The command now has a guard.";
  if (changedWhenOf(task) === "tested") return "Its `changed_when` now tests what it did.";
  if (changedWhenOf(task) !== "never") return null;
  const doubt = onlyReads(commandOf(task)) ? "" : " Make sure that it only reads: nothing in a check shows that.";
  return `It no longer reports a change.${doubt}`;
}

function movedOnMain(main: Main, { judged: { change }, lines }: TracedUnit): boolean {
  const before = main.unit(change.unit.host, change.known.key, change.key);
  const gone = [...lines.keys()].flatMap((line) => (line.startsWith("-") ? line.slice(1) : []));
  const asked = new Set(linesOf(change.unit.asked?.lines ?? ""));
  const askedBefore = linesOf(before?.asked ?? "").filter((line) => !asked.has(line));
  if ([...gone, ...askedBefore].some((line) => isKnownToMove(line, before))) return true;
  // One apply shows no move, but a line that holds its time of day was not written by hand.
  const appliedAt = before?.ok ? undefined : lastMatch(change)?.at;
  return gone.some((line) => appliedAt && stampsIn("", line, appliedAt).some((stamp) => /:|\d{10}/.test(stamp)));
}

/** The line that moved goes, and nothing that moves comes. */
const dropsMovingLine = (main: Main, units: readonly TracedUnit[]) =>
  units.every(({ moving, movesUnseen }) => moving.size === 0 && !movesUnseen) &&
  units.some((unit) => unit.origins.has("branch") && movedOnMain(main, unit));

/** The plugin showed that it is no handler, and it has never done anything but restart. */
function alwaysRestarted(main: Main, key: string): boolean {
  const task = main.tasks.get(key);
  if (!task?.definition || task.handler || task.condition || task.ok) return false;
  const module = moduleOf(task.module);
  return main.units(task.witness, key).some(({ asked }) => {
    const args = Object.fromEntries(linesOf(asked ?? "").map((line) => line.split(": ", 2)));
    return module.routine({ status: "changed", data: {}, args, diffs: diffsOf(undefined, false) }) === "restart";
  });
}

/** A task's noise is reported only once it has repeated, and a branch may fix it before that. */
function causeOnMain(main: Main, key: string, units: readonly TracedUnit[]): CauseId | undefined {
  if (main.noiseOf(key)) return main.noiseOf(key)?.cause;
  if (alwaysRestarted(main, key)) return forcedRestart.id;
  return dropsMovingLine(main, units) ? volatileContent.id : undefined;
}

/** Without the plugin, a handler that noise sets off on every run looks like any task. One that has not moved was one. */
function wasHandlerAlready(main: Main, { handler, source }: RunTask, key: string): boolean {
  const before = main.tasks.get(key);
  if (!handler || !before || before.definition) return false;
  return Boolean(before.intermittent) || (before.file === source?.file && before.line === source.line);
}

function howFixed(main: Main, task: RunTask, key: string, cause: string, units: readonly TracedUnit[]): string | null {
  const { traits, foresee } = causeOf(cause);
  if (wasHandlerAlready(main, task, key)) return null;
  if (traits.actsWithoutLooking && waitsForChange(task)) return "It now runs only after another task changed.";
  if (traits.canBeSilenced && task.module.kind === "commands") return guardOf(task);
  if (traits.teaches === "volatile" && dropsMovingLine(main, units))
    return "The line that moved is gone. The next apply changes the hosts once more, to take it out.";
  if (!main.lacks(task, key) || task.peers.hostsThatRan.size === 0) return null;
  if (task.results.every(({ status }) => status === "ok" || status === "skipped"))
    return "As the branch has it, it is ok on every host.";
  const stillActs = !foresee || task.results.some((result) => foreseenIn(result).length > 0);
  return stillActs ? null : "As the branch has it, it no longer acts on every run.";
}

export function silencedBy(main: Main, { known }: Playbook, judged: readonly JudgedResult[]): PlannedNoise[] {
  const entries = new Entries<Omit<PlannedNoise, keyof PlanEntry>>();
  const said = (key: string, reason: string) => ({ cause: main.noiseOf(key)?.cause ?? null, reason, advice: null });
  // A handler that nothing has set off so far is unknown without being new.
  const isBrought = (task: RunTask, key: string) => main.lacks(task, key) && (!task.handler || main.tasks.has(key));
  for (const { result, known: now, worst, evidence } of judged) {
    const grounds = evidence[0]?.grounds;
    if (!worst && grounds && (isBrought(result.task, now.key) || main.noiseOf(now.key)))
      entries.add(result, now.key, "", said(now.key, reasonOf(grounds)));
  }
  for (const [task, { key }] of known) {
    if (!(main.noiseOf(key) || isBrought(task, key)) || !hidesWrite(task)) continue;
    const reason = `${code(commandOf(task))} writes, and \`changed_when: false\` hides that.`;
    for (const result of task.results) entries.add(result, key, "", said(key, reason));
  }
  return entries.list();
}

/** `after` are the stream's tasks as the check leaves them. */
export function noiseFixed(
  main: Main,
  { present }: Playbook,
  after: readonly ReadOnly<TaskMemory>[],
  traced: readonly TracedResult[],
): PlannedNoise[] {
  const tasks = new Map([...present].map(([{ key }, task]) => [key, task]));
  const unitsByTask = new Map<string, TracedUnit[]>();
  for (const { taskKey, units } of traced)
    for (const unit of units) unitsByTask.get(taskKey)?.push(unit) ?? unitsByTask.set(taskKey, [unit]);
  return after.flatMap((known) => {
    const units = unitsByTask.get(known.key) ?? [];
    const cause = causeOnMain(main, known.key, units);
    if (!cause) return [];
    const task = tasks.get(known.key);
    const whereGone = known.noise?.replaced
      ? "A module that compares first has taken its place."
      : known.removed && "It is gone from the playbook, or has become a handler.";
    const reason = task ? howFixed(main, task, known.key, cause, units) : whereGone;
    return reason
      ? { ...entryOf(known), hosts: [...(task?.peers.hostsThatRan ?? [])], cause, reason, advice: null }
      : [];
  });
}
