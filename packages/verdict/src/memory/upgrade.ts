// Retention leaves nothing of old runs but their memory, so shards of every earlier format must go on being read.
import { isObject, type Json, type JsonObject, objectOf } from "@driftsift/ansible";
import type { HostMemory, StreamMemory } from "./shapes.ts";

/** Engine 1 wrote no `format`. */
export const currentFormat = 2;

/** No key that comes from a run is a bare word, so these can be renamed wherever they stand. */
const renamedInHosts = new Map([
  ["unrest", "sinceOk"],
  ["restless", "changedLastApply"],
  ["strays", "unlocatedWrites"],
  ["stray", "unlocated"],
  ["slot", "part"],
  ["corrections", "steps"],
  ["fingerprint", "engine1Fingerprint"],
]);

function renamed(value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map((item) => renamed(item) ?? null);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [renamedInHosts.get(key) ?? key, renamed(each)]),
  );
}

export function upgradedHost(stored: Json): HostMemory {
  const shard = objectOf(stored);
  return (shard.format ? shard : { ...objectOf(renamed(shard)), format: currentFormat }) as unknown as HostMemory;
}

function withExample(task: JsonObject): JsonObject {
  if (!task.noise) return task;
  const { reason, advice, ...noise } = objectOf(task.noise);
  return { ...task, noise: { ...noise, example: { reason, advice } } };
}

export function upgradedStream(stored: Json): StreamMemory {
  const shard = objectOf(stored);
  if (shard.format) return shard as unknown as StreamMemory;
  const tasks = (shard.tasks as JsonObject[]).map(withExample);
  return { ...shard, tasks, format: currentFormat } as unknown as StreamMemory;
}
