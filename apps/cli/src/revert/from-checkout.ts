// What the checkout knows of a run's tasks, and the run does not: the variables in templates, and without the plugin the tags.
import { relative } from "node:path";
import type { FindingOutline, OutlineTask } from "@driftsift/contract";
import { variablesIn } from "@driftsift/verdict";
import type { Inventories } from "../adopt/inventory.ts";
import { expressionsIn, expressionsInData, variableSources } from "../adopt/readers.ts";
import type { Checkout } from "../checkout/checkout.ts";
import { attempt, CannotEdit } from "../checkout/edit.ts";
import { findTask } from "../checkout/find-task.ts";
import type { Task } from "../checkout/task.ts";
import { filesNamed } from "../checkout/task-files.ts";
import { namesIn, placeOf, tasksReached } from "./playbook-tags.ts";

const READS_BY_NAME = /^(include|import|from|extends)\b|\bvars\b|lookup\(\s*['"]\S*template/;

function readsOf(checkout: Checkout, task: Task, sources: ReadonlyMap<string, ReadonlySet<string>>) {
  const src = task.module.endsWith("template") ? String(task.argument("src")?.value) : undefined;
  const templates = src === undefined ? [] : filesNamed(checkout, task, src, "templates");
  const expressions = [
    ...expressionsInData(task.node.value),
    ...task.inherited("when").flatMap(({ value }) => [value].flat().map(String)),
    ...[task.argument("that", "var")?.value ?? []].flat().map(String),
    ...templates.flatMap((file) => expressionsIn(checkout.read(file) ?? "")),
  ];
  const reads = new Set(
    expressions.flatMap((each) => (each.includes("hostvars") ? (each.match(/\w+/g) ?? []) : variablesIn(each))),
  );
  for (const name of reads) for (const source of sources.get(name) ?? []) reads.add(source);
  return {
    reads,
    readsMore: (src !== undefined && templates.length === 0) || expressions.some((each) => READS_BY_NAME.test(each)),
  };
}

function inventoryOf(
  checkout: Checkout,
  outline: FindingOutline,
  inventories: Inventories,
): FindingOutline["inventory"] {
  const home = outline.inventory ? undefined : attempt(() => inventories.homeOf(outline.hosts[0] ?? ""));
  if (!home || home instanceof CannotEdit || home.sources.length === 0) return outline.inventory;
  const isConfigured = home.sources.every((source) => inventories.configured.includes(source));
  return isConfigured ? [] : home.sources.map((source) => relative(inventories.workingFolder, checkout.path(source)));
}

/** Outside the checkout of that playbook, the outline stays as it is. */
export function withCheckout(checkout: Checkout, outline: FindingOutline, inventories: Inventories): FindingOutline {
  const written = new Map(
    outline.tasks.flatMap((task) => {
      const found = attempt(() => findTask(checkout, { ...task, action: task.module }).task);
      return found instanceof CannotEdit ? [] : [[task, found] as const];
    }),
  );
  const own = [...written].find(([{ isFinding }]) => isFinding)?.[1];
  if (!own) return outline;
  const sources = variableSources(checkout, own.file);
  const lacksTags = outline.tasks.some(({ tags }) => tags === null);
  const playbook = checkout.filesMeantBy(outline.playbook)[0] ?? inventories.playFile ?? own.file;
  const reached = lacksTags ? tasksReached(checkout, playbook) : undefined;
  const keys = new Map([...written].map(([{ key }, task]) => [placeOf(task), key]));

  function completed(task: OutlineTask): OutlineTask {
    const source = written.get(task);
    const read = source && attempt(() => readsOf(checkout, source, sources));
    if (!source || !read || read instanceof CannotEdit) return task;
    const withReads = { ...task, reads: [...new Set([...task.reads, ...read.reads])], readsMore: read.readsMore };
    if (task.tags !== null) return withReads;
    const way = reached?.get(placeOf(source));
    return {
      ...withReads,
      // Where neither says how the task is reached, an include without its tags may stand in the way.
      tags: way?.tags ?? (task.includedBy === null ? null : namesIn(source.inherited("tags"))),
      includedBy: way ? (keys.get(way.includedBy ?? "") ?? null) : task.includedBy,
      registers: namesIn([source.keyword("register")])[0] ?? null,
      notifies: source.inherited("notify").flatMap(({ value }) => [value].flat().map(String)),
      handler: task.handler || source.isHandler,
    };
  }
  return { ...outline, inventory: inventoryOf(checkout, outline, inventories), tasks: outline.tasks.map(completed) };
}
