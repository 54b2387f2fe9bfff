import checkModeArtifact from "../causes/check-mode-artifact/cause.ts";
import type { Judgement } from "../model.ts";
import { alwaysRuns, changedWhenOf, type HostResult, notifyOf } from "../observe/run.ts";
import type { Playbook } from "../remember/playbook.ts";
import { messageOf } from "../report/build-outcome.ts";
import { stampsIn } from "../text/clock.ts";
import { code, codeUpTo, someOf, withoutHost } from "../text/wording.ts";
import { isListed, type TracedResult } from "./diffs.ts";
import { Entries, entryOf } from "./entries.ts";
import type { Main } from "./main.ts";
import type { PlanEntry, Unseen } from "./model.ts";
import type { TracedUnit } from "./origins.ts";
import { isSkippedByCheck, isSkippedFollower } from "./restarts.ts";
import { hidesContent } from "./sides.ts";

function blindTo({ units: [unit], task }: HostResult): string {
  const command = unit?.module.commandLine(unit);
  const blind = command ? `A check does not run ${code(command)}.` : "Its module cannot predict what it would change.";
  // The check has not set these off, so they are not among the restarts.
  const handlers = changedWhenOf(task) === "never" ? [] : notifyOf(task).map(code);
  return handlers.length > 0 ? `${blind} A change would also set off ${someOf(handlers)}.` : blind;
}

const commandIn = (asked: string | undefined) => asked?.split("\n", 1)[0];

/** A variable can change a command whose task is written as before, or give its loop another item. */
function asksAnew(main: Main, { host, task, units }: HostResult, key: string, check: Check): boolean {
  // What it takes from other tasks' results differs in any check.
  if (task.definition?.variables.some((name) => check.registered.has(name))) return false;
  if (main.onlySkipped(host, key)) return alwaysRuns(task);
  const known = main.units(host, key);
  const commands = new Set(known.flatMap(({ asked }) => commandIn(asked) ?? []));
  if (commands.size === 0 || known.some(({ motions }) => motions?.some(({ volatile }) => volatile))) return false;
  return units.some(({ asked }) => {
    const command = commandIn(asked?.lines);
    return command !== undefined && !commands.has(command) && stampsIn("", command, check.startedAt).length === 0;
  });
}

interface Check {
  readonly startedAt: string;
  /** The variables that hold tasks' results. */
  readonly registered: ReadonlySet<string | null | undefined>;
}

function mayHideChange(traced: TracedUnit): boolean {
  const { change, grounds } = traced.judged;
  const isMispredicted = grounds.cause === checkModeArtifact.id && change.unit.text === null;
  return isListed(traced) && !traced.origins.has("branch") && (hidesContent(change.unit) || isMispredicted);
}

const hiddenReason = "It shows no diff and reports a change anyway, so one by this branch would not stand out.";

/** What an apply may do that the check does not show. That which the branch brings comes first. */
export function unseenIn(
  main: Main,
  results: readonly HostResult[],
  playbook: Playbook,
  { proofs, notes }: Judgement,
  stopped: ReadonlyMap<string, string>,
  traced: readonly TracedResult[],
  startedAt: string,
): Unseen[] {
  const registered = new Set([...playbook.known.keys()].map(({ entries }) => entries[0]?.hints?.register));
  const hidden = new Set(traced.flatMap(({ result, units }) => (units.some(mayHideChange) ? result : [])));
  const noteAt = new Map(notes.map((note) => [note.position, note]));
  const lastFailures = new Map(
    results.flatMap((result) => (result.status === "failed" ? [[result.host, result]] : [])),
  );
  const entries = new Entries<Omit<Unseen, keyof PlanEntry>>();
  for (const result of results) {
    const { position, host, task } = result;
    const key = playbook.known.get(task)?.key ?? "";
    const note = noteAt.get(position);
    const add = (kind: Unseen["kind"], reason: string) => {
      const brought = main.lacks(task, key) || asksAnew(main, result, key, { startedAt, registered });
      entries.add(result, key, `${kind} ${brought} ${withoutHost(reason, host)}`, { kind, reason, brought });
    };
    const isBlind = proofs?.[position] === "blind" || result.units.some((unit) => isSkippedByCheck(unit, task));
    if (stopped.get(host) === "failed" && lastFailures.get(host) === result) {
      const why = `It failed, so the tasks after it were not checked: ${codeUpTo(messageOf(result), 300)}.`;
      add("failed", note ? `${why} ${note.text}` : why);
    } else if (isBlind && !isSkippedFollower(result)) add("blind", blindTo(result));
    else if (note && note.kind !== "dry-run-failure") add(note.kind, note.text);
    else if (hidden.has(result)) add("maybe-blind", hiddenReason);
  }
  const leftOut = playbook.absences.leftOut.map((known): Unseen => {
    return { ...entryOf(known), kind: "left-out", reason: "Tags left it out of this check.", brought: false };
  });
  const rank = ({ kind, brought }: Unseen) => (kind === "failed" ? 0 : brought ? 1 : 2);
  return [...entries.list().sort((a, b) => rank(a) - rank(b)), ...leftOut];
}
