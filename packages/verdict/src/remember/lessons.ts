// What a stream's memory holds that can move a verdict, apart from what every run overwrites. While that stands still,
// runs on different hosts can be judged in any order.
import type { Json } from "@driftsift/ansible";
import type { HostMemory, NoiseMemory, StreamMemory, TaskMemory } from "../memory/shapes.ts";
import { hostKey, streamIn, streamKey } from "../memory/shards.ts";
import type { Memory, RunContext } from "../model.ts";
import { moduleOf } from "../modules/index.ts";
import { digestOf } from "../text/hash.ts";

/** This shard is written only when the digest moves. `runs` is the stream's count then. */
interface Lessons {
  readonly digest: string;
  readonly runs: number;
  /** By task: since when its rollout is under way. To a host that last ran before then, each step of it says the same. */
  readonly rollouts: Record<string, string>;
}

export const lessonsKey = (playbook: string) => `lessons:${playbook}`;

const isHostShard = (shard: string) => shard.startsWith(hostKey(""));
const lessonsIn = (memory: Memory, playbook: string) => memory.get(lessonsKey(playbook)) as Lessons | undefined;

// A field that is not named below counts as a lesson, which is the safe side.
function ofNoise({ hosts: _h, witnesses: _w, example: _e, handlers: _n, durationMs: _d, ...noise }: NoiseMemory) {
  return { ...noise, strip: noise.strip.replace(/^1+$/, "1") };
}

function ofTask({ last: _l, witness: _w, rolledAt: _r, changedOutput, changedEverywhere, noise, ...task }: TaskMemory) {
  return {
    ...task,
    // It is only ever compared with a result that is ok.
    changedOutput: task.ok && changedOutput,
    changedEverywhere: task.ok && moduleOf(task.module).comparesFirst ? undefined : changedEverywhere,
    noise: noise && ofNoise(noise),
  };
}

/** A field that is unset and set again moves to the end of its object. */
const inOrderOfKeys = (_key: string, value: unknown) =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

function digestOfLessons({ runs, applies, tasks, ...stream }: StreamMemory, rollouts: Lessons["rollouts"]): string {
  // Rules ask only whether a run is the first, and whether there has been an apply.
  return digestOf(JSON.stringify([stream, runs > 0, applies > 0, tasks.map(ofTask), rollouts], inOrderOfKeys));
}

export interface Taught {
  /** Empty if the run taught its stream nothing. */
  readonly shards: Memory;
  /** Whether it took part in a rollout, and whether the stream knows a later step of that. */
  readonly rollout: "none" | "passed" | "newest";
}

/** Call it before the run is judged, which changes `recalled`, and its answer with what the run wrote. */
export function watchLessons(recalled: Memory, { playbook, startedAt }: RunContext): (written: Memory) => Taught {
  const before = lessonsIn(recalled, playbook);
  const rolledAt = new Map(streamIn(recalled, playbook).tasks.map((task) => [task.key, task.rolledAt ?? ""]));
  let hostsLastRan = "";
  for (const [shard, value] of recalled) {
    const runs = isHostShard(shard) ? Object.values((value as unknown as HostMemory).runs) : [];
    for (const { at } of runs) if (at > hostsLastRan) hostsLastRan = at;
  }

  return (written) => {
    const stream = streamIn(written, playbook);
    const rolled = stream.tasks.filter((task) => task.rolledAt === startedAt);
    const rollouts: Lessons["rollouts"] = {};
    for (const { key } of stream.tasks) if (before?.rollouts[key]) rollouts[key] = before.rollouts[key];
    for (const { key } of rolled) if ((rollouts[key] ?? "") <= hostsLastRan) rollouts[key] = startedAt;
    const lessons: Lessons = { digest: digestOfLessons(stream, rollouts), runs: stream.runs, rollouts };
    const passed = rolled.every(({ key }) => (rolledAt.get(key) ?? "") >= startedAt);
    return {
      shards: new Map(lessons.digest === before?.digest ? [] : [[lessonsKey(playbook), lessons as unknown as Json]]),
      rollout: !rolled.length ? "none" : passed ? "passed" : "newest",
    };
  };
}

/** What to store of a late run that taught nothing. The stream stays as its newest run left it, and does not count it. */
export function withoutStream(recalled: Memory, written: Memory, playbook: string): Memory {
  const { runs } = streamIn(written, playbook);
  for (const [shard, value] of written) {
    const seen = isHostShard(shard) && (value as unknown as HostMemory).streams[streamKey(playbook)];
    // No task has been added since then, so to the rules the two counts are the same.
    if (seen && seen.reached === runs) seen.reached = lessonsIn(recalled, playbook)?.runs;
  }
  return new Map([...written].filter(([shard]) => shard !== streamKey(playbook)));
}
