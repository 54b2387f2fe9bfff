import { exitStatus, UsageError } from "../exit.ts";
import type { DeclaredOptions, ReportOptions } from "../options.ts";
import { evaluateGate, statusOf } from "../report/gate.ts";
import { LocalJudge } from "../report/local-judge.ts";
import { prepareReports, publish } from "../report/publish.ts";
import { savedRuns } from "../saved-runs.ts";

type AnalyzeOptions = DeclaredOptions & ReportOptions & { readonly latest?: boolean };

export async function analyze(paths: string[], options: AnalyzeOptions): Promise<number> {
  const { saved, unreadable } = await savedRuns(paths);
  if (saved.length === 0) {
    if (unreadable > 0) return exitStatus.usage;
    throw new UsageError("None of the files holds a run.");
  }
  prepareReports(options);

  const judge = new LocalJudge();
  const after = (at: number) => saved.slice(at + 1).map(({ run }) => run);
  const all = saved.map(({ run, file }, at) => judge.judge(run, file, options, after(at)));
  const latest = new Map(all.map((run) => [run.playbook, run]));
  const runs = options.latest ? all.filter((run) => latest.get(run.playbook) === run) : all;
  const gate = evaluateGate(options.failOn, runs, unreadable > 0 ? ["a file could not be read"] : []);
  publish({ runs, gate, detail: "full" }, options);
  return unreadable > 0 ? exitStatus.usage : statusOf(gate);
}
