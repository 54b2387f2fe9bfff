// A task counts as fixed only where the check shows what the branch did to it. To be quiet once proves nothing.
import { causeOf } from "../causes/index.ts";
import type { ReadOnly, TaskMemory } from "../memory/shapes.ts";
import { onlyReads, pathsWritten } from "../modules/command/effects.ts";
import { changedWhenOf, type RunTask } from "../observe/run.ts";
import type { Playbook } from "../remember/playbook.ts";
import { reasonOf } from "../rules/index.ts";
import type { JudgedResult } from "../rules/judged-result.ts";
import { lineHash } from "../text/hash.ts";
import { code } from "../text/wording.ts";
import type { TracedResult } from "./diffs.ts";
import { Entries, entryOf } from "./entries.ts";
import type { Main } from "./main.ts";
import type { PlanEntry, PlannedNoise } from "./model.ts";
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

/** The line that moved goes, and nothing that moves comes. */
function dropsMovingLine(main: Main, units: readonly TracedUnit[]): boolean {
  const drops = ({ judged: { change }, lines }: TracedUnit) => {
    const before = main.unit(change.unit.host, change.known.key, change.key);
    const moved = before?.motions?.filter(({ volatile }) => volatile) ?? [];
    const gone = [...lines.keys()].flatMap((line) => (line.startsWith("-") ? line.slice(1) : []));
    return gone.some((text) => moved.some(({ from, to }) => to === text || from === lineHash(text)));
  };
  return units.some(drops) && units.every(({ moving, movesUnseen }) => moving.size === 0 && !movesUnseen);
}

function howFixed(main: Main, task: RunTask, key: string, cause: string, units: readonly TracedUnit[]): string | null {
  const { traits, foresee } = causeOf(cause);
  if (traits.actsWithoutLooking && (task.handler || task.definition?.afterChangeOf.length))
    return "It now runs only after another task changed.";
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
  for (const { result, known: now, worst, evidence } of judged) {
    const grounds = evidence[0]?.grounds;
    if (!worst && grounds && (main.lacks(result.task, now.key) || main.noiseOf(now.key)))
      entries.add(result, now.key, "", said(now.key, reasonOf(grounds)));
  }
  for (const [task, { key }] of known) {
    if (!(main.noiseOf(key) || main.lacks(task, key)) || !hidesWrite(task)) continue;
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
  return after.flatMap((known) => {
    const cause = main.noiseOf(known.key)?.cause;
    if (!cause) return [];
    const task = tasks.get(known.key);
    const units = traced.flatMap((each) => (each.taskKey === known.key ? each.units : []));
    const whereGone = known.noise?.replaced
      ? "A module that compares first has taken its place."
      : known.removed && "It is gone from the playbook, or has become a handler.";
    const reason = task ? howFixed(main, task, known.key, cause, units) : whereGone;
    return reason
      ? { ...entryOf(known), hosts: [...(task?.peers.hostsThatRan ?? [])], cause, reason, advice: null }
      : [];
  });
}
