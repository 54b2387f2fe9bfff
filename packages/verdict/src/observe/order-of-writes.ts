import type { HostResult } from "./run.ts";

/**
 * The order in which results happened. The output lists a task's hosts by name, but where they took turns at one
 * delegated file, each diff starts from the one before it.
 */
export function inOrderOfWrites(results: readonly HostResult[]): HostResult[] {
  const ordered: HostResult[] = [];
  for (let start = 0, end = 0; start < results.length; start = end) {
    while (end < results.length && results[end]?.entry === results[start]?.entry) end++;
    const batch = results.slice(start, end);
    const shared = batch.length > 1 && batch.some(({ host, machine, units }) => machine !== host && units[0]?.text);
    for (const result of shared ? chained(batch) : batch) ordered.push(result);
  }
  return ordered;
}

function chained(batch: readonly HostResult[]): HostResult[] {
  const first = (result: HostResult) => result.units[0]?.text?.beforeDigest;
  const last = (result: HostResult) => result.units.at(-1)?.text?.afterDigest;
  const writers = batch.filter((result) => first(result) !== last(result));
  const produced = new Set(writers.map(last));
  const starting = new Map<string | undefined, HostResult[]>();
  // Those that wrote nothing come before the one that went on from the same content.
  for (const result of [...batch.filter((result) => first(result) === last(result)), ...writers]) {
    starting.get(first(result))?.push(result) ?? starting.set(first(result), [result]);
  }
  const ordered: HostResult[] = [];
  const digests = [...starting.keys()];
  for (let digest of [...digests.filter((each) => !produced.has(each)), ...digests]) {
    for (let results = starting.get(digest); results; results = starting.get(digest)) {
      starting.delete(digest);
      for (const result of results) {
        ordered.push(result);
        digest = last(result);
      }
    }
  }
  return ordered;
}
