import { Subject } from "../evidence/about.ts";
import type { Case } from "../evidence/case.ts";
import { isFound, searchBehind } from "../evidence/found-by-probe.ts";
import { isUnusualChange } from "../evidence/progress.ts";
import { commitSince, type Recalled } from "../evidence/recall.ts";
import type { RunRef } from "../memory/shapes.ts";
import { skippedByCondition } from "../observe/conditions.ts";
import { wouldHaveRun } from "../observe/unit.ts";
import { code, counted } from "../text/wording.ts";
import { matchIf, rule, type Section } from "./rule.ts";
import { during, howItStands } from "./wording.ts";

const isNewItem = ({ past }: Case) => past?.matched === undefined;

/** The last run in which the task had nothing to do here, if nothing of the playbook's can have brought the item since. */
function lastIdle(change: Case): RunRef | undefined {
  const { host, known, context, progress, peers } = change;
  const idle = host.memory.runs[host.stream.skips[known.key]?.idle ?? -1];
  const spared = peers.count("ok") + peers.count("skipped");
  const afterRollout = progress.changes.some(({ verdict }) => verdict === "intended");
  const everywhere = spared === 0 && peers.count("changed") > 1;
  const quietPlaybook = commitSince(idle, context) === "same" && !afterRollout && !everywhere;
  return quietPlaybook || spared >= peers.count("changed") ? idle : undefined;
}

function isGuardedByProbe({ task: { definition }, known, progress }: Recalled): boolean {
  if (definition)
    return definition.probes && !progress.changes.some(({ result }) => definition.afterChangeOf.includes(result.task));
  if (known.condition) return known.condition === "probe";
  // Older releases do not name the condition, and one that asks about a change would have had a change to ask about.
  const previous = progress.recent.at(-1)?.result.task.module.kind;
  return (previous === "probe" || previous === "commands") && !progress.recent.some(isUnusualChange);
}

const sparedCounts = new WeakMap<object, number>();

/**
 * For a command that would have run: the last run in which it was not needed. A probe that a check skips lets the
 * command through on every host, so others must have gone without it, or this host in an earlier check.
 */
export function lastNotNeeded(recalled: Recalled): { run: RunRef; spared: number } | undefined {
  const { host, known, task, context } = recalled;
  const skip = host.stream.skips[known.key];
  const run = host.memory.runs[Math.max(skip?.apply ?? -1, skip?.check ?? -1)];
  if (!run || !isGuardedByProbe(recalled)) return undefined;
  const spared = sparedCounts.get(task) ?? task.results.filter((result) => skippedByCondition(result, true)).length;
  sparedCounts.set(task, spared);
  const inEarlierCheck = commitSince(host.memory.runs[skip?.check ?? -1], context) === "same";
  return spared * 2 >= task.results.length || inEarlierCheck ? { run, spared } : undefined;
}

export const whatAProbeFound: Section = {
  title: "The task acts on what a probe found",
  applies: ({ unit }) => unit.item !== undefined || unit.status === "skipped",
  rules: [
    rule({
      id: "would-have-run",
      verdict: "drift",
      when: "A check skipped a command whose condition asks about the host, and now holds. It does not on most hosts, or did not in an earlier check. Ansible counts no change, but a finding opens.",
      test(change) {
        const { unit } = change;
        const before = wouldHaveRun(unit) ? lastNotNeeded(change) : undefined;
        return before
          ? {
              values: { command: unit.module.commandLine(unit)?.slice(0, 2000) ?? null, spared: before.spared },
              clean: before.run,
            }
          : null;
      },
      reason(values) {
        const others = values.spared ? `, though not on ${counted(values.spared, "other host")}` : "";
        return `The host changed outside Ansible ${during(values)}: ${values.command ? code(values.command) : "the command"} is guarded by a probe, and would now have to run${others}.`;
      },
    }),
    rule({
      id: "old-files",
      verdict: "intended",
      when: "It goes over files that a search found by their age, such as old logs.",
      test: (change) =>
        matchIf(isNewItem(change) && change.stream.runs > 1 && searchBehind(change.unit, change.progress)?.byAge),
      reason: (values) => `${Subject(values)} has become old enough for this task to see to it.`,
    }),
    rule({
      id: "turned-up",
      verdict: "drift",
      when: "It goes over what a search found, and has a new item to put right, such as a world-writable file. It had none at the same commit, or has none on most hosts.",
      test(change) {
        const clean =
          isNewItem(change) && isFound(change.unit, change.task, change.progress) ? lastIdle(change) : undefined;
        return clean ? { values: {}, clean } : null;
      },
      reason(values) {
        const detail = howItStands(values);
        return `${Subject(values)} turned up outside Ansible ${during(values)}, and is not as this task wants${detail ? `: ${detail}` : ""}.`;
      },
    }),
  ],
};
