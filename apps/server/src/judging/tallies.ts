// The counts that pages read in place of the run itself.
import { type Cell, cell as cellSchema, proof, type Run, type VerdictCounts, verdicts } from "@driftsift/contract";
import { flag, type hostRuns, type tasks } from "@driftsift/store";
import { at, cellLetters, type Outcome, proofLetters, resultAt, statusOf } from "@driftsift/verdict";
import type { GitTally, gitTallies } from "./git-tally.ts";
import type { Judged } from "./judge.ts";

export const zeros = <Key extends string>(keys: readonly Key[]) =>
  Object.fromEntries(keys.map((key) => [key, 0])) as Record<Key, number>;

const ranks = new Map(cellSchema.options.map((cell, rank) => [cell, rank]));
/** Lower is more serious. */
export const rankOf = (cell: Cell) => ranks.get(cell) ?? 0;
export const worseOf = (a: Cell, b: Cell) => (rankOf(b) < rankOf(a) ? b : a);

const verdictsIn = (cells: Record<Cell, number>) =>
  Object.fromEntries(verdicts.map((verdict) => [verdict, cells[verdict]])) as VerdictCounts;
const changedIn = (cells: Record<Cell, number>) => verdicts.reduce((sum, verdict) => sum + cells[verdict], 0);

export type RunSummary = Pick<
  Run,
  "modeInferred" | "hosts" | "changed" | "failed" | "unreachable" | "skipped" | "silenced" | "verdicts" | "proofs"
> & {
  /** These two are missing for a run that the first release pruned. */
  readonly leftOut?: number;
  readonly blindTasks?: readonly number[];
};

export interface HostTally {
  readonly results: number;
  readonly failed: number;
  /** In the order of `verdicts`. */
  readonly changes: readonly number[];
  readonly driftTasks: readonly number[];
  readonly git?: GitTally;
}

export function tally(
  outcome: Outcome,
  { judgement, unseen }: Judged,
  hostIds: ReadonlyMap<string, number>,
  gitTallyOf: ReturnType<typeof gitTallies>,
) {
  const { modeInferred, leftOut } = judgement;
  const continuing = new Set(
    [...judgement.changes, ...judgement.wouldHaveRun].flatMap((each) => (each.continues ? each.position : [])),
  );
  const blindTasks = new Set<number>();
  const total = zeros(cellSchema.options);
  const proofs = zeros(proof.options);
  const byHost = outcome.hosts.map((name) => ({
    name,
    hostId: hostIds.get(name) ?? 0,
    newDrift: 0,
    cells: zeros(cellSchema.options),
    results: 0,
    driftTasks: new Set<number>(),
  }));
  const byTask = outcome.tasks.map(({ id }) => ({
    id,
    worst: "not-observed" as Cell,
    changed: 0,
    cells: "",
    hostIds: [] as number[],
    positions: [] as number[],
  }));

  for (let position = 0; position < outcome.cells.length; position++) {
    const { cell } = resultAt(outcome, position);
    const host = at(byHost, outcome.hostOf[position]);
    const task = at(byTask, at(outcome.entries, outcome.entryOf[position])[0]);
    const proved = outcome.proofs && proofLetters.at(outcome.proofs, position);
    if (proved) proofs[proved] += 1;
    if (proved === "blind") blindTasks.add(Number(task.id));
    if (cell === "drift" && !continuing.has(position)) host.newDrift += 1;
    total[cell] += 1;
    host.cells[cell] += 1;
    host.results += 1;
    if (cell === "drift" && host.driftTasks.size < 5) host.driftTasks.add(Number(task.id));
    task.worst = worseOf(task.worst, cell);
    task.changed += statusOf(cell) === "changed" ? 1 : 0;
    task.cells += outcome.cells.charAt(position);
    task.hostIds.push(host.hostId);
    task.positions.push(position);
  }

  const { failed, unreachable, skipped, silenced } = total;
  const wouldHaveRun = outcome.observed.filter(([, group]) => outcome.groups[group]?.skipped).length;
  const summary: RunSummary = {
    ...{
      modeInferred,
      hosts: outcome.hosts.length,
      changed: changedIn(total) - wouldHaveRun,
      failed,
      unreachable,
      skipped,
      silenced,
    },
    leftOut: new Set([...leftOut, ...unseen.tasks]).size,
    blindTasks: [...blindTasks],
    verdicts: verdictsIn(total),
    proofs: outcome.proofs === null ? null : proofs,
  };
  const hosts = byHost.map(({ name, hostId, cells, results, driftTasks, newDrift }): hostRuns.HostInRun => {
    const { columns, git } = gitTallyOf(name);
    const counts: HostTally = {
      results,
      failed: cells.failed,
      changes: verdicts.map((verdict) => cells[verdict]),
      driftTasks: [...driftTasks],
      git,
    };
    const doubts = cells.drift + cells.undecided + cells.failed + cells.unreachable;
    // With `ignore_unreachable`, tasks that run on the controller still report for a host that is down.
    return {
      hostId,
      reached: flag(!cells.unreachable),
      clean: flag(!doubts && cells.skipped < results && !leftOut.length && !unseen.hosts.has(name)),
      newDrift,
      drift: cells.drift,
      ...columns,
      tally: JSON.stringify(counts),
    };
  });
  const taskRows = byTask.map(({ id, worst, changed, ...column }): tasks.TaskInRun => {
    return { taskId: Number(id), cell: worst === "not-observed" ? "" : cellLetters.letter(worst), changed, column };
  });
  return { summary, hosts, tasks: taskRows };
}
