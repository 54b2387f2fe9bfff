import type { Run } from "@driftsift/ansible";
import { judgeResults } from "./judge-results.ts";
import { branchesIn, isFollowed } from "./memory/branches.ts";
import { playbooksWithDrift, streamIn } from "./memory/shards.ts";
import type { Judgement, Memory, RunContext } from "./model.ts";
import { modeOf } from "./observe/mode.ts";
import { OvertakingWrites } from "./observe/overtakers.ts";
import { recordingOf } from "./observe/recording.ts";
import { observeRun } from "./observe/run.ts";
import { Timeline } from "./observe/timeline.ts";
import { rememberBranch } from "./remember/branches.ts";
import { rememberPlaybook } from "./remember/playbook.ts";
import { rememberRun } from "./remember/run.ts";
import { OpenShards } from "./remember/shards.ts";
import { againstGit } from "./report/against-git.ts";
import { changesIn, silencedIn, wouldHaveRunIn } from "./report/changes.ts";
import { weighDryRun } from "./report/dry-run.ts";
import { noiseReport } from "./report/noise.ts";
import { markOddOnes } from "./report/odd-one-out.ts";
import { judgedTask } from "./report/tasks.ts";
import { warningsAbout } from "./report/warnings.ts";

/**
 * Judges a redacted run against what the runs before it taught. It may change the shards in `memory`, except in a
 * preview; `Judgement.memory` holds those to keep.
 */
export const judgeRun = (memory: Memory, run: Run, context: RunContext): Judgement =>
  judgeInDetail(memory, run, context).judgement;

/** The judgement, with what it was made from. */
export function judgeInDetail(memory: Memory, run: Run, context: RunContext) {
  const observed = observeRun(run);
  const { results } = observed;
  const mode = modeOf(run, observed.tasks, context);
  const isCheck = mode.mode === "check";
  const before = streamIn(memory, context.playbook);
  const firstInStream = before.runs === 0;
  const branches = branchesIn(memory, before.branch);
  const preview = isCheck && !isFollowed(branches, context);

  const recording = recordingOf(run, observed);
  const shards = new OpenShards(memory, results, context, preview);
  const playbook = rememberPlaybook(shards, run, observed, context, isCheck);
  const timeline = new Timeline(run, context.startedAt);
  const overtaking = context.overtakers?.length ? new OvertakingWrites(context.overtakers) : null;
  const judgedRun = judgeResults(results, shards, playbook, { mode, context, recording, timeline, overtaking });
  rememberRun(shards, playbook, judgedRun, { context, recording }, isCheck);

  const judged = judgedRun.judged.toSorted((a, b) => a.result.position - b.result.position);
  const dryRun = isCheck ? weighDryRun(results, playbook.known, judged) : null;
  const judgement: Judgement = {
    mode: mode.mode,
    modeInferred: mode.inferred,
    commit: context.uncommitted ? null : context.commit,
    preview,
    firstInStream,
    tasks: [...playbook.known].map(([task, known]) => judgedTask(task, known)),
    changes: markOddOnes(changesIn(judged), ({ position }) => results[position]?.task),
    silenced: silencedIn(judged),
    wouldHaveRun: wouldHaveRunIn(judged),
    endings: judgedRun.endings,
    proofs: dryRun?.proofs ?? null,
    notes: dryRun?.notes ?? [],
    warnings: warningsAbout(shards.replaced),
    removedTasks: preview ? [] : [...playbook.absences.removed].map(({ key }) => key),
    absentTasks: shards.stream.tasks.flatMap((task) => (task.removed || playbook.present.has(task) ? [] : task.key)),
    leftOut: playbook.absences.leftOut.map(({ key }) => key),
    driftElsewhere: playbooksWithDrift(shards.hostMemories(), context.playbook),
    againstGit: preview ? new Map() : againstGit(shards.stream, shards.hosts, run, results, playbook),
    noise: noiseReport(preview ? before : shards.stream),
    memory: preview ? new Map() : new Map([...shards.close(), ...rememberBranch(branches, context, isCheck)]),
  };
  return { judgement, results, judged, playbook, stream: shards.stream };
}
