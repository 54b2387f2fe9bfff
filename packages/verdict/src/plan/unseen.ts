import type { Judgement } from "../model.ts";
import type { HostResult } from "../observe/run.ts";
import type { Playbook } from "../remember/playbook.ts";
import { messageOf } from "../report/build-outcome.ts";
import { clip, code, withoutHost } from "../text/wording.ts";
import { Entries, entryOf } from "./entries.ts";
import type { Main } from "./main.ts";
import type { PlanEntry, Unseen } from "./model.ts";
import { isSkippedFollower } from "./restarts.ts";

function blindTo({ units: [unit] }: HostResult): string {
  const command = unit?.module.commandLine(unit);
  return command ? `A check does not run ${code(command)}.` : "Its module cannot predict what it would change.";
}

/** A variable can change a command whose task is written as before. */
function asksAnew(main: Main, { host, units }: HostResult, key: string, { keyOf }: Playbook): boolean {
  return units.some((unit) => {
    const [command] = main.unit(host, key, keyOf(unit))?.asked?.split("\n") ?? [];
    return command !== undefined && unit.asked !== null && !unit.asked.lines.startsWith(`${command}\n`);
  });
}

/** What an apply may do that the check does not show. That which the branch brings comes first. */
export function unseenIn(
  main: Main,
  results: readonly HostResult[],
  playbook: Playbook,
  { proofs, notes }: Judgement,
  stopped: ReadonlyMap<string, string>,
): Unseen[] {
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
      const brought = main.lacks(task, key) || asksAnew(main, result, key, playbook);
      entries.add(result, key, `${kind} ${brought} ${withoutHost(reason, host)}`, { kind, reason, brought });
    };
    if (stopped.get(host) === "failed" && lastFailures.get(host) === result) {
      const why = `It failed, so the tasks after it were not checked: ${code(clip(messageOf(result), 400))}.`;
      add("failed", note ? `${why} ${note.text}` : why);
    } else if (proofs?.[position] === "blind" && !isSkippedFollower(result)) add("blind", blindTo(result));
    else if (note && note.kind !== "dry-run-failure") add(note.kind, note.text);
  }
  const leftOut = playbook.absences.leftOut.map((known): Unseen => {
    return { ...entryOf(known), kind: "left-out", reason: "Tags left it out of this check.", brought: false };
  });
  const rank = ({ kind, brought }: Unseen) => (kind === "failed" ? 0 : brought ? 1 : 2);
  return [...entries.list().sort((a, b) => rank(a) - rank(b)), ...leftOut];
}
