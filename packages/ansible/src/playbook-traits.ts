// What a run shows of the playbook that it came from. It is stored, and so holds digests in place of the run's text.
import { createHash } from "node:crypto";
import { nameOf, objectOf } from "./json-values.ts";
import type { Run, TaskEntry } from "./model.ts";
import { playbookOf } from "./playbook.ts";

/** Enough to compare two playbooks by. */
export const mostTaskTraits = 200;

/** `place` is its file and line. `subject` is what it manages, or empty where the output does not say. */
export type TaskTraits = readonly [place: string, file: string, name: string, subject: string];

export interface PlaybookTraits {
  /** What it is called unless another playbook has that name. */
  readonly name: string;
  /** The path of its folder, by segments. It moves with the checkout. */
  readonly folder: readonly string[];
  /** The last of them reads as a word, not as the number of a job or a temporary name. */
  readonly folderIsNamed: boolean;
  /** Its folder within the checkout, where a role above it shows which part of the path that is. */
  readonly inCheckout: string | null;
  /** The files of its plays. Empty where the output names the playbook itself. */
  readonly playFiles: readonly string[];
  readonly playNames: readonly string[];
  readonly tasks: readonly TaskTraits[];
  /** Null unless it was declared, and the run got through all of its plays. */
  readonly commit: string | null;
}

export const digest = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 8);

const fileOf = (path: string | null | undefined) => path?.replace(/:\d+$/, "") ?? "";

export function folderOf(run: Run): string[] {
  const named = run.hints.playbook?.startsWith("/") ? run.hints.playbook : run.plays[0]?.path;
  return fileOf(named).split("/").slice(0, -1);
}

/** A path as it stays when the checkout moves: without what it has in common with the playbook's folder. */
export function within(folder: readonly string[], path: string): string {
  const segments = path.split("/");
  const parting = segments.findIndex((segment, at) => segment !== folder[at]);
  return segments.slice(parting).join("/");
}

export const playFilesOf = (run: Run, folder: readonly string[]) =>
  run.hints.playbook ? [] : [...new Set(run.plays.flatMap(({ path }) => (path ? within(folder, fileOf(path)) : [])))];

function inCheckout(folder: readonly string[], tasks: readonly TaskEntry[]): string | null {
  const own = `${folder.join("/")}/`;
  const roots = tasks.flatMap(({ path }) => /^(.+\/)roles\//.exec(path ?? "")?.[1] ?? []);
  const root = roots.find((each) => each !== own && own.startsWith(each));
  return root ? digest(own.slice(root.length)) : null;
}

function taskTraits({ name, path, results }: TaskEntry, folder: readonly string[]): TaskTraits[] {
  const result = results.find(({ status }) => status === "ok" || status === "changed");
  // Every playbook gathers facts.
  if (!result || /(^|\.)(gather_facts|setup)$/.test(nameOf(result.data.action))) return [];
  const args = objectOf(objectOf(result.data.invocation).module_args);
  const subject = nameOf(args.dest ?? args.path ?? args.name ?? args._raw_params ?? result.data.dest);
  const onAnyHost = (text: string) => digest(text.replaceAll(result.host, ""));
  const place = within(folder, path ?? "");
  return [[path ? digest(place) : "", digest(fileOf(place)), onAnyHost(name), subject && onAnyHost(subject)]];
}

export function traitsOf(run: Run, commit: string | null): PlaybookTraits {
  const folder = folderOf(run);
  const entries = run.plays.flatMap((play) => play.tasks);
  // `serial` and `strategy: free` list a task many times.
  const tasks = [...new Map(entries.map((task) => [`${task.path} ${task.name}`, task])).values()];
  const stopped = entries.at(-1)?.results.some(({ status }) => status === "failed" || status === "unreachable");
  // ansible-pull names its checkout after the host.
  const onAnyHost = folder
    .join("/")
    .replace(/^.*\/\.ansible\/pull\/[^/]+/, "/.ansible/pull/")
    .split("/");
  return {
    name: playbookOf(run),
    folder: onAnyHost.map(digest),
    folderIsNamed: /^(?!tmp)[a-z]+(?:[-_][a-z]+)*\d?$/.test(onAnyHost.at(-1) ?? ""),
    inCheckout: inCheckout(folder, tasks),
    playFiles: playFilesOf(run, folder).map(digest),
    playNames: [...new Set(run.plays.map(({ name }) => digest(name)))],
    tasks: tasks.slice(-mostTaskTraits).flatMap((task) => taskTraits(task, folder)),
    commit: run.complete && !stopped ? commit : null,
  };
}
