import { UsageError } from "../exit.ts";
import type { DeclaredOptions } from "../options.ts";
import { LocalJudge } from "../report/local-judge.ts";
import type { RunReport } from "../report/model.ts";
import { savedRuns } from "../saved-runs.ts";
import { warn } from "../terminal.ts";
import { distinct, type NoisyTask, noisyTasksIn, secondsBetween } from "./noisy-task.ts";

/** A list comes out the same now and then, so its noise counts for this many runs. */
const runsForChance = 5;

/** The noise of each playbook's latest apply and latest check. What only earlier runs show has been mended since. */
export async function savedNoise(
  paths: readonly string[],
  options: DeclaredOptions,
): Promise<{ noisy: NoisyTask[]; reports: RunReport[] }> {
  const { saved, unreadable } = await savedRuns(paths);
  if (unreadable > 0) throw new UsageError("A file could not be read, so no patch was made.");
  if (saved.length === 0) throw new UsageError("None of the files holds a run.");
  if (saved.length === 1) warn("One run shows little of its noise. Give several in a row, or the command to run.");
  const judge = new LocalJudge();
  const newestFirst = saved.map(({ run, file }) => ({ run, report: judge.judge(run, file, options) })).reverse();
  const reports: RunReport[] = [];
  const noisy = newestFirst.flatMap(({ run, report }, index) => {
    const isOfPlaybook = (each: { report: RunReport }) => each.report.playbook === report.playbook;
    const since = newestFirst.slice(0, index).filter(isOfPlaybook);
    const isLatest = !since.some((each) => each.report.mode === report.mode);
    if (isLatest) reports.push(report);
    const secondsBetweenRuns = secondsBetween(
      newestFirst.slice(index + 1).find(isOfPlaybook)?.run.startedAt,
      run.startedAt,
    );
    return noisyTasksIn(run, report)
      .filter(({ cause }) => isLatest || (cause === "unstable-order" && since.length < runsForChance))
      .map((task) => ({ ...task, secondsBetweenRuns }));
  });
  return { noisy: distinct(noisy), reports };
}
