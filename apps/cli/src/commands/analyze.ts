import { ReadError, type Run, readRuns } from "@driftsift/ansible";
import { exitStatus, UsageError } from "../exit.ts";
import { inputsOf, isBystander } from "../inputs.ts";
import type { DeclaredOptions, ReportOptions } from "../options.ts";
import { evaluateGate, statusOf } from "../report/gate.ts";
import { LocalJudge } from "../report/local-judge.ts";
import { prepareReports, publish } from "../report/publish.ts";
import { warn } from "../terminal.ts";

type AnalyzeOptions = DeclaredOptions & ReportOptions & { readonly latest?: boolean };

export async function analyze(paths: string[], options: AnalyzeOptions): Promise<number> {
  const copies = new Map<string, { run: Run; file: string }>();
  let unreadable = 0;
  for (const input of inputsOf(paths)) {
    try {
      const { runs, warnings } = readRuns(await input.read());
      for (const warning of warnings) warn(`${input.name}: ${warning}`);
      for (const run of runs) {
        if (!copies.get(run.identity)?.run.complete) copies.set(run.identity, { run, file: input.name });
      }
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      const skipped = isBystander(input, error.message);
      warn(`${input.name}: ${skipped ? "Skipped, since it is not Ansible's output." : error.message}`);
      if (!skipped) unreadable++;
    }
  }
  if (copies.size === 0) {
    if (unreadable > 0) return exitStatus.usage;
    throw new UsageError("None of the files holds a run.");
  }
  prepareReports(options);

  const judge = new LocalJudge();
  // A run without a time counts as the newest, as it does for a server.
  const order = (run: Run) => `${run.startedAt ?? "unknown"} ${run.identity}`;
  const inOrder = [...copies.values()].sort((one, other) => (order(one.run) < order(other.run) ? -1 : 1));
  const after = (at: number) => inOrder.slice(at + 1).map(({ run }) => run);
  const all = inOrder.map(({ run, file }, at) => judge.judge(run, file, options, after(at)));
  const latest = new Map(all.map((run) => [run.playbook, run]));
  const runs = options.latest ? all.filter((run) => latest.get(run.playbook) === run) : all;
  const gate = evaluateGate(options.failOn, runs, unreadable > 0 ? ["a file could not be read"] : []);
  publish({ runs, gate, detail: "full" }, options);
  return unreadable > 0 ? exitStatus.usage : statusOf(gate);
}
