import type { Run } from "@driftsift/ansible";
import type { Memory, RunContext } from "../model.ts";
import { machineOf } from "../observe/run.ts";
import { branchesKey } from "./branches.ts";
import type { HostMemory, HostStream, StreamMemory } from "./shapes.ts";
import { currentFormat, upgradedHost, upgradedStream } from "./upgrade.ts";

export const streamKey = (playbook: string) => `stream:${playbook}`;
export const hostKey = (host: string) => `host:${host}`;

/** The shards that judging this run may read or write. */
export function memoryKeys(run: Run, context: Pick<RunContext, "playbook">): string[] {
  const hosts = new Set<string>();
  for (const play of run.plays) {
    for (const task of play.tasks) for (const result of task.results) hosts.add(result.host).add(machineOf(result));
  }
  return [branchesKey, streamKey(context.playbook), ...[...hosts].map(hostKey)];
}

export function streamIn(memory: Memory, playbook: string): StreamMemory {
  const stored = memory.get(streamKey(playbook));
  return stored
    ? upgradedStream(stored)
    : { format: currentFormat, runs: 0, applies: 0, branch: null, commit: null, tasks: [] };
}

export function machineIn(memory: Memory, name: string): HostMemory {
  const stored = memory.get(hostKey(name));
  return stored
    ? upgradedHost(stored)
    : { format: currentFormat, clock: 0, lastRun: 0, runs: {}, streams: {}, targets: {} };
}

const awaitsRepair = ({ tasks }: HostStream) =>
  Object.values(tasks).some((units) =>
    Object.values(units).some(({ sinceOk }) => sinceOk?.verdict === "drift" && sinceOk.pending),
  );

/** The playbooks, but for one, that last saw drift on any of the hosts. */
export function playbooksWithDrift(hosts: readonly HostMemory[], except: string): string[] {
  const playbooks = new Set<string>();
  for (const { streams } of hosts) {
    for (const [key, stream] of Object.entries(streams)) {
      const playbook = key.slice(streamKey("").length);
      if (playbook !== except && !playbooks.has(playbook) && awaitsRepair(stream)) playbooks.add(playbook);
    }
  }
  return [...playbooks];
}

/** A host as one run sees it. */
export interface HostInRun {
  readonly memory: HostMemory;
  readonly stream: HostStream;
  /** This run, as a key of `memory.runs`. */
  readonly run: number;
  readonly isNew: boolean;
  /** The stream's count of runs when it was last reached, before this one. */
  readonly previous: number;
}
