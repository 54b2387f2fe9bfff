// Gives a fix its view of the checkout.
import { join } from "node:path";
import { isObject, objectOf, type Result, type TaskEntry } from "@driftsift/ansible";
import type { Edit, Fix, Neighbour, Site, SourceText, Written } from "@driftsift/verdict";
import type { Checkout } from "../checkout/checkout.ts";
import { attempt, CannotEdit } from "../checkout/edit.ts";
import { findTask } from "../checkout/find-task.ts";
import { installedAt, roleFolderOf } from "../checkout/origin.ts";
import { fileText, partOf } from "../checkout/source-text.ts";
import type { Task } from "../checkout/task.ts";
import { filesNamed } from "../checkout/task-files.ts";
import { definitionsOf } from "../checkout/variables.ts";
import { entriesOf, type NoisyTask, placeInRun } from "./noisy-task.ts";

/** A fix whose edits the checkout can take. */
export type ReadyFix = Omit<Fix, "edits"> & { readonly edits: readonly Edit[] };

/** A loop's results are its items'. */
const answersIn = (results: readonly Result[]) =>
  results.flatMap(({ data }) =>
    Array.isArray(data.results) && data.results.some(isObject) ? data.results.filter(isObject) : [data],
  );

function sourceOf(checkout: Checkout, { path, name, results }: TaskEntry): Task {
  const action = results[0]?.data.action;
  const args = answersIn(results)
    .map(({ invocation }) => objectOf(invocation).module_args)
    .find(isObject);
  const { task, moved } = findTask(checkout, { path, name, action: typeof action === "string" ? action : null, args });
  if (moved) throw new CannotEdit(`${task.file} no longer matches what ran: it has been edited since.`);
  return task;
}

function textsOf(checkout: Checkout, files: readonly string[]): SourceText[] {
  return [...new Set(files)].flatMap((file) => {
    const text = attempt(() => checkout.read(file));
    return typeof text === "string" ? fileText(file, text) : [];
  });
}

/** Where `src` has variables, the run's diffs or the variable's values say which template was meant. */
function templateFiles(
  checkout: Checkout,
  task: Task,
  results: readonly Result[],
  valuesOf: (name: string) => Written[],
): string[] {
  const src = /(^|[._])template$/.test(task.module) ? task.argument("src")?.text?.value : undefined;
  if (!src) return [];
  const named = (name: unknown) => (typeof name === "string" ? filesNamed(checkout, task, name, "templates") : []);
  if (!src.includes("{{")) return named(src);
  const variable = /^\{\{\s*(\w+)[^{}]*\}\}$/.exec(src)?.[1];
  const values = variable
    ? [...valuesOf(variable), ...(task.loop ? [task.loop] : [])].flatMap((each) => each.texts())
    : [];
  const candidates = [...named(src), ...values.flatMap(({ value }) => (value.includes("{{") ? [] : named(value)))];
  const diffs = answersIn(results).flatMap(({ diff }) => [diff ?? []].flat().filter(isObject));
  const rendered = candidates.filter((file) =>
    diffs.some(({ after_header }) => String(after_header).endsWith(`/${file.split("/").at(-1)}`)),
  );
  return rendered.length > 0 ? rendered : candidates;
}

function managedText(checkout: Checkout): SourceText | undefined {
  const [config] = textsOf(
    checkout,
    [join(checkout.folder, "ansible.cfg"), "ansible.cfg"].flatMap((path) => checkout.fileAt(path) ?? []),
  );
  const [from, to] = (config && /^ansible_managed\s*[=:]\s*(.*)/dm.exec(config.value)?.indices?.[1]) ?? [];
  return config && from && to ? partOf(config, from, to) : undefined;
}

const MAY_HOLD_JINJA = /\.(ya?ml|j2|jinja2?)$|(^|\/)(templates|group_vars|host_vars)\//;

/** Throws `CannotEdit` if the checkout does not have the task as it ran. */
export function siteOf(checkout: Checkout, { run, play, entry, secondsBetweenRuns }: NoisyTask): Site & { task: Task } {
  const task = sourceOf(checkout, entry);
  const role = roleFolderOf(checkout, task.file);
  const isInstalled = (each: Task) => installedAt(checkout, each.file)?.folder;
  const resultsOf = (entries: readonly TaskEntry[], isMeant: (each: TaskEntry) => boolean) =>
    entries.filter(isMeant).flatMap(({ results }) => results);
  const results = resultsOf(
    entriesOf(run).map((each) => each.entry),
    (each) => placeInRun(each) === placeInRun(entry),
  );

  // `strategy: free` lists a task once for each host.
  const inPlay = [
    ...new Map(play.tasks.filter(({ hints }) => !hints?.handler).map((each) => [each.id, each])).values(),
  ];
  const position = inPlay.findIndex(({ id }) => id === entry.id);
  const neighbour = (other: TaskEntry): Neighbour => ({
    name: other.name,
    get results() {
      return resultsOf(play.tasks, ({ id }) => id === other.id);
    },
    source() {
      const found = attempt(() => sourceOf(checkout, other));
      return found instanceof CannotEdit || isInstalled(found) !== isInstalled(task) ? undefined : found;
    },
  });

  const earlier = inPlay.slice(0, Math.max(0, position)).map(neighbour);
  const includes = earlier
    .filter(({ results }) => /include/.test(String(results[0]?.data.action)))
    .flatMap((each) => each.source() ?? []);
  /** An include in a loop hands each item down as a variable. */
  const loopsGiving = (name: string) =>
    includes.flatMap(
      (each) =>
        ((each.keyword("loop_control")?.get("loop_var")?.value ?? (task.loop ? null : "item")) === name && each.loop) ||
        [],
    );

  const known = new Map<string, Written[]>();
  const definitions = (name: string) => {
    // Another role's variable of the same name is another variable, if this role has its own.
    const all = known.has(name) ? [] : definitionsOf(checkout, name, task);
    const isOwn = all.some(({ owner }) => role && owner === role);
    const applies = all.filter(
      ({ place, owner }) => !(isOwn && /^role (defaults|vars)$/.test(place) && owner !== role),
    );
    const values = known.get(name) ?? [...applies.map(({ written }) => written), ...loopsGiving(name)];
    known.set(name, values);
    return values;
  };

  return {
    task,
    results,
    earlier,
    later: inPlay.slice(position + 1).map(neighbour),
    ansibleVersion: run.hints.ansibleVersion,
    secondsBetweenRuns,
    definitions,
    templatesOf: (each) =>
      textsOf(checkout, templateFiles(checkout, each as Task, each === task ? results : [], definitions)),
    templatesNamed: (name) => textsOf(checkout, filesNamed(checkout, task, name, "templates")),
    fileNamed: (name) => textsOf(checkout, filesNamed(checkout, task, name, "files"))[0],
    filesMentioning(word) {
      const files = [...checkout.files(), ...(role ? checkout.filesUnder(role) : [])].filter((file) =>
        MAY_HOLD_JINJA.test(file),
      );
      return textsOf(checkout, [...files, task.file]).filter(({ value }) => value.includes(word));
    },
    managedText: () => managedText(checkout),
  };
}
