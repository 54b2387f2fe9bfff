import type { Redactor } from "@driftsift/ansible";
import type { RedactionReport } from "@driftsift/contract";
import {
  blocks,
  type Db,
  type EnvironmentRow,
  memory,
  outbox,
  type ProjectRow,
  plans,
  projects,
  type RunRow,
  runBodies,
  runs,
  steps,
  streams,
  tasks,
} from "@driftsift/store";
import { counted, type Engine1Evidence, type StoredEvidence } from "@driftsift/verdict";
import { audited } from "../accounts/audit.ts";
import { factsOf } from "../ingest/run-facts.ts";
import type { WorkerContext } from "../jobs/worker-context.ts";
import { judgeAlone, liveMemory, nextMemory } from "../judging/catch-up.ts";
import { rebuildStep } from "../judging/rebuild.ts";
import { redactorOf } from "../project-settings.ts";
import { redactKnownFacts } from "../review/known-facts.ts";
import { now } from "../time.ts";
import { RemovalCount } from "./redact-count.ts";
import { RedactedLines, StoredRedactor } from "./redact-stored.ts";

async function redactRun(
  db: Db,
  project: ProjectRow,
  environment: EnvironmentRow,
  row: RunRow,
  redactor: Redactor,
  lines: RedactedLines,
): Promise<void> {
  const evidence = await blocks.readAll<StoredEvidence | Engine1Evidence>(db, row.id, "evidence");
  const ofStored = new StoredRedactor(redactor, lines);
  ofStored.learnFrom(evidence);
  const stored = await runBodies.load(db, row.id);
  if (!stored) {
    await blocks.replace(db, row, "evidence", blocks.cut(evidence.map((line) => [ofStored.value(line)])));
    return;
  }
  const run = redactor.run(stored);
  await runBodies.save(db, row, runBodies.packRun(run));
  await runs.update(db, row.id, { facts: JSON.stringify(factsOf(run)), ciUrl: row.ciUrl && redactor.text(row.ciUrl) });
  if (row.sortKey <= environment.prunedThrough) await judgeAlone({ db, project, environment }, row, run);
}

async function redactCopies(db: Db, project: ProjectRow, redactor: Redactor, lines: RedactedLines): Promise<void> {
  const ofStored = new StoredRedactor(redactor, lines);
  for (const task of await tasks.inProject(db, project.id)) {
    await tasks.update(db, task.id, { name: redactor.text(task.name), targets: redactor.text(task.targets) });
  }
  await redactKnownFacts(db, project.id, ofStored);
  // Their checks are not kept, and a pattern cannot be trusted to match a few lines of a file.
  await plans.removeBefore(db, project.id, now());
  for (const { id, message } of await outbox.messages(db, project.id)) {
    await outbox.update(db, id, { message: JSON.stringify(ofStored.value(JSON.parse(message))) });
  }
}

/** As after an upgrade, so that a restart finishes what this began. */
export async function orderRebuild(db: Db, environment: EnvironmentRow): Promise<void> {
  await memory.drop(db, nextMemory(environment));
  await streams.updateEnvironment(db, environment.id, { engineVersion: 0 });
}

/** Applies the project's redaction settings to all that is stored of its runs, judges them again, and rewrites the files. */
export async function redactAgain(
  { store, secretKey }: WorkerContext,
  order: { projectId: number; actor: string },
): Promise<RedactionReport> {
  const locked = <T>(work: (db: Db, project: ProjectRow) => Promise<T>) =>
    store.write(async (db) => work(db, await projects.lock(db, order.projectId)));
  const removed = new RemovalCount();
  const newRedactor = (project: ProjectRow) => removed.watching(redactorOf(project, secretKey));
  const lines = new RedactedLines();
  let [count, changedRuns] = [0, 0];

  for (const { id } of await streams.environmentsOf(store.db, order.projectId)) {
    for (let through: string | undefined = ""; through !== undefined; ) {
      const after: string = through;
      through = await locked(async (db, project) => {
        const environment = await streams.environment(db, id);
        const [row] = await runs.afterInEnvironment(db, id, after, 1);
        if (row) {
          const { places } = removed;
          await redactRun(db, project, environment, row, newRedactor(project), lines);
          if (removed.places > places) changedRuns += 1;
          count += 1;
          return row.sortKey;
        }
        const redactor = new StoredRedactor(newRedactor(project), lines);
        await redactKnownFacts(db, project.id, redactor);
        await memory.rewrite(db, liveMemory(environment), environment.prunedThrough, (shard) => redactor.value(shard));
        for (const stream of await streams.inEnvironment(db, id))
          await steps.rewrite(db, stream.id, `${environment.prunedThrough} `, (step) => redactor.value(step));
        await orderRebuild(db, environment);
        return undefined;
      });
    }
    while (!(await rebuildStep(store, order.projectId, id)));
  }
  await locked(async (db, project) => {
    await redactCopies(db, project, newRedactor(project), lines);
    await audited(
      db,
      order.actor,
      project.id,
      "runs.redacted",
      `${counted(count, "run")}, ${counted(removed.values.size, "value")} removed`,
    );
  });
  await store.dialect.erase();
  return { runs: count, changedRuns, values: removed.values.size };
}
