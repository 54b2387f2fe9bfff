import { blocks, type Db, flag, hostRuns, hosts, lastLooks, type RunRow, runs, tasks } from "@driftsift/store";
import { type Outcome, resultAt } from "@driftsift/verdict";
import { gitTallies } from "./git-tally.ts";
import type { Judged } from "./judge.ts";
import { storedOutcome } from "./outcome.ts";
import { tally } from "./tallies.ts";

/** Judged again, a task can get another key. Its results show which, so that decisions can follow it. */
async function noteSuccessors(db: Db, before: Outcome, after: Outcome): Promise<void> {
  const settled = new Set(after.tasks.map((task) => task.id));
  for (let position = 0; position < Math.min(before.cells.length, after.cells.length); position++) {
    const { id } = resultAt(before, position).task;
    if (settled.has(id)) continue;
    settled.add(id);
    await tasks.update(db, Number(id), { successorId: Number(resultAt(after, position).task.id) });
  }
}

async function noteGroups(
  db: Db,
  row: RunRow,
  { groups }: Judged,
  hostIds: ReadonlyMap<string, number>,
): Promise<void> {
  const alike = new Map<string, { names: readonly string[]; ids: number[] }>();
  for (const [host, names] of groups) {
    const entry = alike.get(names.join("\n")) ?? { names, ids: [] };
    alike.set(names.join("\n"), entry);
    entry.ids.push(hostIds.get(host) ?? 0);
  }
  for (const { names, ids } of alike.values()) await hosts.setGroups(db, ids, names, row.startedAt);
}

/** Stores a run's verdicts, evidence and counts, in place of any that it had. Answers both outcomes. */
export async function record(db: Db, stored: RunRow, judged: Judged) {
  const { judgement } = judged;
  const row = { ...stored, preview: flag(judgement.preview) };
  const taskIds = await tasks.ensure(db, row, judgement.tasks);
  const outcome = {
    ...judged.outcome,
    tasks: judged.outcome.tasks.map((task) => ({ ...task, id: String(taskIds.get(task.id)) })),
    absent: judged.outcome.absent?.flatMap((key) => taskIds.get(key)?.toString() ?? []),
  };
  const earlier = await storedOutcome(db, row.id);
  if (earlier) await noteSuccessors(db, earlier, outcome);

  await blocks.replace(db, row, "outcome", blocks.cut([[outcome]]));
  await blocks.replace(db, row, "evidence", blocks.cut(judged.evidence.map((line) => [line])));
  const hostIds = await hosts.ensure(db, row, outcome.hosts);
  if (!row.preview) await noteGroups(db, row, judged, hostIds);
  const counts = tally(outcome, judged, hostIds, gitTallies(outcome, judgement.againstGit, taskIds, row.startedAt));
  await runs.update(db, row.id, {
    mode: judgement.mode,
    preview: row.preview,
    hasDrift: flag(counts.summary.verdicts.drift > 0),
    summary: JSON.stringify(counts.summary),
  });
  await tasks.replaceInRun(db, row.id, counts.tasks);
  await hostRuns.replace(db, row, Boolean(stored.preview), counts.hosts);
  await (row.preview ? lastLooks.moveOff(db, row) : lastLooks.moveTo(db, row, [...hostIds.values()]));
  return { earlier, outcome, taskIds };
}
