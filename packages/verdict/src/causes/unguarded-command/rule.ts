import type { Case } from "../../evidence/case.ts";
import { commitSince, lastMatch, neverOk } from "../../evidence/sighting.ts";
import { clip, code } from "../../text/wording.ts";
import { commandOf, onlyReads, outputOf, pathsWritten } from "../../units/commands.ts";
import { argumentsOf, type Cause, repeats, snippet } from "../cause.ts";
import page from "./page.md?raw";

/** It has been ok, but now reports changed on every host, with the very output that it was ok with. */
function lostItsGuard(change: Case): boolean {
  const { unit, known, peers, past } = change;
  // Each of its ok results came from a `creates` or `removes`, which it no longer has.
  if (unit.args && unit.item === undefined && unit.data.start && known.okOutput === undefined)
    return peers.tally(unit).ok === 0;
  if (!unit.data.stdout || outputOf(unit) !== known.okOutput || peers.tally(unit).ok > 0) return false;
  // A guard may go by something else than the output, so it takes an edit of the playbook too.
  return past?.unrest ? past.unrest.verdict === "noise" : commitSince(lastMatch(change), change.context) === "moved";
}

export const unguardedCommand: Cause = {
  id: "unguarded-command",
  page,
  explain(change) {
    const { unit, task, known } = change;
    if (unit.module.family !== "command" || unit.args?.creates || unit.args?.removes || unit.tell === "check")
      return null;
    const tests = task.entries[0]?.hints?.changedWhen;
    if (tests?.some((test) => !/^(true|yes)$/i.test(test.trim()))) return null;
    const command = commandOf(unit.data, unit.args);
    const established = !change.past && known.noise?.cause === "unguarded-command" && unit.item === undefined;
    if (!(repeats(change) || established) || !(neverOk(change) || lostItsGuard(change))) return null;
    // With `no_log` nothing shows whether it has a guard, so only its record can speak.
    if (unit.data.censored && (change.past?.unrest?.applies ?? 0) < 2 && !change.context.repeat) return null;
    return `${command ? code(command) : "The command"} has no guard, so Ansible reports it as changed whenever it runs.`;
  },
  advise(change) {
    const command = commandOf(change.unit.data, change.unit.args);
    if (!command)
      return { fix: "Give the command a guard: `creates`, `removes`, or a `changed_when` that reads its output." };
    const args = { cmd: command, ...argumentsOf(change, "chdir") };
    const offendingLine = clip(command, 500);
    if (onlyReads(command)) {
      return {
        fix: "The command only reads, so tell Ansible that it never changes anything.",
        snippet: snippet(change, args, { changed_when: false }),
        warning:
          "A task that never reports changed never notifies its handlers. Do this only for a command that reads.",
        offendingLine,
      };
    }
    const created = pathsWritten(command).find(({ effect }) => effect === "content")?.path;
    const guard = { register: "result", changed_when: "'TEXT IT PRINTS WHEN IT ACTS' in result.stdout" };
    return {
      fix: "The command may write. Use a module that compares first, skip it with `creates`, or set `changed_when` from what it prints when it acts.",
      snippet: created ? snippet(change, { ...args, creates: created }) : snippet(change, args, guard),
      warning: created
        ? "`creates` checks that the file exists, not what it holds."
        : "Do not silence a command that writes: that hides real changes and stops its handlers from firing.",
      offendingLine,
    };
  },
};
