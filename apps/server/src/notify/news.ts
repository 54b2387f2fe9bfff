// A run's outcome marks what was news in it. A late run can move such a mark to another run, and that must not be
// announced again. So marks that come and marks that go are both noted, and set against each other before any is sent.
import { type Db, flag, type NewsRow, news, type RunRow } from "@driftsift/store";
import { type Outcome, resultAt } from "@driftsift/verdict";
import type { Judged } from "../judging/judge.ts";
import { storedOutcome } from "../judging/outcome.ts";
import { day, fromNow } from "../time.ts";

export const importedBefore = () => fromNow(-7 * day);
/** Old logs make findings, and notify nobody. */
export const isImported = (run: RunRow) => run.startedAt < importedBefore();

export const withoutNews = (outcome: Outcome): Outcome => ({
  ...outcome,
  observed: outcome.observed.map(([position, group, reason, , ...rest]) => [position, group, reason, 0, ...rest]),
});

type Marks = Map<number, NewsRow["kind"]>;

/** By position. A preview's marks say what would be new. */
function marksIn(outcome: Outcome | undefined, preview: boolean): Marks {
  if (!outcome || preview) return new Map();
  return new Map(
    outcome.observed.flatMap(([position, group, , isNew]) => {
      const kind = isNew ? outcome.groups[group]?.kind : undefined;
      return kind === "drift" || kind === "noise" ? [[position, kind]] : [];
    }),
  );
}

/** One row for each task and kind, of the marks that the others lack. */
function rowsOf({ environmentId, sortKey }: RunRow, outcome: Outcome, marks: Marks, others: Marks = new Map()) {
  const groups = new Map<string, { taskId: number; kind: NewsRow["kind"]; hosts: Set<string> }>();
  for (const [position, kind] of marks) {
    if (others.get(position) === kind) continue;
    const { task, host } = resultAt(outcome, position);
    const group = groups.get(`${kind} ${task.id}`) ?? { taskId: Number(task.id), kind, hosts: new Set() };
    groups.set(`${kind} ${task.id}`, group);
    group.hosts.add(host);
  }
  const place = { environmentId, sortKey, runId: null, recurred: flag(false) };
  return [...groups.values()].map((group) => ({ ...place, ...group, hosts: JSON.stringify([...group.hosts]) }));
}

/** `row` is as it was before this judgement. */
export async function noteNews(db: Db, row: RunRow, earlier: Outcome | undefined, outcome: Outcome, judged: Judged) {
  if (isImported(row)) return;
  const { judgement } = judged;
  const [before, after] = [marksIn(earlier, Boolean(row.preview)), marksIn(outcome, judgement.preview)];
  const taskIds = new Map(judgement.tasks.map(({ key }, at) => [key, outcome.tasks[at]?.id]));
  const recurring = new Set(
    judged.news.flatMap(({ kind, finding }) =>
      kind === "recurred" ? `${finding.kind} ${taskIds.get(finding.taskKey)}` : [],
    ),
  );
  const due = rowsOf(row, outcome, after, before).map((each) => {
    return { ...each, runId: row.id, recurred: flag(recurring.has(`${each.kind} ${each.taskId}`)) };
  });
  await news.add(db, [...due, ...rowsOf(row, outcome, before, after)]);
}

/** For a cut-off run that the whole of it is about to replace. */
export async function withdrawNews(db: Db, row: RunRow): Promise<void> {
  const outcome = await storedOutcome(db, row.id);
  if (!outcome) return;
  const unsent = (await news.inEnvironment(db, row.environmentId)).filter(({ runId }) => runId === row.id);
  const marked = rowsOf(row, outcome, marksIn(outcome, Boolean(row.preview)));
  await news.add(
    db,
    marked.filter(({ taskId }) => !unsent.some((each) => each.taskId === taskId)),
  );
}

export type DueNews = Omit<NewsRow, "hosts" | "runId"> & { readonly runId: number; readonly hosts: readonly string[] };

/** Takes what is to be announced out of the table: what is due, less what was announced of the same or a later run. */
export async function takeDueNews(db: Db, environmentId: number): Promise<DueNews[]> {
  const stored = await news.inEnvironment(db, environmentId);
  if (stored.every(({ runId }) => runId === null)) return [];
  const rows = stored.map((row) => ({ ...row, hosts: new Set<string>(JSON.parse(row.hosts)) }));
  const withdrawn = rows.filter(({ runId }) => runId === null);
  const due: DueNews[] = [];
  // Newest first, so that a mark which came and went on one run cancels itself.
  for (const { runId, hosts, ...row } of rows.toReversed()) {
    if (runId === null) continue;
    for (const told of withdrawn) {
      if (told.taskId !== row.taskId || told.kind !== row.kind || told.sortKey < row.sortKey) continue;
      // Noise is news of a task, whichever host shows it first.
      if (row.kind === "noise" && hosts.size && told.hosts.size) for (const set of [hosts, told.hosts]) set.clear();
      for (const host of hosts) if (told.hosts.delete(host)) hosts.delete(host);
    }
    if (hosts.size) due.unshift({ ...row, runId, hosts: [...hosts] });
  }
  await news.clear(db, environmentId);
  await news.add(
    db,
    withdrawn.flatMap(({ id: _, hosts, ...row }) => (hosts.size ? { ...row, hosts: JSON.stringify([...hosts]) } : [])),
  );
  return due;
}
