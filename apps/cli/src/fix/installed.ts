// Noise in a role or collection that was installed is the maintainers' to mend. Its user may have a variable for it.
import { relative } from "node:path";
import { installedCodeOf, jinjaIn, referencesIn, type Site } from "@driftsift/verdict";
import type { Checkout } from "../checkout/checkout.ts";
import { attempt, CannotEdit, type Edit } from "../checkout/edit.ts";
import { describeInstalled, installedAt } from "../checkout/origin.ts";
import { changesOf, patchOf } from "../checkout/patch.ts";
import type { Task } from "../checkout/task.ts";
import { definitionsOf } from "../checkout/variables.ts";
import { YamlFile } from "../checkout/yaml-file.ts";
import { inline } from "../checkout/yaml-scalar.ts";
import { YamlValue } from "../checkout/yaml-value.ts";
import type { NoisyTask } from "./noisy-task.ts";
import type { ReadyFix } from "./site.ts";

export interface InstalledAdvice {
  /** "the installed role geerlingguy.nginx" */
  readonly where: string;
  /** Lines of YAML for the user's own variables, with what each does. */
  readonly variables: readonly { readonly setting: string; readonly effect: string }[];
  /** From the root of the role's or collection's own repository. */
  readonly patch: string | null;
}

/** Only a default gives way to the inventory. */
const defaultOf = (checkout: Checkout, task: Task, name: string) =>
  definitionsOf(checkout, name, task).find(
    ({ place, written }) => place === "role defaults" && installedAt(checkout, written.file),
  )?.written;

/** The conditions that must hold for a place in a template to be printed. */
function conditionsAround(text: string, offset: number): string[] {
  const open: string[] = [];
  for (const { kind, tokens } of jinjaIn(text).filter(({ to }) => to <= offset)) {
    const word = kind === "statement" ? tokens[0]?.text : undefined;
    if (/^(endif|else|elif)$/.test(word ?? "")) open.pop();
    if (/^(if|else|elif)$/.test(word ?? ""))
      open.push(text.slice(tokens[1]?.from, tokens.length > 1 ? tokens.at(-1)?.to : 0));
  }
  return open;
}

/** The value that makes a condition false, where one plain flag does. */
function flagsIn(condition: unknown): [name: string, value: boolean][] {
  if (typeof condition !== "string" || /\bor\b/.test(condition)) return [];
  return condition.split(/\band\b/).flatMap((part) => {
    const [, not, name] = /^[\s(]*(not\s+)?(\w+)(?:\s*\|\s*(?:bool|d(?:efault)?\(\w*\)))*[\s)]*$/.exec(part) ?? [];
    return name ? [[name, Boolean(not)]] : [];
  });
}

function variablesFor(
  checkout: Checkout,
  site: Site & { task: Task },
  fix: ReadyFix | undefined,
): InstalledAdvice["variables"] {
  const { task } = site;
  const edits = fix?.edits ?? [];
  const steadied = (fix?.variables ?? []).flatMap((name) => {
    const written = defaultOf(checkout, task, name);
    const [change] = changesOf(
      checkout,
      edits.filter(({ file }) => file === written?.file),
    );
    const value = change && YamlValue.rootOf(new YamlFile(change.file, change.after)).get(name)?.value;
    return change ? { setting: `${name}: ${inline(value)}`, effect: "is the role's default, made steady" } : [];
  });
  const switches = (conditions: readonly unknown[], effect: string) =>
    conditions
      .flatMap(flagsIn)
      .flatMap(([name, value]) => (defaultOf(checkout, task, name) ? { setting: `${name}: ${value}`, effect } : []));
  const inTemplates = site
    .templatesOf(task)
    .flatMap(({ file, value }) =>
      edits.filter((edit) => edit.file === file).flatMap(({ from }) => conditionsAround(value, from)),
    );
  const ownTemplate = jinjaIn(site.templatesOf(task).length > 0 ? (task.argument("src")?.text?.value ?? "") : "")
    .flatMap(referencesIn)
    .flatMap(({ name }) =>
      defaultOf(checkout, task, name)
        ? { setting: `${name}: YOUR_COPY.j2`, effect: "uses your own copy of the template, which you can mend" }
        : [],
    );
  const state = /^\{\{\s*(\w+)\s*\}\}$/.exec(task.argument("state")?.text?.value ?? "")?.[1];
  const restarts =
    state &&
    defaultOf(checkout, task, state) &&
    site.definitions(state).some(({ value }) => /^re(start|load)ed$/.test(String(value)));
  return [
    ...steadied,
    ...(restarts ? [{ setting: `${state}: started`, effect: "keeps the service running without a restart" }] : []),
    ...switches(inTemplates, "leaves out the line that moves"),
    ...ownTemplate,
    ...switches(
      task.inherited("when").flatMap(({ value }) => value),
      "skips the task, and all else that this variable guards",
    ),
  ];
}

/** Undefined where the task, and all that its fix edits, is the user's own. The role need not be in this checkout. */
export function adviceForInstalled(
  checkout: Checkout,
  { entry }: NoisyTask,
  site?: Site & { task: Task },
  fix?: ReadyFix,
): InstalledAdvice | undefined {
  if (!site) {
    const code = installedCodeOf(entry);
    return code && { where: `the installed ${code.kind} ${code.name}`, variables: [], patch: null };
  }
  const edits = fix && !fix.onlyAsks ? fix.edits : [];
  const installed = [site.task, ...edits].map(({ file }) => installedAt(checkout, file)).find(Boolean);
  if (!installed) return undefined;
  const isTheirs = ({ file }: Edit) => installedAt(checkout, file)?.folder === installed.folder;
  const changes = changesOf(checkout, edits.filter(isTheirs)).map((change) => ({
    ...change,
    file: relative(checkout.path(installed.folder), checkout.path(change.file)),
  }));
  const variables = attempt(() => variablesFor(checkout, site, fix));
  return {
    where: describeInstalled(installed),
    variables: variables instanceof CannotEdit ? [] : variables,
    patch: patchOf(changes) || null,
  };
}
