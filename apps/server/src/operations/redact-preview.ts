import type { Redactor } from "@driftsift/ansible";
import type { ProjectSettings, RedactionPreview } from "@driftsift/contract";
import { blocks, type Db, projects, runBodies, runs } from "@driftsift/store";
import type { WorkerContext } from "../jobs/worker-context.ts";
import { redactorOf, settingsAfter } from "../project-settings.ts";
import { type Removal, RemovalCount, removalsBetween, removalsInRun } from "./redact-count.ts";
import { StoredRedactor } from "./redact-stored.ts";

/** Somebody is waiting for the answer. The newest runs come first. */
const patienceMs = 10_000;
const examplesOfPattern = 5;
/** How much of a long line is shown on each side of where it first differs. */
const reach = 100;

type Example = RedactionPreview["patterns"][number]["examples"][number];
type Removals = (redactor: Redactor) => Iterable<Removal & { task?: string; host?: string }>;

interface Order {
  readonly projectId: number;
  readonly change: Partial<Pick<ProjectSettings, "redactionPatterns" | "storeFileContents">>;
}

/** What a redactor would remove from a run: from all that is stored, and from what the built-in rules leave. */
async function removalsOf(db: Db, runId: number, builtIn: Redactor): Promise<{ all: Removals; own: Removals }> {
  const stored = await runBodies.load(db, runId);
  if (stored) {
    const left = builtIn.run(structuredClone(stored));
    return {
      all: (redactor) => removalsInRun(stored, redactor.run(structuredClone(stored))),
      own: (redactor) => removalsInRun(left, redactor.run(structuredClone(left))),
    };
  }
  const evidence = await blocks.readAll(db, runId, "evidence");
  const left = new StoredRedactor(builtIn).value(evidence);
  return {
    all: (redactor) => removalsBetween(evidence, new StoredRedactor(redactor).value(evidence)),
    own: (redactor) => removalsBetween(left, new StoredRedactor(redactor).value(left)),
  };
}

function excerpts({ before, after }: Removal): Pick<Example, "before" | "after"> {
  let differs = 0;
  while (differs < before.length && before[differs] === after[differs]) differs++;
  const [from, to] = [Math.max(0, differs - reach), differs + reach];
  const cut = (line: string) =>
    `${from ? "…" : ""}${line.slice(from, to)}${line.length > to ? "…" : ""}`.toWellFormed();
  return { before: cut(before), after: cut(after) };
}

/** Shows what applying the settings would remove from the stored runs, and changes nothing. */
export async function previewRedaction({ store, secretKey }: WorkerContext, order: Order): Promise<RedactionPreview> {
  const { db } = store;
  const project = await projects.byId(db, order.projectId);
  const settings = settingsAfter(project, order.change);
  const redactorWith = (given: object) => redactorOf({ ...project, settings: JSON.stringify(given) }, secretKey);
  const [builtIn, whole] = [redactorWith({}), redactorWith(settings)];
  const patterns = settings.redactionPatterns.map((pattern) => ({
    pattern,
    redactor: redactorWith({ redactionPatterns: [pattern] }),
    count: new RemovalCount(),
    examples: [] as Example[],
  }));
  const stored = await runs.keysInProject(db, project.id);
  const total = new RemovalCount();
  const deadline = Date.now() + patienceMs;
  let [searchedRuns, changedRuns] = [0, 0];

  for (const { id, publicId } of stored) {
    if (Date.now() > deadline) break;
    const { all, own } = await removalsOf(db, id, builtIn);
    const { places } = total;
    total.add(all(whole));
    searchedRuns += 1;
    if (total.places === places) continue;
    changedRuns += 1;
    for (const { redactor, count, examples } of patterns) {
      for (const removal of own(redactor)) {
        if (examples.length < examplesOfPattern && removal.markers.some((marker) => !count.values.has(marker)))
          examples.push({
            run: publicId,
            task: removal.task ?? null,
            host: removal.host ?? null,
            ...excerpts(removal),
          });
        count.add([removal]);
      }
    }
  }
  return {
    runs: stored.length,
    searchedRuns,
    changedRuns,
    values: total.values.size,
    patterns: patterns.map(({ pattern, count, examples }) => ({ pattern, values: count.values.size, examples })),
  };
}
