import type { Case } from "../evidence/case.ts";
import { commitSince, neverOk } from "../evidence/sighting.ts";
import type { RunTask, Step } from "../identity/layout.ts";
import type { RunRef, TaskMemory } from "../memory/shapes.ts";
import type { CauseId, Verdict } from "../model.ts";
import { code } from "../text/wording.ts";
import { stringOf } from "../units/json.ts";
import { byCircumstances } from "./circumstances.ts";
import { type Gate, letsThrough } from "./gate.ts";
import { followUp, intended, type Ruling, undecided } from "./ruling.ts";

/** A result that a host has had so far in this run. */
export interface Footprint {
  readonly step: Step;
  readonly known: TaskMemory;
  /** Null unless it changed. */
  readonly verdict: Verdict | null;
}

export interface Trail {
  readonly changes: Footprint[];
  /** The latest results that were not skipped, newest last. */
  readonly recent: Footprint[];
  /** One of the changes was an occasion. */
  eventful: boolean;
  /** For each result that may be a follow-up, how many of the changes came before it. */
  readonly reached: Map<Step, number>;
  gate?: Gate<Footprint>;
}

/** How far back a trigger is looked for, so that a long run does not cost its square. */
export const mostSuspects = 200;

export const mayFollow = ({ handler, optional, condition }: TaskMemory) =>
  Boolean(handler || optional) || condition === "change";

