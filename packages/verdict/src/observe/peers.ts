import type { Result, Status } from "@driftsift/ansible";
import { settingsFound } from "./settings.ts";
import { deltaIn, type Unit, unitName } from "./unit.ts";

type PeerResult = Result & { readonly units: readonly Unit[] };

export interface Tally {
  ok: number;
  changed: number;
}

/** What one task did on all hosts of this run. Counted when first needed, since most tasks change nothing. */
export class Peers {
  readonly #results: readonly PeerResult[];
  #tallies: Map<string, Tally> | undefined;
  #askers: Map<string, Set<string>> | undefined;
  #shown: Map<string, Set<string>> | undefined;
  #ran: Set<string> | undefined;
  readonly #counts: Partial<Record<Status, number>> = {};
  readonly #own = new Map<Unit, Tally>();

  constructor(results: readonly PeerResult[]) {
    this.#results = results;
  }

  /** How many of the task's results have this status. */
  count(wanted: Status): number {
    this.#counts[wanted] ??= this.#results.filter(({ status }) => status === wanted).length;
    return this.#counts[wanted];
  }

  /** The hosts on which its condition held. */
  get hostsThatRan(): ReadonlySet<string> {
    this.#ran ??= new Set(
      this.#results.flatMap(({ host, status, data }) => (status === "skipped" && data.skip_reason ? [] : host)),
    );
    return this.#ran;
  }

  /** How many hosts had this unit ok, and how many changed. */
  tally(unit: Unit): Tally {
    if (!this.#tallies) {
      this.#tallies = new Map();
      const hosts = new Set(this.#results.map(({ host }) => host));
      const repeated = hosts.size < this.#results.length;
      for (const other of this.#results.flatMap(({ units }) => units)) {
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

  /** How many of the hosts that changed show this field or setting to differ, or show it with this very value. */
  showing(name: string, value?: string): number {
    if (!this.#shown) {
      this.#shown = new Map();
      for (const unit of this.#results.flatMap(({ units }) => units)) {
        if (unit.status !== "changed") continue;
        for (const each of settingsFound(unit).flatMap(({ name, value }) => [name, `${name}\n${value}`]))
          this.#shown.set(each, (this.#shown.get(each) ?? new Set<string>()).add(unit.host));
      }
    }
    return this.#shown.get(value === undefined ? name : `${name}\n${value}`)?.size ?? 0;
  }

  /** How many of the hosts that changed ask for this very line, argument, step or digest. */
  askingFor(value: string): number {
    if (!this.#askers) {
      this.#askers = new Map();
      for (const unit of this.#results.flatMap(({ units }) => units)) {
        if (unit.status !== "changed") continue;
        const lines = deltaIn(unit)?.added.map(({ text }) => text) ?? [];
        for (const text of [
          ...lines.slice(0, 100),
          ...(unit.asked?.lines.split("\n") ?? []),
          ...unit.module.steps(unit).map(({ text }) => text),
          unit.wanted ?? "",
        ]) {
          this.#askers.set(text, (this.#askers.get(text) ?? new Set<string>()).add(unit.host));
        }
      }
    }
    return this.#askers.get(value)?.size ?? 0;
  }
}
