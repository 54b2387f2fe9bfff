import type { HostMemory, ReadOnly, SinceOk, TaskMemory, UnitMemory } from "../memory/shapes.ts";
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
  readonly #waiting = new Map<string, ReadOnly<SinceOk> | undefined>();
  readonly #anywhere = new Map<string, ReadOnly<UnitMemory> | undefined>();

  constructor(memory: Memory, playbook: string) {
    const { runs, commit, tasks } = streamIn(memory, playbook);
    this.hasRun = runs > 0;
    this.commit = commit;
    this.tasks = new Map(tasks.flatMap((task) => (task.removed ? [] : [[task.key, task]])));
    this.#memory = memory;
    this.#stream = streamKey(playbook);
  }

  #machine(name: string): ReadOnly<HostMemory> {
    const host = this.#hosts.get(name) ?? machineIn(this.#memory, name);
    this.#hosts.set(name, host);
    return host;
  }

  #onHost(name: string) {
    return this.#machine(name).streams[this.#stream];
  }

  /** The playbook's latest commit has not looked at the unit on this host, so more may be waiting than is known. */
  isBehind(host: string, unit: ReadOnly<UnitMemory> | undefined): boolean {
    const commit = this.#machine(host).runs[unit?.sinceOk?.run ?? unit?.matched ?? -1]?.commit;
    return Boolean(commit && this.commit && commit !== this.commit);
  }

  /** What the latest commit has waiting for the unit on one of the task's other hosts. */
  waitingElsewhere({ results }: RunTask, taskKey: string, unitKey: string): ReadOnly<SinceOk> | undefined {
    const key = `${taskKey} ${unitKey}`;
    if (!this.#waiting.has(key)) {
      const units = results.map(({ host }) => ({ host, unit: this.unit(host, taskKey, unitKey) }));
      this.#waiting.set(
        key,
        units.find(({ host, unit }) => unit?.sinceOk?.waiting && !this.isBehind(host, unit))?.unit?.sinceOk,
      );
    }
    return this.#waiting.get(key);
  }

  unit(host: string, taskKey: string, unitKey: string): ReadOnly<UnitMemory> | undefined {
    return this.#onHost(host)?.tasks[taskKey]?.[unitKey];
  }

  /** The unit on any of the task's hosts, for a host that has not had it. */
  unitElsewhere({ results }: RunTask, taskKey: string, unitKey: string): ReadOnly<UnitMemory> | undefined {
    const key = `${taskKey} ${unitKey}`;
    if (!this.#anywhere.has(key))
      this.#anywhere.set(key, results.map(({ host }) => this.unit(host, taskKey, unitKey)).find(Boolean));
    return this.#anywhere.get(key);
  }

  units(host: string, taskKey: string): ReadOnly<UnitMemory>[] {
    return Object.values(this.#onHost(host)?.tasks[taskKey] ?? {});
  }

  knows(host: string): boolean {
    return this.#onHost(host) !== undefined;
  }

  /** Its condition has been false whenever the playbook ran on the host. */
  onlySkipped(host: string, taskKey: string): boolean {
    const stream = this.#onHost(host);
    return stream?.skips[taskKey] !== undefined && !stream.tasks[taskKey];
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
