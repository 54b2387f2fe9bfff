import type { ReadOnly, TaskMemory, TaskTraits } from "../memory/shapes.ts";
import { engine1Target } from "../modules/engine-1-target.ts";
import type { RunTask } from "../observe/run.ts";
import { digestOf } from "../text/hash.ts";
import { clip, withoutHost } from "../text/wording.ts";

export function traitsOf(task: RunTask, commit: string | null): TaskTraits {
  let signature: string | null = null;
  for (const { units } of task.results) {
    const unit = units.find(({ target, asked }) => target || asked);
    if (!unit) continue;
    // A task's key must not move when a description names its target better.
    const target = engine1Target(unit);
    const what = target ? `${target.addresses[0]} ${target.part}` : (unit.asked?.lines ?? "");
    signature = digestOf(withoutHost(what, unit.host));
    break;
  }
  // A templated name holds the name of whichever host came first.
  const hosts = task.entries[0]?.results.map(({ host }) => host) ?? [];
  const named = hosts.filter((host) => task.name.includes(host)).sort((a, b) => b.length - a.length)[0];
  return {
    name: clip(named ? withoutHost(task.name, named) : task.name, 300),
    module: task.module.shortName,
    play: clip(task.play, 100),
    file: task.source?.file ?? null,
    line: task.source?.line ?? 0,
    signature,
    commit,
    definition: task.definition?.digest,
  };
}

/** Ways to recognise a task, surest first. Each gives the traits that must agree, or null where it does not apply. */
const likenesses: readonly ((task: TaskTraits) => unknown[] | null)[] = [
  (task) => [task.module, task.file, task.line, task.name, task.signature],
  (task) => (task.commit && task.file ? [task.module, task.commit, task.file, task.line] : null),
  (task) => (task.signature ? [task.module, task.file, task.name, task.signature] : null),
  (task) => (task.signature ? [task.module, task.name, task.signature] : null),
  (task) => [task.module, task.file, task.name, task.line],
  (task) => [task.module, task.file, task.name],
  (task) => (task.signature ? [task.module, task.file, task.signature] : null),
  (task) => (task.signature ? [task.module, task.signature] : null),
  (task) => (task.signature ? [task.name, task.signature] : null),
  (task) => (task.name && !task.name.endsWith(task.module) ? [task.module, task.name] : null),
  // `no_log` or a skip hides what it does, but not how it is written.
  (task) => (task.definition && !task.signature ? [task.module, task.definition] : null),
  // A name may hold a version or a date.
  (task) => (task.file ? [task.module, task.file, task.line, task.name.replace(/\S*\d\S*/g, "")] : null),
  (task) => (task.file && !task.signature ? [task.module, task.file, task.line] : null),
];

/** One commit has a task in one place only, so a task elsewhere is another one, which tags had left out. */
const elsewhere = (a: TaskTraits, b: TaskTraits) =>
  a.commit !== null && a.commit === b.commit && a.line !== b.line && a.signature !== b.signature;

/** Finds the run's tasks among those that the stream has had. A task that is new has no entry. */
export function recognise<Task, Known extends ReadOnly<TaskMemory>>(
  traits: ReadonlyMap<Task, TaskTraits>,
  had: readonly Known[],
): Map<Task, Known> {
  const recognised = new Map<Task, Known>();
  const free = new Set(had);
  for (const likeness of likenesses) {
    if (recognised.size === traits.size || free.size === 0) break;
    const waiting = new Map<string, Known[]>();
    for (const known of [...free].sort((a, b) => a.last - b.last || b.line - a.line)) {
      const key = JSON.stringify(likeness(known));
      const queue = waiting.get(key);
      if (queue) queue.push(known);
      else if (key !== "null") waiting.set(key, [known]);
    }
    for (const [task, own] of traits) {
      const queue = recognised.has(task) ? undefined : waiting.get(JSON.stringify(likeness(own)));
      const known = queue?.at(-1);
      if (!known || elsewhere(own, known)) continue;
      queue?.pop();
      recognised.set(task, known);
      free.delete(known);
    }
  }
  return recognised;
}

export function newKey({ module, file, line, name, signature }: TaskTraits, taken: ReadonlySet<string>): string {
  let key = digestOf(JSON.stringify([module, file, line, name, signature])).slice(0, 12);
  while (taken.has(key)) key = digestOf(key + taken.size).slice(0, 12);
  return key;
}
