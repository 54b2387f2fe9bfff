// What the tasks of some hosts ask for, read from their memory. Hosts that ask for the same are kept once.

import type { JsonObject } from "@driftsift/ansible";
import type { ReadOnly, TaskMemory, UnitMemory } from "../memory/shapes.ts";
import { machineIn, streamIn, streamKey } from "../memory/shards.ts";
import type { Memory } from "../model.ts";
import { nameOfLine } from "../modules/asked.ts";
import { moduleOf } from "../modules/index.ts";
import { nameIn } from "../modules/target.ts";
import { unitsOf } from "../observe/unit.ts";
import { currentUnits } from "../report/against-git.ts";
import { linesOf } from "../text/lines.ts";
import type { Mask } from "../text/spans.ts";

export interface Variant {
  readonly asked: readonly string[];
  /** Of the whole file that it wants. */
  readonly digest: string | undefined;
  readonly hosts: string[];
}

/** One task's unit, on all the hosts of one side. */
export interface UnitRequests {
  readonly target: string | null;
  readonly variants: Map<string, Variant>;
  /** The shapes of its lines that move by themselves. */
  readonly masks: Map<string, Mask>;
  contentMoves: boolean;
}

export interface TaskRequests extends ReadOnly<TaskMemory> {
  readonly playbook: string;
  readonly units: Map<string, UnitRequests>;
}

/** A file's text, and when a task asked for it. */
export interface ShownText {
  readonly text: string;
  readonly at: string;
}

/** The files that a result shows, by the digests that memory knows them by. */
export function textsShownIn(data: JsonObject, at: string): [digest: string, shown: ShownText][] {
  const module = moduleOf(String(data.action));
  return unitsOf({ host: "", status: "changed", data }, module, null).flatMap(({ wanted, text }) =>
    wanted && text && module.kind === "whole-file" ? [[wanted, { text: text.after, at }]] : [],
  );
}

function note(requests: UnitRequests, host: string, unit: ReadOnly<UnitMemory>): void {
  const pending = unit.sinceOk?.pending === "yes" ? unit.sinceOk : undefined;
  const asked = linesOf(pending?.asked ?? unit.asked ?? "").filter((line) => !unit.loose?.includes(nameOfLine(line)));
  const digest = pending?.wanted ?? unit.digest;
  const key = `${digest}\n${asked.join("\n")}`;
  requests.variants.get(key)?.hosts.push(host) ?? requests.variants.set(key, { asked, digest, hosts: [host] });
  for (const { volatile, mask } of unit.motions ?? [])
    if (volatile && mask?.some(Boolean)) requests.masks.set(mask.join("\n"), mask);
  requests.contentMoves ||= unit.content?.volatile === true;
}

export class Requests {
  readonly hosts = new Set<string>();
  readonly tasks: readonly TaskRequests[];
  /** Some playbook has been applied. Checks skip commands, and so show none. */
  readonly wasApplied: boolean;

  /** `streams` holds the shards of the playbooks. */
  constructor(streams: Memory, playbooks: readonly string[]) {
    const all = playbooks.map((playbook) => ({ playbook, stream: streamIn(streams, playbook) }));
    this.wasApplied = all.some(({ stream }) => stream.applies > 0);
    this.tasks = all.flatMap(({ playbook, stream }) =>
      stream.tasks.flatMap((task) => (task.removed || task.handler ? [] : { ...task, playbook, units: new Map() })),
    );
  }

  /** `memory` holds the host's shard. */
  add(memory: Memory, host: string): void {
    const { streams } = machineIn(memory, host);
    for (const { playbook, key: taskKey, units } of this.tasks) {
      const stream = streams[streamKey(playbook)];
      for (const [key, unit] of stream ? currentUnits({ stream }, taskKey) : []) {
        const target = unit.address && !unit.address.startsWith("own:") ? nameIn(unit.address) : null;
        const requests = units.get(key) ?? { target, variants: new Map(), masks: new Map(), contentMoves: false };
        units.set(key, requests);
        note(requests, host, unit);
        this.hosts.add(host);
      }
    }
  }
}
