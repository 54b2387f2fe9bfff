import type { HostMemory, ReadOnly, TaskMemory, UnitMemory } from "../memory/shapes.ts";
import { machineIn, streamIn, streamKey } from "../memory/shards.ts";
import type { Memory } from "../model.ts";
import type { RunTask } from "../observe/run.ts";

/** What the runs of the followed branch have taught. A plan is judged on a copy, so this stays as it was. */
export class Main {
  readonly hasRun: boolean;
  readonly commit: string | null;
  readonly tasks: ReadonlyMap<string, ReadOnly<TaskMemory>>;
  readonly #memory: Memory;
  readonly #stream: string;
  readonly #hosts = new Map<string, ReadOnly<HostMemory>>();

  constructor(memory: Memory, playbook: string) {
    const { runs, commit, tasks } = streamIn(memory, playbook);
    this.hasRun = runs > 0;
    this.commit = commit;
    this.tasks = new Map(tasks.flatMap((task) => (task.removed ? [] : [[task.key, task]])));
    this.#memory = memory;
    this.#stream = streamKey(playbook);
  }

  #onHost(name: string) {
    const host = this.#hosts.get(name) ?? machineIn(this.#memory, name);
    this.#hosts.set(name, host);
    return host.streams[this.#stream];
  }

  unit(host: string, taskKey: string, unitKey: string): ReadOnly<UnitMemory> | undefined {
    return this.#onHost(host)?.tasks[taskKey]?.[unitKey];
  }

  /** Its condition has been false whenever the host was applied. */
  onlySkipped(host: string, taskKey: string): boolean {
    const stream = this.#onHost(host);
    return stream?.skips[taskKey]?.apply !== undefined && !stream.tasks[taskKey];
  }

  /** The branch adds the task, or edits its arguments as they are written. */
  lacks({ definition }: RunTask, taskKey: string): boolean {
    const known = this.tasks.get(taskKey);
    return !known || (known.definition !== undefined && definition !== null && known.definition !== definition.digest);
  }

  noiseOf(taskKey: string) {
    const noise = this.tasks.get(taskKey)?.noise;
    return noise?.status === "noisy" ? noise : undefined;
  }
}
