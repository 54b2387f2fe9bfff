import { memory, projects, type Store, streams } from "@driftsift/store";
import { engineVersion } from "@driftsift/verdict";
import { addStepsOfPruned } from "../review/steps.ts";
import { anyHandedOver, judgeOnward, liveMemory, nextMemory, publishStream, resume, stepMs } from "./catch-up.ts";

/**
 * Judges some more of an environment's runs with this release's engine, into the next generation of memory.
 * Uploads go on with the present one, which is swapped out once the next has caught up. Answers whether it has.
 */
export function rebuildStep(store: Store, projectId: number, environmentId: number): Promise<boolean> {
  return store.write(async (db) => {
    const project = await projects.lock(db, projectId);
    const environment = await streams.environment(db, environmentId);
    if (environment.engineVersion >= engineVersion) return true;
    // That has news to note, which a rebuild does not.
    if (environment.behindFrom !== null) return resume({ db, project, environment }).then(() => false);
    const next = nextMemory(environment);
    if (environment.prunedThrough && !(await memory.lastCheckpoint(db, next))) {
      await memory.seed(db, liveMemory(environment), next, environment.prunedThrough);
      for (const stream of await streams.inEnvironment(db, environmentId)) await addStepsOfPruned(db, stream, next);
    }

    const deadline = Date.now() + stepMs;
    for await (const _ of judgeOnward({ db, project, environment }, next)) if (Date.now() > deadline) return false;

    const all = await streams.inEnvironment(db, environmentId);
    if (await anyHandedOver(db, all, next)) {
      await memory.drop(db, next);
      return false;
    }
    await memory.drop(db, liveMemory(environment));
    await streams.updateEnvironment(db, environmentId, { generation: next.generation, engineVersion });
    for (const stream of all) await publishStream(db, stream, next, true);
    return true;
  });
}
