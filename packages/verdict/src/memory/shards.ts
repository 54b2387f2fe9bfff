import type { Json, Result, Run } from "@driftsift/ansible";
import type { Memory, RunContext } from "../model.ts";
import { objectOf, stringOf } from "../units/json.ts";
import type { HostMemory, HostStream, RunRef, StreamMemory } from "./shapes.ts";

const streamKey = (playbook: string) => `stream:${playbook}`;
const hostKey = (host: string) => `host:${host}`;

/** The machine that a result really acted on. */
export function machineOf(result: Result): string {
  const first = Array.isArray(result.data.results) ? objectOf(result.data.results[0]) : null;
  const delegated = objectOf(result.data._ansible_delegated_vars ?? first?._ansible_delegated_vars);
  if (result.hints?.delegatedTo) return result.hints.delegatedTo;
  if (!delegated) return result.host;
  // The stock callback gives only some of the delegate's connection variables.
  const name = stringOf(delegated.ansible_delegated_host ?? delegated.ansible_host);
  if (delegated.ansible_connection === "local") return "localhost";
  return name ? `${name}${delegated.ansible_port ? `:${delegated.ansible_port}` : ""}`.slice(0, 255) : result.host;
}

/** The shards that judging this run may read or write. */
export function memoryKeys(run: Run, context: Pick<RunContext, "playbook">): string[] {
  const hosts = new Set<string>();
  for (const play of run.plays) {
    for (const task of play.tasks) for (const result of task.results) hosts.add(result.host).add(machineOf(result));
  }
  return [streamKey(context.playbook), ...[...hosts].map(hostKey)];
}

export function streamIn(memory: Memory, playbook: string): StreamMemory {
  const stored = memory.get(streamKey(playbook)) as StreamMemory | undefined;
  return stored ?? { runs: 0, applies: 0, branch: null, commit: null, tasks: [] };
}

/** A host as this run sees it. */
export interface Host {
  readonly memory: HostMemory;
  readonly stream: HostStream;
  /** This run, as a key of `memory.runs`. */
  readonly run: number;
  readonly isNew: boolean;
  /** The stream's count of runs when it was last reached, before this one. */
  readonly previous: number;
}

const mostIdleTargets = 2000;

/** Opens shards as a run needs them. A preview works on copies. */
export class Shards {
  readonly stream: StreamMemory;
  readonly #machines = new Map<string, HostMemory>();
  readonly #hosts = new Map<string, Host>();
  readonly #memory: Memory;
  readonly #context: RunContext;
  readonly #preview: boolean;

  constructor(memory: Memory, context: RunContext, preview: boolean) {
    this.#memory = memory;
    this.#context = context;
    this.#preview = preview;
    this.stream = this.#copy(streamIn(memory, context.playbook));
  }

  // Not a closure: one made for each run is inlined into the judge, whose compiled code then dies with it.
  #copy<T>(shard: T): T {
    return this.#preview ? structuredClone(shard) : shard;
  }

  machine(name: string): HostMemory {
    let machine = this.#machines.get(name);
    if (!machine) {
      machine = this.#copy(this.#memory.get(hostKey(name)) as HostMemory | undefined);
      machine ??= { clock: 0, lastRun: 0, runs: {}, streams: {}, targets: {} };
      const rebuiltAt = this.#context.rebuiltAt.get(name);
      if (rebuiltAt && rebuiltAt > (machine.rebuiltAt ?? "")) {
        forget(machine);
        machine.rebuiltAt = rebuiltAt;
      }
      this.#machines.set(name, machine);
    }
    return machine;
  }

  host(name: string): Host {
    let host = this.#hosts.get(name);
    if (!host) {
      const { id, startedAt, commit, playbook, fresh } = this.#context;
      const memory = this.machine(name);
      const key = streamKey(playbook);
      const isNew = !memory.streams[key];
      memory.streams[key] ??= { tasks: {}, skips: {} };
      if (fresh) forget(memory);
      memory.runs[++memory.lastRun] = { id, at: startedAt, commit };
      const stream = memory.streams[key];
      host = { memory, stream, run: memory.lastRun, isNew, previous: stream.reached ?? Number.POSITIVE_INFINITY };
      this.#hosts.set(name, host);
    }
    return host;
  }

  /** Drops what nothing refers to any more, so that memory does not grow with the history. */
  close(): Memory {
    const live = new Set(this.stream.tasks.map((task) => task.key));
    for (const { stream } of this.#hosts.values()) {
      for (const table of [stream.tasks, stream.skips]) for (const key in table) if (!live.has(key)) delete table[key];
    }
    const written: Memory = new Map([[streamKey(this.#context.playbook), this.stream as unknown as Json]]);
    for (const [name, machine] of this.#machines) {
      dropUnusedRuns(machine);
      dropIdleTargets(machine, hoursOf(this.#context.startedAt));
      written.set(hostKey(name), machine as unknown as Json);
    }
    return written;
  }
}

export const hoursOf = (time: string) => Math.floor(Date.parse(time) / 3_600_000);

function forget(machine: HostMemory): void {
  machine.targets = {};
  machine.strays = undefined;
  for (const key in machine.streams) machine.streams[key] = { tasks: {}, skips: {}, blank: 1 };
}

function dropUnusedRuns(machine: HostMemory): void {
  const runs: Record<number, RunRef> = {};
  const keep = (number: number | undefined) => {
    const run = number === undefined ? undefined : machine.runs[number];
    if (number !== undefined && run) runs[number] = run;
  };
  for (const { tasks, skips } of Object.values(machine.streams)) {
    for (const units of Object.values(tasks)) {
      for (const key in units) {
        keep(units[key]?.matched);
        keep(units[key]?.unrest?.run);
        keep(units[key]?.unrest?.before);
      }
    }
    for (const skip of Object.values(skips)) for (const run of [skip.apply, skip.check]) keep(run);
  }
  machine.runs = runs;
}

function dropIdleTargets(machine: HostMemory, now: number): void {
  if (Object.keys(machine.targets).length <= mostIdleTargets) return;
  const managed = new Set<string | undefined>();
  for (const { tasks } of Object.values(machine.streams)) {
    for (const units of Object.values(tasks)) for (const unit of Object.values(units)) managed.add(unit.address);
  }
  const idle = Object.entries(machine.targets).filter(([address, { seen }]) => seen < now && !managed.has(address));
  for (const [address] of idle.sort(([, a], [, b]) => b.seen - a.seen).slice(mostIdleTargets / 2)) {
    delete machine.targets[address];
  }
}
