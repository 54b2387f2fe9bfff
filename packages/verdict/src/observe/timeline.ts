import type { Run } from "@driftsift/ansible";
import type { HostResult } from "./run.ts";

/** When a run's tasks looked at their hosts, in milliseconds, on the clock by which runs are put in order. */
export class Timeline {
  readonly start: number;
  /** A run can be filed under another start than its output gives. */
  readonly #shift: number;

  constructor(run: Run, startedAt: string) {
    this.start = Date.parse(startedAt);
    this.#shift = this.start - Date.parse(run.startedAt ?? startedAt);
  }

  from({ entry }: HostResult): number {
    return this.#at(entry.startedAt);
  }

  until({ entry }: HostResult): number {
    return this.#at(entry.endedAt ?? entry.startedAt);
  }

  #at(time: string | null): number {
    return time ? Date.parse(time) + this.#shift : this.start;
  }
}
