import { nameIn } from "../modules/target.ts";
import type { HostResult } from "./run.ts";
import type { Unit } from "./unit.ts";

function pathsOf(unit: Unit, effect: "made" | "removed"): string[] {
  const { module, diffs, target } = unit;
  const state = diffs.fields.find(({ name }) => name === "state");
  const made = state?.before === "absent" || unit.text?.before === "";
  const own = target && (effect === "made" ? made : state?.after === "absent") ? [target.name] : [];
  const others = module.alsoWrites(unit).filter((each) => (each.effect === "removal") === (effect === "removed"));
  return [...own, ...others.map(({ address }) => nameIn(address))];
}

/** The paths that a run uses only for its own work: those made to be temporary, and those that it makes and then removes. */
export class Scratch {
  readonly #results: readonly HostResult[];
  #byHost: Map<string, Set<string>> | undefined;

  constructor(results: readonly HostResult[]) {
    this.#results = results;
  }

  holds(host: string, path: string): boolean {
    this.#byHost ??= this.#gather();
    const paths = this.#byHost.get(host);
    for (let end = path.length; paths && end > 0; end = path.lastIndexOf("/", end - 1))
      if (paths.has(path.slice(0, end))) return true;
    return false;
  }

  #gather(): Map<string, Set<string>> {
    const byHost = new Map<string, Set<string>>();
    const made = new Set<string>();
    const add = (host: string, path: string) => byHost.set(host, (byHost.get(host) ?? new Set<string>()).add(path));
    for (const { host, units } of this.#results) {
      for (const unit of units) {
        if (unit.status !== "ok" && unit.status !== "changed") continue;
        const temporary = unit.module.scratchPath(unit);
        if (temporary) add(host, temporary);
        for (const path of pathsOf(unit, "made")) made.add(`${host} ${path}`);
        for (const path of pathsOf(unit, "removed")) if (made.has(`${host} ${path}`)) add(host, path);
      }
    }
    return byHost;
  }
}
