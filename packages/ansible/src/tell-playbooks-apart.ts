// Two playbooks can go by one name. A history is split only on evidence: checkouts move, and tags leave tasks out.
import type { Run } from "./model.ts";
import {
  digest,
  folderOf,
  mostTaskTraits,
  type PlaybookTraits,
  playFilesOf,
  type TaskTraits,
  traitsOf,
} from "./playbook-traits.ts";

export interface KnownPlaybook {
  readonly name: string;
  /** Null where none of its runs is left to show them. */
  readonly traits: PlaybookTraits | null;
}

const agree = ([, , name, subject]: TaskTraits, [, , otherName, otherSubject]: TaskTraits) =>
  name === otherName && (!subject || !otherSubject || subject === otherSubject);

/** The share of the shorter list that the other has too. */
function overlap(one: readonly TaskTraits[], other: readonly TaskTraits[]): number {
  const [fewer, more] = one.length < other.length ? [one, other] : [other, one];
  return fewer.length ? fewer.filter((task) => more.some((each) => agree(task, each))).length / fewer.length : 1;
}
const mostlyAlike = (one: readonly TaskTraits[], other: readonly TaskTraits[]) => overlap(one, other) > 0.5;

const same = (one: readonly string[], other: readonly string[]) => one.join() === other.join();
const sameCommit = (one: PlaybookTraits, other: PlaybookTraits) => one.commit !== null && one.commit === other.commit;
const filesOnlyIn = (one: PlaybookTraits, other: PlaybookTraits) =>
  one.playFiles.filter((file) => !other.playFiles.includes(file));

/** `nginx/site.yml` and `redis/site.yml`. */
function liesElsewhere(one: PlaybookTraits, other: PlaybookTraits): boolean {
  if (same(one.folder, other.folder)) return false;
  if (one.inCheckout && other.inCheckout) return one.inCheckout !== other.inCheckout;
  const sideBySide =
    one.folderIsNamed && other.folderIsNamed && same(one.folder.slice(0, -1), other.folder.slice(0, -1));
  const byPlace = new Map(other.tasks.map((task) => [task[0], task]));
  const otherTaskInPlace = one.tasks.some((task) => task[0] && !agree(task, byPlace.get(task[0]) ?? task));
  const otherPlays = !one.playNames.some((name) => other.playNames.includes(name));
  if (sideBySide && sameCommit(one, other) && (otherTaskInPlace || otherPlays)) return true;
  return (sideBySide || otherTaskInPlace || otherPlays) && !mostlyAlike(one.tasks, other.tasks);
}

/** `web.yml` and `db.yml`, which both start by importing `common.yml`. */
function goesOnElsewhere(one: PlaybookTraits, other: PlaybookTraits): boolean {
  if (!one.playFiles.length || !other.playFiles.length) return false;
  const [own, others] = [filesOnlyIn(one, other), filesOnlyIn(other, one)];
  if (sameCommit(one, other)) return own.length + others.length > 0;
  // An edit may add an import, and a failure may cut the last ones off.
  if (!own.length || !others.length) return false;
  const tasksIn = ({ tasks }: PlaybookTraits, files: string[]) => tasks.filter(([, file]) => files.includes(file));
  const [ownTasks, otherTasks] = [tasksIn(one, own), tasksIn(other, others)];
  const renamed = ownTasks.length > 0 && otherTasks.length > 0 && mostlyAlike(ownTasks, otherTasks);
  return !renamed;
}

/** Higher is more alike. The same files count for more than the same folder, and that for more than any tasks. */
const likeness = (one: PlaybookTraits, other: PlaybookTraits | null) =>
  other
    ? 4 * Number(same(one.playFiles, other.playFiles)) +
      2 * Number(same(one.folder, other.folder)) +
      overlap(one.tasks, other.tasks)
    : 0;

/** A run may show only part of its playbook. */
function merged(known: PlaybookTraits, seen: PlaybookTraits): PlaybookTraits {
  const tasks = new Map([...known.tasks, ...seen.tasks].map((task) => [task[0] || task[2], task]));
  const isPart = filesOnlyIn(known, seen).length > 0 && filesOnlyIn(seen, known).length === 0;
  const { playFiles, commit } = isPart ? known : seen;
  const inCheckout = seen.inCheckout ?? known.inCheckout;
  return { ...seen, playFiles, commit, inCheckout, tasks: [...tasks.values()].slice(-mostTaskTraits) };
}

/** By what sets it apart from its namesakes: the last file that only it has, or else its folder. */
function ownName(run: Run, traits: PlaybookTraits, namesakes: readonly PlaybookTraits[]): string {
  const folder = folderOf(run);
  const files = playFilesOf(run, folder);
  const neighbours = namesakes.filter((other) => !liesElsewhere(traits, other));
  if (neighbours.length) {
    const isOwn = (file: string) => !neighbours.some(({ playFiles }) => playFiles.includes(digest(file)));
    return files.findLast(isOwn) ?? files.at(-1) ?? traits.name;
  }
  const endOf = (segments: readonly string[], count: number) => segments.slice(-count);
  let depth = 1;
  const isShared = (other: PlaybookTraits) => same(endOf(other.folder, depth), endOf(traits.folder, depth));
  while (depth < folder.length && namesakes.some(isShared)) depth++;
  return [...endOf(folder, depth), traits.name].join("/");
}

export interface Filing {
  readonly name: string;
  /** To keep for the next run. */
  readonly traits: PlaybookTraits;
  /** The playbook is new, and another had its name. */
  readonly toldApart: boolean;
}

/** Finds a run's playbook among those of its environment. The first to have a name keeps it. */
export function fileUnder(run: Run, commit: string | null, known: readonly KnownPlaybook[]): Filing {
  const traits = traitsOf(run, commit);
  const namesakes = known.filter((each) => (each.traits?.name ?? each.name) === traits.name);
  const [match] = namesakes
    .filter((each) => !each.traits || !(liesElsewhere(traits, each.traits) || goesOnElsewhere(traits, each.traits)))
    .sort((one, other) => likeness(traits, other.traits) - likeness(traits, one.traits));
  if (match) return { name: match.name, traits: merged(match.traits ?? traits, traits), toldApart: false };
  if (!namesakes.length) return { name: traits.name, traits, toldApart: false };

  const theirs = namesakes.flatMap((each) => each.traits ?? []);
  const wanted = ownName(run, traits, theirs).slice(-190);
  let name = wanted;
  for (let count = 2; known.some((each) => each.name === name); count++) name = `${wanted} (${count})`;
  return { name, traits, toldApart: true };
}
