import type { RunTask } from "../identity/layout.ts";
import { unitName } from "../identity/units.ts";
import { deltaIn, type Unit } from "../units/unit.ts";
import { correctionsOf } from "./corrections.ts";

export interface Tally {
  ok: number;
  changed: number;
}

/** What one task did on all hosts of this run. Counted when first needed, since most tasks change nothing. */
export class Peers {
  readonly #task: RunTask;
  #tallies: Map<string, Tally> | undefined;
  #askers: Map<string, Set<string>> | undefined;
  readonly #own = new Map<Unit, Tally>();

  constructor(task: RunTask) {
    this.#task = task;
  }

  #skipped: number | undefined;

  get skipped(): number {
    this.#skipped ??= this.#task.steps.filter(({ result }) => result.status === "skipped").length;
    return this.#skipped;
  }

  /** How many hosts had this unit ok, and how many changed. */
  tally(unit: Unit): Tally {
    if (!this.#tallies) {
      this.#tallies = new Map();
      const hosts = new Set(this.#task.steps.map(({ result }) => result.host));
      const repeated = hosts.size < this.#task.steps.length;
      for (const other of this.#task.steps.flatMap(({ units }) => units)) {
        if (other.status !== "ok" && other.status !== "changed") continue;
        const name = repeated || other.item !== undefined ? unitName(other) : "";
        const tally = this.#tallies.get(name) ?? { ok: 0, changed: 0 };
        tally[other.status]++;
        this.#tallies.set(name, tally);
        if (other.status === "changed") this.#own.set(other, tally);
      }
    }
    return this.#own.get(unit) ?? { ok: 0, changed: 0 };
  }

  /** How many of the hosts that changed ask for this very line, argument, correction or digest. */
  askingFor(value: string): number {
    if (!this.#askers) {
      this.#askers = new Map();
      for (const unit of this.#task.steps.flatMap(({ units }) => units)) {
        if (unit.status !== "changed") continue;
        const lines = deltaIn(unit)?.added.map(({ text }) => text) ?? [];
        for (const text of [
          ...lines.slice(0, 100),
          ...(unit.asked?.lines.split("\n") ?? []),
          ...correctionsOf(unit),
          unit.wanted ?? "",
        ]) {
          this.#askers.set(text, (this.#askers.get(text) ?? new Set<string>()).add(unit.host));
        }
      }
    }
    return this.#askers.get(value)?.size ?? 0;
  }
}
