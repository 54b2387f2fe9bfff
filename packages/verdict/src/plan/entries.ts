import type { ReadOnly, TaskMemory } from "../memory/shapes.ts";
import { type HostResult, sourceText } from "../observe/run.ts";
import { byHostName } from "../text/wording.ts";
import type { PlanEntry } from "./model.ts";

/** Gathers the hosts of which the same is said, in the order of the run. */
export class Entries<Said extends object> {
  readonly #byKey = new Map<string, { entry: PlanEntry & Said; hosts: Set<string> }>();

  /** Answers the entry as the first of its hosts made it. */
  add({ task, entry, host }: HostResult, taskKey: string, sameness: string, said: Said): Said {
    const key = `${taskKey} ${sameness}`;
    const group = this.#byKey.get(key) ?? {
      entry: { taskKey, task: entry.name, source: sourceText(task), hosts: [], ...said },
      hosts: new Set<string>(),
    };
    this.#byKey.set(key, group);
    group.hosts.add(host);
    return group.entry;
  }

  list(): (PlanEntry & Said)[] {
    return [...this.#byKey.values()].map(({ entry, hosts }) => ({ ...entry, hosts: [...hosts].sort(byHostName) }));
  }
}

/** For a task that the check did not have. */
export const entryOf = ({ key, name, file, line }: ReadOnly<TaskMemory>): PlanEntry => ({
  taskKey: key,
  task: name,
  source: file && `${file}:${line}`,
  hosts: [],
});
