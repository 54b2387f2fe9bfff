import { causeOf } from "../causes/index.ts";
import type { Case } from "../evidence/case.ts";
import { type GuardedInclude, isUnusualChange } from "../evidence/progress.ts";
import { commitSince, neverOk } from "../evidence/recall.ts";
import { triggerOf } from "../evidence/trigger.ts";
import type { RunRef } from "../memory/shapes.ts";
import { type Condition, includes } from "../observe/conditions.ts";
import { code } from "../text/wording.ts";
import { eitherMoved, hostMoved, hostsSpared, unclear, wasInOrder } from "./circumstances.ts";
import { matchIf, type Ruling, rule, type Section } from "./rule.ts";

/** Taken by itself, it would be noise of a task that acts without looking, or has nothing to say of the host. */
const onlyActs = (change: Case, own: Ruling) =>
  (own.cause !== undefined && causeOf(own.cause).traits.actsWithoutLooking === true) ||
  (neverOk(change) && own.verdict !== "drift");

const includeAround = ({ progress: { include }, task }: Case): GuardedInclude | undefined =>
  include && includes(include.result, include.first, task) ? include : undefined;

/** The change that its condition names, where the plugin recorded that. */
const changeAskedAbout = ({ task, progress }: Case) =>
  progress.changes.findLast(({ result }) => task.definition?.afterChangeOf.includes(result.task));

function conditionOn(change: Case): Condition | undefined {
  const { definition } = change.task;
  if (!definition) return change.known.condition ?? includeAround(change)?.known.condition;
  if (changeAskedAbout(change)) return "change";
  return definition.probes ? "probe" : "other";
}

const after = (change: Case) => ({
  values: { trigger: triggerOf(change.result, change.known, change.progress)?.result.task.name ?? null },
});
const changed = ({ trigger }: { trigger: string | null }) =>
  `${trigger === null ? "another task" : code(trigger)} changed.`;

/** For a task that runs because a test has just failed, as under `rescue`: the run in which the test last passed. */
function testLastPassed(change: Case, own: () => Ruling): RunRef | undefined {
  const { host, past, progress, request } = change;
  const test = change.task.definition?.rescue ? progress.lastFailure : progress.recent.at(-1);
  if (test?.result.status !== "failed" || request.kind === "new") return undefined;
  // In a loop, the items that still pass say nothing of the one that fails.
  const [tested] = Object.values(host.stream.tasks[test.known.key] ?? {}).filter(
    ({ matched }) => matched !== undefined && host.memory.runs[matched]?.id !== change.context.id,
  );
  if (!tested?.ok || tested.matched === undefined) return undefined;
  // A check may run the test and skip a command that follows it in every apply.
  if (past?.sinceOk?.verdict === "noise") return undefined;
  const wentWithout =
    (past?.sinceOk?.run ?? past?.matched ?? -1) < tested.matched || past?.sinceOk?.verdict === "drift";
  return wentWithout && onlyActs(change, own()) ? host.memory.runs[tested.matched] : undefined;
}

/** The json callback does not say which tasks of a play are its handlers. */
function behavesLikeHandler(change: Case, own: () => Ruling): boolean {
  const { task, known, stream, progress } = change;
  if (task.handler !== null || includeAround(change) || !progress.hadUnusualChange) return false;
  const appearedUnannounced = known.first === stream.runs && stream.runs > 1 && !known.added;
  if (task.loadedEarly) return appearedUnannounced || known.optional === 1;
  return known.optional === 1 && onlyActs(change, own());
}

/** The last run in which its condition was false, unless it has since held for no particular reason. */
function lastSkipped(change: Case): RunRef | undefined {
  const { host, known, past, predicted, tampering } = change;
  const include = includeAround(change);
  const skip = host.stream.skips[known.key] ?? (include && host.stream.skips[include.known.key]);
  const run = skip?.apply ?? (predicted ? skip?.check : undefined);
  if (run === undefined || tampering) return undefined;
  // As when a feature is switched on.
  const ranRoutinelySince = past?.sinceOk
    ? past.sinceOk.verdict === "noise" && past.sinceOk.run > run
    : (past?.matched ?? run) > run;
  return ranRoutinelySince ? undefined : host.memory.runs[run];
}

const resultBefore = (change: Case) => {
  const include = includeAround(change);
  return include ? include.previous : change.progress.recent.at(-1);
};

/** Its condition asks what another task found. Where the condition is not known, that is the task just before it. */
function followsProbe(change: Case): boolean {
  const condition = conditionOn(change);
  if (condition) return condition === "probe";
  const previous = resultBefore(change);
  if (previous?.verdict !== null) return false;
  const { kind, looksAtHost } = previous.result.task.module;
  return kind === "probe" || kind === "commands" || looksAtHost;
}

/** A task that acts without looking says something of the host only by running at all. */
const actedAfterSkipping = (change: Case, own: () => Ruling) => {
  const skipped = lastSkipped(change);
  return skipped && change.request.kind !== "new" && onlyActs(change, own()) ? skipped : undefined;
};

/** From this many changes in a row, its condition is taken to hold for good. */
const changesOfRoutine = 2;

const hasBecomeRoutine = ({ past }: Case, own: Ruling) =>
  (past?.sinceOk?.changes ?? 0) >= changesOfRoutine && own.verdict === "noise";

