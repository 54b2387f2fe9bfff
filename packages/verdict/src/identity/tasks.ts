import type { StreamMemory, TaskMemory } from "../memory/shapes.ts";
import { digestOf } from "../text/hash.ts";
import { clip, withoutHost } from "../text/wording.ts";
import type { RunTask } from "./layout.ts";

type Traits = Pick<TaskMemory, "name" | "module" | "play" | "file" | "line" | "signature" | "commit">;

function traitsOf(task: RunTask, commit: string | null): Traits {
  let signature: string | null = null;
  for (const { units } of task.steps) {
    const unit = units.find(({ target, asked }) => target || asked);
    if (!unit) continue;
    const what = unit.target ? `${unit.target.addresses[0]} ${unit.target.slot}` : (unit.asked?.lines ?? "");
    signature = digestOf(withoutHost(what, unit.host));
    break;
  }
  // A templated name holds the name of whichever host came first.
  const hosts = task.entries[0]?.results.map(({ host }) => host) ?? [];
  const named = hosts.filter((host) => task.name.includes(host)).sort((a, b) => b.length - a.length)[0];
  return {
    name: clip(named ? withoutHost(task.name, named) : task.name, 300),
    module: task.module.name,
    play: clip(task.play, 100),
    file: task.source?.file ?? null,
    line: task.source?.line ?? 0,
    signature,
    commit,
  };
}

/** Ways to recognise a task, surest first. Each gives the traits that must agree, or null where it does not apply. */
const likenesses: readonly ((task: Traits) => unknown[] | null)[] = [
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
  // A name may hold a version or a date.
  (task) => (task.file ? [task.module, task.file, task.line, task.name.replace(/\S*\d\S*/g, "")] : null),
  (task) => (task.file && !task.signature ? [task.module, task.file, task.line] : null),
];

/** One commit has a task in one place only, so a task elsewhere is another one, which tags had left out. */
const elsewhere = (a: Traits, b: Traits) =>
  a.commit !== null && a.commit === b.commit && a.line !== b.line && a.signature !== b.signature;

/** Finds each of the run's tasks in the stream's registry, adding those that are new. */
export function recognise(tasks: readonly RunTask[], stream: StreamMemory, commit: string | null) {
  const traits = new Map(tasks.map((task) => [task, traitsOf(task, commit)]));
  const known = new Map<RunTask, TaskMemory>();
  const free = new Set(stream.tasks);
  for (const likeness of likenesses) {
    if (known.size === tasks.length || free.size === 0) break;
    const waiting = new Map<string, TaskMemory[]>();
    for (const memory of [...free].sort((a, b) => a.last - b.last || b.line - a.line)) {
      const key = JSON.stringify(likeness(memory));
      const queue = waiting.get(key);
      if (queue) queue.push(memory);
      else if (key !== "null") waiting.set(key, [memory]);
    }
    for (const [task, own] of traits) {
      const queue = known.has(task) ? undefined : waiting.get(JSON.stringify(likeness(own)));
      const memory = queue?.at(-1);
      if (!memory || elsewhere(own, memory)) continue;
      queue?.pop();
      known.set(task, memory);
      free.delete(memory);
    }
  }

  const keys = new Set(stream.tasks.map(({ key }) => key));
  const formerLines = new Map<TaskMemory, number>();
  for (const [task, own] of traits) {
    let memory = known.get(task);
    if (memory) formerLines.set(memory, memory.line);
    else {
      let key = digestOf(JSON.stringify([own.module, own.file, own.line, own.name, own.signature])).slice(0, 12);
      while (keys.has(key)) key = digestOf(key + keys.size).slice(0, 12);
      keys.add(key);
      memory = { key, ...own, first: stream.runs, last: 0, witness: "", missed: 0 };
      if (stream.runs > 1 && (commit === null || commit !== stream.commit)) memory.added = 1;
      stream.tasks.push(memory);
      known.set(task, memory);
    }
    if (task.loadedEarly || memory.missed > 0) memory.intermittent = 1;
    const witness = task.steps[0]?.result.host ?? "";
    const signature = own.signature ?? memory.signature;
    Object.assign(memory, own, { signature, witness, last: stream.runs, missed: 0, removed: undefined });
  }
  return { known, formerLines };
}