export function conditionOf(step: Step): TaskMemory["condition"] {
  const text = stringOf(step.result.data.false_condition) ?? stringOf(step.units[0]?.data.false_condition);
  if (!text) return undefined;
  if (/\bis (not )?changed?\b|\.changed\b|\|\s*changed\b|['"]changed['"]\s*[\])]/.test(text)) return "change";
  return /\.(rc|std(out|err)\w*|stat|exists|status|json|matched|content|found)\b|is (not )?(failed|succe)/.test(text)
    ? "probe"
    : "other";
}

/** A change that does not come on every run, and so can be why another task ran this time. */
export const isOccasion = ({ verdict, known }: Footprint) => verdict !== "noise" || known.ok === 1;

const vocabularies = new WeakMap<RunTask, ReadonlySet<string>>();

/** The words of a task's name and target: "Reload nginx" shares one with what notifies it. */
function wordsOf(task: RunTask): ReadonlySet<string> {
  let words = vocabularies.get(task);
  if (!words) {
    const text = `${task.name.slice(0, 300).replace(/^\S+ : /, "")} ${task.steps[0]?.units[0]?.target?.name ?? ""}`;
    words = new Set(text.toLowerCase().match(/\b(?!the\b|etc\b)[a-z]{3,}/g));
    vocabularies.set(task, words);
  }
  return words;
}

/** The change that most likely set a task off. The plugin knows; otherwise the history narrows it down. */
export function triggerOf(
  step: Step,
  known: TaskMemory,
  trail: Trail,
  possible: (other: RunTask) => boolean,
): Footprint | undefined {
  const notifiedBy = step.result.hints?.notifiedBy;
  const recent = trail.changes.slice(-mostSuspects);
  const told = notifiedBy && trail.changes.findLast((change) => notifiedBy.includes(change.step.entry.id));
  if (told) return told;
  const own = [...wordsOf(step.task)];
  const [cleared, suspects] = [new Set(known.cleared), new Set(known.suspects)];
  let best: { score: number; change: Footprint } | undefined;
  for (const change of recent) {
    const { task, play } = change.step;
    if (task === step.task) continue;
    const score =
      (play === step.play ? 32 : 0) +
      (cleared.has(change.known.key) || !possible(task) ? 0 : 16) +
      (change.known.handler ? 0 : 8) +
      (suspects.has(change.known.key) ? 4 : 0) +
      (task.role === step.task.role ? 3 : 0) +
      (own.some((word) => wordsOf(task).has(word)) ? 2 : 0) +
      (/^(whole|edit|package)$/.test(task.module.family) ? 1 : 0);
    if (score >= (best?.score ?? 0)) best = { score, change };
  }
  return best?.change;
}

const mayBeHandler =
  "It had to change the host again, which is drift unless the task is a handler in the play: the plugin would tell.";

const isProbe = ({ module }: RunTask) => /^(command|probe)$/.test(module.family) || module.name === "uri";

/** Noise of tasks that act without looking, which is what handlers mostly do. */
const actions: readonly CauseId[] = ["unguarded-command", "forced-restart", "touch", "cache-refresh", "always-changed"];

const onlyActs = (change: Case, ruling: Ruling) =>
  (ruling.cause !== null && actions.includes(ruling.cause)) ||
  (ruling.cause === null && neverOk(change) && ruling.verdict !== "drift");

/** Its condition has since held for no particular reason, as when a feature is switched on. */
const ranRoutinelySince = ({ past }: Case, run: number) =>
  past?.unrest ? past.unrest.verdict === "noise" && past.unrest.run > run : (past?.matched ?? run) > run;

/** For a task that runs because a test has just failed, as under `rescue`: the run in which the test last passed. */
function passedBefore({ host, past }: Case, trail: Trail): RunRef | undefined {
  const test = trail.recent.at(-1);
  if (test?.step.result.status !== "failed") return undefined;
  const [memory] = Object.values(host.stream.tasks[test.known.key] ?? {});
  if (!memory?.ok || memory.matched === undefined) return undefined;
  // A check may run the test and skip a command that follows it in every apply.
  if (past?.unrest?.verdict === "noise") return undefined;
  const wentWithout = (past?.unrest?.run ?? past?.matched ?? -1) < memory.matched || past?.unrest?.verdict === "drift";
  return wentWithout ? host.memory.runs[memory.matched] : undefined;
}

const passCounts = new WeakMap<RunTask, number>();

function passesOf(test: RunTask | undefined): number {
  if (!test) return 0;
  const count = passCounts.get(test) ?? test.steps.filter(({ result }) => result.status === "ok").length;
  passCounts.set(test, count);
  return count;
}

/** What becomes of a unit's own verdict where its task runs only at times: as a handler, or under a condition. */
export function whenOccasional(
  change: Case,
  ruling: Ruling,
  trail: Trail,
  trigger: () => Footprint | undefined,
): Ruling {
  const { task, known, unit, host, stream, context, tampering } = change;
  if (tampering && unit.text) return ruling;
  const after = (start: string) => {
    const name = trigger()?.step.task.name;
    return followUp(name === undefined ? `${start} another task changed.` : `${start} ${code(name)} changed.`);
  };
  if (task.handler) return after("This handler ran after");
  const passed = passedBefore(change, trail);
  if (passed && onlyActs(change, ruling) && change.request.kind !== "new") {
    return byCircumstances(change, passed, true, passesOf(trail.recent.at(-1)?.step.task));
  }
  const gate = trail.gate && letsThrough(trail.gate.step, task) ? trail.gate : undefined;
  const condition = known.condition ?? gate?.known.condition;
  if (!gate && task.handler === null && (task.loadedEarly || known.optional) && trail.eventful) {
    const unannounced = task.loadedEarly && known.first === stream.runs && stream.runs > 1 && !known.added;
    if (unannounced || (known.optional && (task.loadedEarly || onlyActs(change, ruling)))) {
      if (ruling.verdict === "drift" && !neverOk(change)) return undecided(mayBeHandler);
      return after("This task runs only when another changes, as a handler does, and ran after");
    }
  }
  if (
    task.handler === null &&
    task.loadedEarly &&
    ruling.verdict === "drift" &&
    neverOk(change) &&
    trail.changes.length > 0
  ) {
    return undecided("It has changed whenever it ran, and may be a handler in the play: the plugin would tell.");
  }
  if (condition === "change" && trail.changes.length > 0)
    return after("Its condition asks whether another task changed, and it ran after");

  const skip = host.stream.skips[known.key] ?? (gate && host.stream.skips[gate.known.key]);
  const skippedIn = skip?.apply ?? (change.predicted ? skip?.check : undefined) ?? -1;
  const skipped = host.memory.runs[skippedIn];
  if (!skipped || tampering || ranRoutinelySince(change, skippedIn)) return ruling;
  const previous = gate ? gate.previous : trail.recent.at(-1);
  const looked = previous?.verdict === null && isProbe(previous.step.task);
  const probed = condition === "probe" || (condition === undefined && looked);
  const close = trail.recent.some((print) => print.verdict !== null && isOccasion(print));
  const acts = onlyActs(change, ruling);
  if (!probed && condition !== "other" && (acts ? close : previous?.verdict && isOccasion(previous))) {
    return after("This task is usually skipped, and ran after");
  }
  if (!acts || change.request.kind === "new") return ruling;
  if (probed) return byCircumstances(change, skipped, true, gate?.skipped);
  if ((change.past?.unrest?.changes ?? 0) >= 2 && ruling.verdict === "noise") return ruling;
  if (commitSince(skipped, context) === "moved" && !change.past && condition === "other") {
    return intended("The task's condition was false until the latest commits, and holds now.");
  }
  return byCircumstances(change, skipped, false);
}
