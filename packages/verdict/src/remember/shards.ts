import type { Json } from "@driftsift/ansible";
import { isAnotherMachine } from "../identity/machines.ts";
import type { HostMemory, RunRef, StreamMemory, UnitMemory } from "../memory/shapes.ts";
import { type HostInRun, hostKey, machineIn, streamIn, streamKey } from "../memory/shards.ts";
import type { Memory, RunContext } from "../model.ts";
import type { MachineTraits } from "../modules/module.ts";
import type { HostResult } from "../observe/run.ts";

/** A playbook that names each release's folder anew would otherwise grow a host's shard for ever. */
const mostIdleTargets = 2000;

export const hoursOf = (time: string) => Math.floor(Date.parse(time) / 3_600_000);

/** The shards of one run, opened for writing. A preview works on copies. */
export class OpenShards {
  readonly stream: StreamMemory;
  /** The hosts whose facts show another machine than last time. */
  readonly replaced: { readonly host: string; readonly inARow: number }[] = [];
  readonly #machines = new Map<string, HostMemory>();
  readonly #hosts = new Map<string, HostInRun>();
  readonly #context: RunContext;

  constructor(memory: Memory, results: readonly HostResult[], context: RunContext, preview: boolean) {
    this.#context = context;
    const stream = streamIn(memory, context.playbook);
    this.stream = preview ? structuredClone(stream) : stream;
    for (const { host, machine } of results) {
      if (!this.#machines.has(machine)) this.#openMachine(memory, machine, preview);
      if (this.#hosts.has(host)) continue;
      if (!this.#machines.has(host)) this.#openMachine(memory, host, preview);
      this.#hosts.set(host, enter(this.machine(host), context));
    }
    const identified = new Set<string>();
    for (const { task, machine, units } of results) {
      const traits = units[0] && task.module.machineTraits(units[0]);
      // Its first facts, since the run itself may rename it.
      if (traits && (traits.id ?? traits.name) && !identified.has(machine)) {
        identified.add(machine);
        this.#identify(machine, traits);
      }
    }
  }

  #identify(name: string, traits: MachineTraits): void {
    const machine = this.machine(name);
    const isAnother = machine.traits !== undefined && isAnotherMachine(machine.traits, traits);
    machine.replacements = isAnother ? (machine.replacements ?? 0) + 1 : undefined;
    if (isAnother) forget(machine);
    machine.traits = traits;
    if (!machine.replacements) return;
    for (const stream of Object.values(machine.streams)) stream.replacedAt = this.#context.startedAt;
    this.replaced.push({ host: name, inARow: machine.replacements });
  }

  #openMachine(memory: Memory, name: string, preview: boolean): void {
    const stored = machineIn(memory, name);
    const machine = preview ? structuredClone(stored) : stored;
    const rebuiltAt = this.#context.rebuiltAt.get(name);
    if (rebuiltAt && rebuiltAt > (machine.rebuiltAt ?? "")) {
      forget(machine);
      machine.rebuiltAt = rebuiltAt;
    }
    this.#machines.set(name, machine);
  }

  machine(name: string): HostMemory {
    return opened(this.#machines, name);
  }

  host(name: string): HostInRun {
    return opened(this.#hosts, name);
  }

  get hosts(): ReadonlyMap<string, HostInRun> {
    return this.#hosts;
  }

  hostMemories(): HostMemory[] {
    return [...this.#hosts.values()].map(({ memory }) => memory);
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

function opened<T>(shards: ReadonlyMap<string, T>, name: string): T {
  const shard = shards.get(name);
  if (!shard) throw new Error("A host that has no result in the run was looked up");
  return shard;
}

function enter(memory: HostMemory, { id, startedAt, commit, playbook, fresh }: RunContext): HostInRun {
  const key = streamKey(playbook);
  const isNew = !memory.streams[key];
  memory.streams[key] ??= { tasks: {}, skips: {} };
  if (fresh) forget(memory);
  memory.runs[++memory.lastRun] = { id, at: startedAt, commit };
  const stream = memory.streams[key];
  return { memory, stream, run: memory.lastRun, isNew, previous: stream.reached ?? Number.POSITIVE_INFINITY };
}

function forget(machine: HostMemory): void {
  machine.targets = {};
  machine.unlocatedWrites = undefined;
  machine.traits = undefined;
  for (const stream of Object.values(machine.streams))
    Object.assign(stream, { tasks: {}, skips: {}, reached: undefined, blank: 1, replacedAt: undefined });
}

function dropUnusedRuns(machine: HostMemory): void {
  const runs: Record<number, RunRef> = {};
  const keep = (number: number | undefined) => {
    const run = number === undefined ? undefined : machine.runs[number];
    if (number !== undefined && run) runs[number] = run;
  };
  function keepThoseOf(unit: UnitMemory | undefined): void {
    if (!unit) return;
    keep(unit.matched);
    keep(unit.sinceOk?.run);
    keep(unit.sinceOk?.before);
    keepThoseOf(unit.earlier?.memory);
    keepThoseOf(unit.beforeTrial?.memory);
  }
  for (const { tasks, skips } of Object.values(machine.streams)) {
    for (const units of Object.values(tasks)) {
      for (const key in units) keepThoseOf(units[key]);
    }
    for (const skip of Object.values(skips)) for (const run of [skip.apply, skip.check, skip.idle]) keep(run);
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
