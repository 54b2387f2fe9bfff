import type { Step } from "../identity/layout.ts";
import { machineOf } from "../memory/shards.ts";

/**
 * The order in which results happened. The output lists a task's hosts by name, but where they took turns at one
 * delegated file, each diff starts from the one before it.
 */
export function inOrderOfWrites(steps: readonly Step[]): Step[] {
  const ordered: Step[] = [];
  for (let start = 0, end = 0; start < steps.length; start = end) {
    while (end < steps.length && steps[end]?.entry === steps[start]?.entry) end++;
    const batch = steps.slice(start, end);
    const shared =
      batch.length > 1 && batch.some(({ result, units }) => units[0]?.text && machineOf(result) !== result.host);
    for (const step of shared ? chained(batch) : batch) ordered.push(step);
  }
  return ordered;
}

function chained(batch: readonly Step[]): Step[] {
  const first = (step: Step) => step.units[0]?.text?.beforeDigest;
  const last = (step: Step) => step.units.at(-1)?.text?.afterDigest;
  const writers = batch.filter((step) => first(step) !== last(step));
  const produced = new Set(writers.map(last));
  const starting = new Map<string | undefined, Step[]>();
  // Those that wrote nothing come before the one that went on from the same content.
  for (const step of [...batch.filter((step) => first(step) === last(step)), ...writers]) {
    starting.get(first(step))?.push(step) ?? starting.set(first(step), [step]);
  }
  const ordered: Step[] = [];
  const digests = [...starting.keys()];
  for (let digest of [...digests.filter((each) => !produced.has(each)), ...digests]) {
    for (let steps = starting.get(digest); steps; steps = starting.get(digest)) {
      starting.delete(digest);
      for (const step of steps) {
        ordered.push(step);
        digest = last(step);
      }
    }
  }
  return ordered;
}
