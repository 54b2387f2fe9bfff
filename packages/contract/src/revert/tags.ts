// Which tags run a task, with all that it needs and as little else as can be.
import type { OutlineTask } from "../resolving.ts";

const untagged = "untagged";
const reserved = new Set(["never", "all", "tagged"]);
/** Later plays find their hosts through these. */
const shapesInventory = /(^|\.)(add_host|group_by)$/;

const tagsOf = ({ tags }: OutlineTask) => (tags?.length ? tags : [untagged]);
/** `--tags` is split at commas and trimmed, and a tag that is a template is known only once it is rendered. */
const canBeNamed = (tag: string) =>
  !reserved.has(tag) && tag === tag.trim() && !/,|\{[{%]|\[redacted:|\p{Cc}/u.test(tag);

/** A task in an included file runs only if the include does. Handlers heed no tags. */
export function tasksUnder(tasks: readonly OutlineTask[], tags: readonly string[]): OutlineTask[] {
  const chosen = new Set([...tags, "always"]);
  const selected = new Map<string, OutlineTask>();
  for (const task of tasks) {
    const isReached = task.includedBy === null || selected.has(task.includedBy);
    const isChosen = tags.length === 0 || tagsOf(task).some((tag) => chosen.has(tag));
    if (!task.handler && isReached && isChosen) selected.set(task.key, task);
  }
  return [...selected.values()];
}

function needs(task: OutlineTask, earlier: OutlineTask): boolean {
  if (earlier.key === task.includedBy || shapesInventory.test(earlier.module)) return true;
  if (task.reads.some((name) => name === earlier.registers || earlier.facts.includes(name))) return true;
  // Without the facts, a template would quietly fall back on its defaults.
  return task.readsMore && earlier.facts.length > 0 && (earlier.role === null || earlier.role === task.role);
}

/** A change that comes along weighs more than any number of tasks that have nothing to do. */
function costOf(tasks: readonly OutlineTask[], tag: string): number {
  const tagged = tasks.filter((task) => !task.handler && tagsOf(task).includes(tag));
  return tagged.filter(({ changes, blind }) => blind || changes.length > 0).length * (tasks.length + 1) + tagged.length;
}

export type TagChoice =
  | { readonly kind: "tags"; readonly tags: readonly string[]; readonly helpers: readonly OutlineTask[] }
  | { readonly kind: "unknown" }
  | { readonly kind: "untagged"; readonly task: OutlineTask };

/** `helpers` are the tasks for whose sake a further tag was taken. */
export function chooseTags(tasks: readonly OutlineTask[]): TagChoice {
  const byKey = new Map(tasks.map((task) => [task.key, task]));
  const targets = tasks
    .filter(({ isFinding }) => isFinding)
    .flatMap((task) => (task.handler ? task.notifiedBy.flatMap((key) => byKey.get(key) ?? []) : task));
  if (targets.length === 0) return { kind: "unknown" };
  const bare = targets.find(({ tags }) => tags?.length === 0);
  if (bare) return { kind: "untagged", task: bare };

  const providers = tasks.filter(
    (task) => !task.handler && (task.registers || task.facts.length || shapesInventory.test(task.module)),
  );
  const place = new Map(tasks.map((task, index) => [task, index]));
  const neededBy = (task: OutlineTask) =>
    [byKey.get(task.includedBy ?? "") ?? [], providers]
      .flat()
      .filter((other) => (place.get(other) ?? 0) < (place.get(task) ?? 0) && needs(task, other));

  const tags: string[] = [];
  const helpers: OutlineTask[] = [];
  // It grows while it is walked: what a new tag brings in must find its variables too.
  const wanted = new Set(targets);
  for (const task of wanted) {
    if (task.tags === null) return { kind: "unknown" };
    const own = tagsOf(task);
    if (!own.some((tag) => tags.includes(tag) || (tag === "always" && tags.length > 0))) {
      const [best] = own.filter(canBeNamed).sort((a, b) => costOf(tasks, a) - costOf(tasks, b));
      if (best === undefined) return { kind: "untagged", task };
      tags.push(best);
      if (!targets.includes(task)) helpers.push(task);
      for (const other of tasksUnder(tasks, tags)) wanted.add(other);
    }
    for (const other of neededBy(task)) wanted.add(other);
  }
  return { kind: "tags", tags, helpers };
}
