import { recognise } from "../identity/tasks.ts";
import { moduleOf } from "../modules/index.ts";
import type { Requests, TaskRequests, UnitRequests } from "./requests.ts";

export interface Placed {
  readonly task: TaskRequests;
  readonly unit: UnitRequests;
}

/** One thing as each side manages it. */
export type Pair = { left: Placed; right?: Placed } | { left?: Placed; right: Placed };

/** Within a playbook first, and then across them, since environments often have one each. */
function partnersOf(left: readonly TaskRequests[], right: readonly TaskRequests[]): Map<TaskRequests, TaskRequests> {
  const among = (tasks: readonly TaskRequests[], others: readonly TaskRequests[]) =>
    recognise(new Map(tasks.map((task) => [task, task])), others);
  const partners = new Map<TaskRequests, TaskRequests>();
  for (const playbook of new Set(left.map((task) => task.playbook))) {
    const own = (tasks: readonly TaskRequests[]) => tasks.filter((task) => task.playbook === playbook);
    for (const [task, partner] of among(own(left), own(right))) partners.set(task, partner);
  }
  const taken = new Set(partners.values());
  const rest = among(
    left.filter((task) => !partners.has(task)),
    right.filter((task) => !taken.has(task)),
  );
  return new Map([...partners, ...rest]);
}

function unitPairs(left: TaskRequests | undefined, right: TaskRequests | undefined): Pair[] {
  const placed = (task: TaskRequests | undefined, key: string) => {
    const unit = task?.units.get(key);
    return task && unit && { task, unit };
  };
  const keys = new Set([...(left?.units.keys() ?? []), ...(right?.units.keys() ?? [])]);
  return [...keys].map((key) => ({ left: placed(left, key), right: placed(right, key) }) as Pair);
}

export function pairsOf(left: Requests, right: Requests): Pair[] {
  const showsCommands = left.wasApplied && right.wasApplied;
  const telling = ({ tasks }: Requests) =>
    tasks.filter(({ units, module }) => units.size > 0 && (showsCommands || moduleOf(module).kind !== "commands"));
  const [ofLeft, ofRight] = [telling(left), telling(right)];
  const partners = partnersOf(ofLeft, ofRight);
  const taken = new Set(partners.values());
  return [
    ...ofLeft.flatMap((task) => unitPairs(task, partners.get(task))),
    ...ofRight.flatMap((task) => (taken.has(task) ? [] : unitPairs(undefined, task))),
  ];
}

const digestsOf = ({ unit }: Placed) => new Set([...unit.variants.values()].map(({ digest }) => digest));

/** Both sides want the same files. */
export function haveSameContents(left: Placed, right: Placed): boolean {
  const [own, other] = [digestsOf(left), digestsOf(right)];
  return own.size === other.size && [...own].every((digest) => other.has(digest));
}
