import type { Case } from "../evidence/case.ts";
import type { Ruling } from "../judge/ruling.ts";
import { type Advice, type CauseId, type CausePage, causeIds } from "../model.ts";
import { alwaysChanged } from "./always-changed/rule.ts";
import { appendingEdit } from "./appending-edit/rule.ts";
import { cacheRefresh } from "./cache-refresh/rule.ts";
import type { Cause } from "./cause.ts";
import { checkModeArtifact } from "./check-mode-artifact/rule.ts";
import { conflictingTasks } from "./conflicting-tasks/rule.ts";
import { forcedRestart } from "./forced-restart/rule.ts";
import { moduleMismatch } from "./module-mismatch/rule.ts";
import { remoteArchive } from "./remote-archive/rule.ts";
import { touch } from "./touch/rule.ts";
import { unguardedCommand } from "./unguarded-command/rule.ts";
import { unsaltedHash } from "./unsalted-hash/rule.ts";
import { unstableOrder } from "./unstable-order/rule.ts";
import { volatileContent } from "./volatile-content/rule.ts";

/** In the order in which they are tried: where two apply, the first is the one to fix. */
const causes: Readonly<Record<CauseId, Cause>> = {
  "unguarded-command": unguardedCommand,
  touch,
  "forced-restart": forcedRestart,
  "cache-refresh": cacheRefresh,
  "check-mode-artifact": checkModeArtifact,
  "unsalted-hash": unsaltedHash,
  "appending-edit": appendingEdit,
  "volatile-content": volatileContent,
  "unstable-order": unstableOrder,
  "conflicting-tasks": conflictingTasks,
  "remote-archive": remoteArchive,
  "module-mismatch": moduleMismatch,
  "always-changed": alwaysChanged,
};

const inOrder = Object.values(causes);

export function noiseIn(change: Case): Ruling | null {
  for (const cause of inOrder) {
    const reason = cause.explain(change);
    if (reason) return { verdict: "noise", cause: cause.id, reason };
  }
  return null;
}

export function adviceFor(cause: CauseId, change: Case): Advice {
  return { snippet: null, warning: null, offendingLine: null, otherTask: null, ...causes[cause].advise(change) };
}

export const causePages: readonly CausePage[] = causeIds.map((id) => {
  const [heading = "", ...body] = causes[id].page.split("\n");
  return { id, title: heading.replace(/^# /, ""), markdown: body.join("\n").trim() };
});
