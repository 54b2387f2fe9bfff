import { quoted } from "../../evidence/about.ts";
import { type Case, changesEveryNewHost, repeats } from "../../evidence/case.ts";
import { commitSince, lastMatch, neverOk } from "../../evidence/recall.ts";
import { onlyReads, pathsWritten } from "../../modules/command/effects.ts";
import { alwaysRuns, changedWhenOf, type RunTask } from "../../observe/run.ts";
import { printedBy, type Unit } from "../../observe/unit.ts";
import { code } from "../../text/wording.ts";
import { adviceOf, type Cause, offending } from "../cause.ts";
import page from "./page.md?raw";

interface Values {
  readonly command: string | null;
  readonly does: "read" | "write-a-file" | "unknown";
}

/** It has been ok, but now reports changed on every host, with the very output that it was ok with. */
function lostItsGuard(change: Case): boolean {
  const { unit, known, peers, past } = change;
  if (peers.tally(unit).ok > 0) return false;
  // Each of its ok results came from a `creates` or `removes`, which it no longer has.
  if (unit.args && unit.item === undefined && unit.data.start && known.okOutput === undefined) return true;
  if (!unit.data.stdout || printedBy(unit) !== known.okOutput) return false;
  // A guard may go by something else than the output, so it takes an edit of the playbook too.
  return past?.sinceOk ? past.sinceOk.verdict === "noise" : commitSince(lastMatch(change), change.context) === "moved";
}

/** The plugin recorded nothing that could keep it from running. Without its arguments, a `creates` would not show. */
const isKnownUnguarded = ({ task, unit }: Case) => unit.args !== null && alwaysRuns(task);

const lacksGuard = (unit: Unit, task: RunTask) =>
  unit.module.kind === "commands" && !unit.module.isGuarded(unit) && (changedWhenOf(task) ?? "always") === "always";

function whatItDoes(command: string): Values["does"] {
  if (onlyReads(command)) return "read";
  return pathsWritten(command).some(({ effect }) => effect === "content") ? "write-a-file" : "unknown";
}

function valuesOf(unit: Unit): Values {
  const command = unit.module.commandLine(unit);
  return { command: command && quoted(command), does: command ? whatItDoes(command) : "unknown" };
}

const mayWrite =
  "The command may write. Use a module that compares first, skip it with `creates`, or set `changed_when` from what it prints when it acts.";

const fixes = {
  read: {
    fix: "The command only reads, so tell Ansible that it never changes anything.",
    keywords: { changed_when: false },
    warning: "A task that never reports changed never notifies its handlers. Do this only for a command that reads.",
  },
  "write-a-file": {
    fix: mayWrite,
    keywords: { args: { creates: "THE_FILE_THAT_IT_WRITES" } },
    warning: "`creates` checks that the file exists, not what it holds.",
  },
  unknown: {
    fix: mayWrite,
    keywords: { register: "result", changed_when: "'TEXT IT PRINTS WHEN IT ACTS' in result.stdout" },
    warning: "Do not silence a command that writes: that hides real changes and stops its handlers from firing.",
  },
};

const id = "unguarded-command";

export default {
  id,
  page,
  // A check skips commands.
  traits: { actsWithoutLooking: true, shownBy: "apply", canBeSilenced: true },
  test(change) {
    const { unit, task, known, past, context } = change;
    if (!lacksGuard(unit, task) || unit.modeShown === "check") return null;
    if (isKnownUnguarded(change)) return valuesOf(unit);
    // Its guard may need more than one run to come to hold.
    if (task.definition?.probes && (past?.sinceOk?.applies ?? 0) < 2 && !context.repeat) return null;
    const knownFromOtherHosts =
      (!past && known.noise?.cause === id && unit.item === undefined) || changesEveryNewHost(change);
    if (!(repeats(change) || knownFromOtherHosts) || !(neverOk(change) || lostItsGuard(change))) return null;
    // With `no_log` nothing shows whether it has a guard, so only its record can speak.
    if (unit.data.censored && (past?.sinceOk?.applies ?? 0) < 2 && !context.repeat) return null;
    return valuesOf(unit);
  },
  foresee: (unit, task) => (unit.args && lacksGuard(unit, task) ? valuesOf(unit) : null),
  reason: ({ command }) =>
    `${command ? code(command) : "The command"} has no guard, so Ansible reports it as changed whenever it runs.`,
  advise: ({ command, does }) => ({ ...adviceOf(fixes[does]), ...offending(command) }),
} satisfies Cause<Values>;
