import { caseOf } from "./evidence/case.ts";
import { agreedEnding, endingOf } from "./evidence/ending.ts";
import { isFound } from "./evidence/found-by-probe.ts";
import { HostProgress, mayFollow } from "./evidence/progress.ts";
import { type Recalled, recall, type Surroundings } from "./evidence/recall.ts";
import { triggerOf } from "./evidence/trigger.ts";
import { type Ending, type UnitEvidence, verdicts } from "./model.ts";
import { isInclude } from "./observe/conditions.ts";
import { inOrderOfWrites } from "./observe/order-of-writes.ts";
import type { HostResult } from "./observe/run.ts";
import { wouldHaveRun } from "./observe/unit.ts";
import type { Playbook } from "./remember/playbook.ts";
import { type JudgedRun, rememberRoutine } from "./remember/run.ts";
import type { OpenShards } from "./remember/shards.ts";
import { keepIfOnTrial, settleTrial } from "./remember/trial.ts";
import { rememberChange, rememberOk, rememberSilenced } from "./remember/unit.ts";
import { evidenceOfChange, evidenceOfSilence } from "./report/evidence.ts";
import type { JudgedResult } from "./rules/judged-result.ts";
import { type JudgedUnit, judgeUnit } from "./rules/judged-unit.ts";
import { isOvertaken } from "./rules/overlapping.ts";
import { silencedWrite } from "./rules/silenced.ts";
import { lastNotNeeded } from "./rules/what-a-probe-found.ts";
import { lineHash } from "./text/hash.ts";

/** Among a loop's items with one verdict, a new edit comes first, so that the sentence is about it. */
const mostPressingFirst = (a: JudgedUnit, b: JudgedUnit) =>
  verdicts.indexOf(a.verdict) - verdicts.indexOf(b.verdict) ||
  (a.facts.length > 0 ? Number(a.seenBefore) - Number(b.seenBefore) : 0);

function noteEnding(recalled: Recalled, endings: Map<number, Ending>): void {
  const ending = endingOf(recalled);
  const { position } = recalled.result;
  if (ending) endings.set(position, agreedEnding([ending, endings.get(position) ?? ending]));
}

/** Each unit is recalled, judged and remembered before the next, which may find what this one wrote. */
function judgeResult(around: Surroundings, playbook: Playbook, endings: Map<number, Ending>): JudgedResult | null {
  const { result, known, host, progress } = around;
  if (!host.stream.tasks[known.key]) return null;
  const changes: { judged: JudgedUnit; evidence: UnitEvidence }[] = [];
  const silenced: UnitEvidence[] = [];
  for (const unit of result.units) {
    const skipped = unit.item === undefined && wouldHaveRun(unit);
    if (unit.status !== "ok" && unit.status !== "changed" && !skipped) continue;
    const key = playbook.keyOf(unit);
    settleTrial(around, unit, key);
    const recalled = recall(around, unit, key);
    if (skipped && !lastNotNeeded(recalled)) continue;
    keepIfOnTrial(recalled);
    if (unit.status !== "ok") {
      const judged = judgeUnit(caseOf(recalled));
      if (judged.verdict !== "drift") noteEnding(recalled, endings);
      changes.push({ judged, evidence: evidenceOfChange(judged) });
      // The run that overtook a check has yet to be judged, against what held before it.
      const isPassing = recalled.predicted && isOvertaken(judged.grounds.rule);
      if (!recalled.superseded && !isPassing) rememberChange(recalled, judged);
      continue;
    }
    noteEnding(recalled, endings);
    const silence = silencedWrite(recalled);
    if (silence) silenced.push(evidenceOfSilence(recalled, silence));
    if (recalled.superseded) continue;
    if (silence) rememberSilenced(recalled);
    else rememberOk(recalled);
  }

  if (result.status === "ok" && silenced.length > 0)
    return { result, known, units: [], worst: undefined, evidence: silenced, trigger: undefined };
  if (result.status === "failed" || result.status === "ok" || changes.length === 0) return null;
  changes.sort((a, b) => mostPressingFirst(a.judged, b.judged));
  const units = changes.map(({ judged }) => judged);
  const [worst] = units;
  const trigger = worst?.verdict === "follow-up" ? triggerOf(result, known, progress) : undefined;
  return { result, known, units, worst, evidence: changes.map(({ evidence }) => evidence), trigger };
}

/** Goes through a run's results in the order in which they happened. */
export function judgeResults(
  results: readonly HostResult[],
  shards: OpenShards,
  playbook: Playbook,
  {
    mode,
    context,
    recording,
    timeline,
    overtaking,
  }: Pick<Surroundings, "mode" | "context" | "recording" | "timeline" | "overtaking">,
): JudgedRun & { endings: Map<number, Ending> } {
  const endings = new Map<number, Ending>();
  const judged: JudgedResult[] = [];
  const progressByHost = new Map<string, HostProgress>();
  const playbookId = lineHash(context.playbook);
  for (const result of inOrderOfWrites(results)) {
    const { task, status } = result;
    const known = playbook.known.get(task);
    if (!known || status === "unreachable") continue;
    const host = shards.host(result.host);
    const progress = progressByHost.get(result.host) ?? new HostProgress();
    progressByHost.set(result.host, progress);
    if (mayFollow(known)) progress.changesBefore.set(result, progress.changes.length);

    const ranHereBefore = playbook.ranBefore.get(task)?.has(result.host) ?? false;
    const machine = shards.machine(result.machine);
    const { stream } = shards;
    const one = judgeResult(
      {
        result,
        known,
        stream,
        host,
        machine,
        progress,
        context,
        recording,
        timeline,
        overtaking,
        mode,
        playbookId,
        ranHereBefore,
      },
      playbook,
      endings,
    );
    if (one) judged.push(one);

    if (progress.include) progress.include.first ??= task;
    const [first] = result.units;
    if (first?.item !== undefined && isFound(first, task, progress)) progress.overFindings.add(result);
    if (isInclude(result) && host.stream.skips[known.key])
      progress.include = { result, known, previous: progress.recent.at(-1) };
    if (status === "skipped" || task.module.kind === "controller") continue;
    if (!progress.hadUnusualChange) rememberRoutine(known);
    progress.add({ result, known, verdict: one?.worst?.verdict ?? null });
  }
  return { judged, progress: progressByHost, endings };
}
