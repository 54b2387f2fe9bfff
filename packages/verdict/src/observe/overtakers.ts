import type { Overtaker } from "../model.ts";
import { modeOf } from "./mode.ts";
import { type HostResult, observeRun } from "./run.ts";
import { Timeline } from "./timeline.ts";
import type { Unit } from "./unit.ts";

/** A change made by a run that started after the one being judged, and so is not in memory yet. */
export interface OvertakingWrite {
  readonly unit: Unit;
  readonly task: string;
  readonly playbook: string;
  readonly from: number;
}

const placeOf = (machine: string, address: string) => `${machine}\n${address}`;

export class OvertakingWrites {
  readonly #byPlace = new Map<string, OvertakingWrite[]>();

  constructor(overtakers: readonly Overtaker[]) {
    for (const { run, context } of overtakers) {
      const { tasks, results } = observeRun(run);
      const { mode } = modeOf(run, tasks, context);
      const timeline = new Timeline(run, context.startedAt);
      for (const result of results) {
        if (result.status !== "changed" || (result.hints?.checkMode ?? mode === "check")) continue;
        const write = { task: result.task.name, playbook: context.playbook, from: timeline.from(result) };
        for (const unit of result.units) if (unit.status === "changed") this.#add(result, { ...write, unit });
      }
    }
  }

  #add({ machine }: HostResult, write: OvertakingWrite): void {
    for (const address of write.unit.target?.addresses ?? []) {
      const place = placeOf(machine, address);
      this.#byPlace.set(place, [...(this.#byPlace.get(place) ?? []), write]);
    }
  }

  /** Those that a task can have found there by that time, latest first. */
  before(machine: string, address: string, time: number): OvertakingWrite[] {
    const writes = this.#byPlace.get(placeOf(machine, address)) ?? [];
    return writes.filter(({ from }) => from < time).sort((a, b) => b.from - a.from);
  }
}
