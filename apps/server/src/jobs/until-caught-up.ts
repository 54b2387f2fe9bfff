import { setTimeout as sleep } from "node:timers/promises";
import type { Workers } from "./pool.ts";

/** Long enough for every writer that polls for SQLite's lock to find it free. */
const pauseMs = 50;

const underWay = new WeakMap<Workers, Map<number, Promise<unknown>>>();

/**
 * Has an environment that is behind judged through to its newest run, in steps that leave the lock and the workers to
 * others in between. Callers for one environment take turns, or they would fill every worker.
 */
export function untilCaughtUp(
  workers: Workers,
  { id, projectId }: { id: number; projectId: number },
  origin: string,
  stop?: AbortSignal,
): Promise<void> {
  const turns = underWay.get(workers) ?? new Map<number, Promise<unknown>>();
  underWay.set(workers, turns);
  const turn = (turns.get(id) ?? Promise.resolve()).then(async () => {
    while (!stop?.aborted && !(await workers.run("catchUpStep", { id, projectId, origin }))) await sleep(pauseMs);
  });
  turns.set(
    id,
    Promise.allSettled([turn]).then(() => {}),
  );
  return turn;
}