export const whyItRan: Section = {
  title: "The task runs only at times",
  // An edit that the diff shows is drift, whatever made the task run.
  applies: ({ tampering, unit }) => !(tampering && unit.text),
  rules: [
    rule({
      id: "handler",
      verdict: "follow-up",
      when: "It is a handler: the plugin says so, or it lies in a `handlers` folder.",
      test: (change) => (change.task.handler ? after(change) : null),
      reason: (values) => `This handler ran after ${changed(values)}`,
    }),
    rule({
      id: "repair-after-failure",
      verdict: "drift",
      when: "It ran because a test failed, as under `rescue`. The test passed at the same commit, or still does on most hosts.",
      test(change, own) {
        const passed = testLastPassed(change, own);
        const passes = change.progress.lastFailure?.result.task.peers.count("ok") ?? 0;
        return passed ? hostMoved(change, passed, passes) : null;
      },
      reason: wasInOrder,
    }),
    rule({
      id: "unclear-failure",
      verdict: "undecided",
      when: "It ran because a test failed that used to pass, and a new commit may be why.",
      test(change, own) {
        const passed = testLastPassed(change, own);
        return passed ? unclear(change, passed) : null;
      },
      reason: eitherMoved,
    }),
    rule({
      id: "drift-or-handler",
      verdict: "undecided",
      when: "It would be drift, but it has been missing from runs in which nothing changed, as a handler in the play is.",
      test: (change, own) => matchIf(behavesLikeHandler(change, own) && own().verdict === "drift" && !neverOk(change)),
      reason: () =>
        "It had to change the host again, which is drift unless the task is a handler in the play: the plugin would tell.",
    }),
    rule({
      id: "behaves-like-handler",
      verdict: "follow-up",
      when: "It has run only after other changes, and is missing from runs in which there were none.",
      test: (change, own) => (behavesLikeHandler(change, own) ? after(change) : null),
      reason: (values) =>
        `This task runs only when another changes, as a handler does, and ran after ${changed(values)}`,
    }),
    rule({
      id: "never-ok-or-handler",
      verdict: "undecided",
      when: "It would be drift, but it has never been ok, ran after another change, and was loaded when a play's handlers are.",
      test(change, own) {
        const { task, progress } = change;
        const mayBeHandler = task.handler === null && task.loadedEarly && progress.changes.length > 0;
        return matchIf(mayBeHandler && own().verdict === "drift" && neverOk(change));
      },
      reason: () => "It has changed whenever it ran, and may be a handler in the play: the plugin would tell.",
    }),
    rule({
      id: "condition-on-change",
      verdict: "follow-up",
      when: "Its condition asks whether another task changed, as `when: config is changed` does.",
      test: (change) => (conditionOn(change) === "change" && change.progress.changes.length > 0 ? after(change) : null),
      reason: (values) => `Its condition asks whether another task changed, and it ran after ${changed(values)}`,
    }),
    rule({
      id: "usually-skipped",
      verdict: "follow-up",
      when: "It is usually skipped, its condition is not shown, and it ran just after a change that does not come on every run.",
      test(change, own) {
        if (!lastSkipped(change) || followsProbe(change) || conditionOn(change) === "other") return null;
        // A task that compares first may have found drift, so only the result just before it can speak for a follow-up.
        const candidates = onlyActs(change, own()) ? change.progress.recent : [resultBefore(change)];
        return candidates.some((earlier) => earlier && isUnusualChange(earlier)) ? after(change) : null;
      },
      reason: (values) => `This task is usually skipped, and ran after ${changed(values)}`,
    }),
    rule({
      id: "upkeep-after-probe",
      verdict: "intended",
      when: "It is a reboot or other upkeep, and a probe found that it was due.",
      test: (change) =>
        matchIf(
          change.unit.module.isUpkeep(change.unit) &&
            followsProbe(change) &&
            (lastSkipped(change) || change.task.definition),
        ),
      reason: () => "A probe found that upkeep was due, such as a reboot after an update, and the task saw to it.",
    }),
    rule({
      id: "repair-after-probe",
      verdict: "drift",
      when: "It ran because of what a probe found, as with `when: not marker.stat.exists`. It was not needed at the same commit, or still is not on most hosts.",
      test(change, own) {
        const skipped = actedAfterSkipping(change, own);
        const spared = includeAround(change)?.result.task.peers.count("skipped") ?? hostsSpared(change);
        return skipped && followsProbe(change) ? hostMoved(change, skipped, spared) : null;
      },
      reason: wasInOrder,
    }),
    rule({
      id: "condition-now-holds",
      verdict: "intended",
      when: "It runs for the first time, under a condition on variables that was false until a new commit.",
      test(change, own) {
        const skipped = actedAfterSkipping(change, own);
        return matchIf(
          !change.past && conditionOn(change) === "other" && commitSince(skipped, change.context) === "moved",
        );
      },
      reason: () => "The task's condition was false until the latest commits, and holds now.",
    }),
    rule({
      id: "unclear-condition",
      verdict: "undecided",
      when: "It acts without looking and is usually skipped, and nothing shows why its condition held this time.",
      test(change, own) {
        const skipped = actedAfterSkipping(change, own);
        return skipped && (followsProbe(change) || !hasBecomeRoutine(change, own())) ? unclear(change, skipped) : null;
      },
      reason: eitherMoved,
    }),
  ],
};
