// A result that reports ok gets no verdict, but may be known to have written all the same.
import { causeOf } from "../causes/index.ts";
import { type About, quoted, Subject } from "../evidence/about.ts";
import type { Recalled } from "../evidence/recall.ts";
import { allPathsWritten, onlyReads, plainlyWrites, printsEachChange } from "../modules/command/effects.ts";
import { isTouch } from "../modules/fields.ts";
import { printedBy } from "../observe/unit.ts";
import { code } from "../text/wording.ts";

export interface SilenceRule {
  readonly id: string;
  readonly when: string;
  test(recalled: Recalled): object | null;
  reason(values: About): string;
}

const wroteButOk: SilenceRule = {
  id: "wrote-but-ok",
  when: "Its diff or its message shows a write, yet it reports ok.",
  test({ unit, result }) {
    const { text, diffs, module } = unit;
    const differs = text ? text.beforeDigest !== text.afterDigest : diffs.fields.some((field) => !isTouch(field));
    // Other modules fill in both sides whether or not they act.
    const diffIsTrusted = module.comparesFirst || result.entry.hints?.changedWhen !== undefined;
    return (differs && diffIsTrusted) || module.saysItWrote(unit) ? {} : null;
  },
  reason: (values) =>
    `${Subject(values)} ${values.predicted ? "would be" : "was"} written, as the result shows, yet the task reports ok.`,
};

const silencedCommand: SilenceRule = {
  id: "silenced-command",
  when: "A command that writes reports ok through `changed_when: false`, or prints just what it did while it was noisy.",
  test({ unit, result, known }) {
    const tests = result.entry.hints?.changedWhen;
    const printed = (tests || known.noise) && printedBy(unit);
    const command = printed && unit.module.commandLine(unit);
    if (!command) return null;
    const wasNoisy = known.noise !== undefined && causeOf(known.noise.cause).traits.canBeSilenced;
    const neverChanges = tests?.some((test) => /^(false|no)$/i.test(test.trim()));
    const silenced = neverChanges
      ? plainlyWrites(command) || (wasNoisy && !onlyReads(command))
      : wasNoisy && printed === known.changedOutput && plainlyWrites(command) && !printsEachChange(command);
    return silenced ? { command: quoted(command) } : null;
  },
  reason: ({ command }: About & { command: string }) =>
    `${code(command)} ran and is not a command that only reads, yet the task reports ok.`,
};

export const silenceRules = [wroteButOk, silencedCommand];

/** A role may keep quiet about its own temporary files. */
function writesOnlyScratch({ unit, recording }: Recalled): boolean {
  const command = unit.module.commandLine(unit);
  const paths = command ? allPathsWritten(command) : unit.target && [unit.target.name];
  return paths !== null && paths.length > 0 && paths.every((path) => recording.scratch.holds(unit.host, path));
}

export function silencedWrite(recalled: Recalled): { rule: string; values: object } | null {
  for (const { id, test } of silenceRules) {
    const values = test(recalled);
    if (values) return writesOnlyScratch(recalled) ? null : { rule: id, values };
  }
  return null;
}
