import type { Play, Run, TaskEntry } from "@driftsift/ansible";
import type { Finding, RunReport } from "../report/model.ts";

/** A task of the playbook, with a run that showed its noise. */
export interface NoisyTask {
  /** On the server, if it comes from there. */
  readonly id?: string;
  readonly finding: Finding;
  readonly cause: string;
  readonly run: Run;
  readonly play: Play;
  readonly entry: TaskEntry;
  readonly secondsBetweenRuns?: number;
}

/** The same for a task in each of its plays, batches and includes. */
export const placeInRun = ({ path, name }: Pick<TaskEntry, "path" | "name">): string => path ?? name;

export const entriesOf = (run: Run) => run.plays.flatMap((play) => play.tasks.map((entry) => ({ play, entry })));

/** A failure that is ignored can be a change too. */
export const hasChanged = ({ results }: TaskEntry): boolean =>
  results.some(({ status, data }) => status === "changed" || data.changed === true);

/** The first of each that stand at one place in the checkout. */
export function distinct(tasks: readonly NoisyTask[]): NoisyTask[] {
  const keyOf = ({ finding }: NoisyTask) => finding.source ?? finding.task;
  return [...new Map(tasks.toReversed().map((task) => [keyOf(task), task])).values()].reverse();
}

export function noisyTasksIn(run: Run, { changes, findings }: RunReport): NoisyTask[] {
  const noise = changes.filter(({ verdict }) => verdict === "noise");
  const byPlace = new Map(noise.map((change) => [change.path ?? change.task, change]));
  const redacted = noise.filter(({ path }) => path?.includes("[redacted"));
  const changeOf = (entry: TaskEntry) =>
    byPlace.get(placeInRun(entry)) ??
    redacted.find(({ task, path }) => task === entry.name && entry.path?.endsWith(path?.split("]").at(-1) ?? ""));
  const tasks = entriesOf(run).flatMap(({ play, entry }) => {
    const change = hasChanged(entry) ? changeOf(entry) : undefined;
    const named = findings.filter(({ kind, task }) => kind === "noise" && task === change?.task);
    const finding = named.find(({ source }) => source && entry.path?.endsWith(source)) ?? named[0];
    return finding?.cause ? { finding, cause: finding.cause, run, play, entry } : [];
  });
  return distinct([...tasks, ...probesThatFail(run, findings)]);
}

/** A command whose failure is ignored gets no verdict, yet Ansible counts it as changed in every run. */
function probesThatFail(run: Run, findings: readonly Finding[]): NoisyTask[] {
  return findings
    .filter(({ kind, cause }) => kind === "failed" && cause === "handled")
    .flatMap((finding) => {
      const found = entriesOf(run).find(
        ({ entry }) => finding.source && entry.path?.endsWith(finding.source) && hasChanged(entry),
      );
      return found?.entry.results.some(({ data }) => "rc" in data || data.results)
        ? { finding, cause: "unguarded-command", run, ...found }
        : [];
    });
}

export const secondsBetween = (earlier: string | null | undefined, later: string | null | undefined) =>
  earlier && later ? (Date.parse(later) - Date.parse(earlier)) / 1000 : undefined;
