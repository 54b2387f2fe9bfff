// What a stream's memory holds that can move a verdict, apart from what every run overwrites. While that stands still,
// runs on different hosts can be judged in any order.
import type { Json } from "@driftsift/ansible";
import type { HostMemory, NoiseMemory, StreamMemory, TaskMemory } from "../memory/shapes.ts";
import { hostKey, streamIn, streamKey } from "../memory/shards.ts";
import type { Memory } from "../model.ts";
import { digestOf } from "../text/hash.ts";

/** This shard is written only when the digest moves. `runs` is the stream's count then. */
interface Lessons {
  readonly digest: string;
  readonly runs: number;
}

export const lessonsKey = (playbook: string) => `lessons:${playbook}`;

// A field that is not named below counts as a lesson, which is the safe side.
function ofNoise({ hosts: _h, witnesses: _w, example: _e, handlers: _n, durationMs: _d, ...noise }: NoiseMemory) {
  return { ...noise, strip: noise.strip.replace(/^1+$/, "1") };
}

function ofTask({ last: _l, witness: _w, changedOutput: _c, noise, ...task }: TaskMemory) {
  return { ...task, noise: noise && ofNoise(noise) };
}

function digestOfLessons({ runs, applies, tasks, ...stream }: StreamMemory): string {
  // Rules ask only whether a run is the first, and whether there has been an apply.
  return digestOf(JSON.stringify([stream, runs > 0, applies > 0, tasks.map(ofTask)], inOrderOfKeys));
}

/** A field that is unset and set again moves to the end of its object. */
const inOrderOfKeys = (_key: string, value: unknown) =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

const lessonsIn = (memory: Memory, playbook: string) => memory.get(lessonsKey(playbook)) as Lessons | undefined;

/** The shard to write, if the run taught its stream anything. */
export function lessonsToKeep(recalled: Memory, written: Memory, playbook: string): Memory {
  const stream = streamIn(written, playbook);
  const lessons: Lessons = { digest: digestOfLessons(stream), runs: stream.runs };
  const moved = lessons.digest !== lessonsIn(recalled, playbook)?.digest;
  return new Map(moved ? [[lessonsKey(playbook), lessons as unknown as Json]] : []);
}

/** What to store of a late run that taught nothing. The stream stays as its newest run left it, and does not count it. */
export function withoutStream(recalled: Memory, written: Memory, playbook: string): Memory {
  const { runs } = streamIn(written, playbook);
  for (const [shard, value] of written) {
    const seen = shard.startsWith(hostKey("")) && (value as unknown as HostMemory).streams[streamKey(playbook)];
    // No task has been added since then, so to the rules the two counts are the same.
    if (seen && seen.reached === runs) seen.reached = lessonsIn(recalled, playbook)?.runs;
  }
  return new Map([...written].filter(([shard]) => shard !== streamKey(playbook)));
}
