import type { About } from "../evidence/about.ts";
import type { Case } from "../evidence/case.ts";
import type { Advice, CauseId, CausePage, Grounds } from "../model.ts";
import { alwaysRuns, type RunTask } from "../observe/run.ts";
import type { Unit } from "../observe/unit.ts";
import alwaysChanged from "./always-changed/cause.ts";
import appendingEdit from "./appending-edit/cause.ts";
import cacheRefresh from "./cache-refresh/cause.ts";
import type { Cause } from "./cause.ts";
import checkModeArtifact from "./check-mode-artifact/cause.ts";
import conflictingTasks from "./conflicting-tasks/cause.ts";
import forcedRestart from "./forced-restart/cause.ts";
import moduleMismatch from "./module-mismatch/cause.ts";
import remoteArchive from "./remote-archive/cause.ts";
import touch from "./touch/cause.ts";
import unguardedCommand from "./unguarded-command/cause.ts";
import unsaltedHash from "./unsalted-hash/cause.ts";
import unstableOrder from "./unstable-order/cause.ts";
import volatileContent from "./volatile-content/cause.ts";

/** In the order in which they are tried: where two apply, the first is the one to fix. */
const causes: readonly Cause[] = [
  unguardedCommand,
  touch,
  forcedRestart,
  cacheRefresh,
  checkModeArtifact,
  unsaltedHash,
  appendingEdit,
  volatileContent,
  unstableOrder,
  conflictingTasks,
  remoteArchive,
  moduleMismatch,
  alwaysChanged,
];

export const causeIds: readonly CauseId[] = causes.map(({ id }) => id);
const byId = new Map(causes.map((cause) => [cause.id, cause]));

export const causeOf = (id: CauseId | undefined): Cause => byId.get(id ?? "") ?? alwaysChanged;

export function noiseIn(change: Case): { cause: CauseId; values: object } | null {
  for (const cause of causes) {
    const values = cause.test(change);
    if (values) return { cause: cause.id, values };
  }
  return null;
}

export function noiseForeseenIn(unit: Unit, task: RunTask): { cause: CauseId; values: object } | null {
  if (task.handler || !alwaysRuns(task)) return null;
  for (const cause of causes) {
    const values = cause.foresee?.(unit, task);
    if (values) return { cause: cause.id, values };
  }
  return null;
}

export function adviceFor({ cause, values }: Grounds): Advice {
  const none = { snippet: null, warning: null, offendingLine: null, otherTask: null };
  return { ...none, ...causeOf(cause).advise(values as About) };
}

export const causePages: readonly CausePage[] = causes.map(({ id, page }) => {
  const [heading = "", ...body] = page.split("\n");
  return { id, title: heading.replace(/^# /, ""), markdown: body.join("\n").trim() };
});
