// Where the checkout reads variables. A new value reaches every such place.
import { variablesIn } from "@driftsift/verdict";
import type { Checkout } from "../checkout/checkout.ts";
import { attempt, CannotEdit } from "../checkout/edit.ts";
import { roleFolderOf } from "../checkout/origin.ts";
import { YamlValue } from "../checkout/yaml-value.ts";
import { tagsIn } from "./text/template-tree.ts";

const CONDITION = /^(when|until|changed_when|failed_when|break_when)$/;
const LISTS_TASKS = /^(pre_tasks|tasks|post_tasks|handlers|block|rescue|always)$/;
/** What these read changes nothing on a host. */
const ONLY_TALKS = /(^|\.)(debug|assert|fail)$/;
const NOT_RUN = /(^|\/)(molecule|tests?|docs?|\.\w+)\/|\.(md|rst)$/;
const IS_YAML = /\.(ya?ml|json)$|(^|\/)(group|host)_vars\//;

/** The expressions and statements in a text, as they stand between Jinja's brackets. */
export const expressionsIn = (text: string): string[] =>
  tagsIn(text).flatMap(({ kind, content }) => (kind === "comment" ? [] : content));

/** The same for YAML, where a condition needs no brackets. */
export function expressionsInData(data: unknown, isTask = false): string[] {
  if (typeof data === "string") return expressionsIn(data);
  if (Array.isArray(data)) return data.flatMap((item) => expressionsInData(item, isTask));
  const entries = typeof data === "object" && data !== null ? Object.entries(data) : [];
  if (isTask && entries.some(([key]) => ONLY_TALKS.test(key))) return [];
  return entries.flatMap(([key, value]) => {
    if (isTask && (key === "name" || key === "loop_control")) return [];
    if (CONDITION.test(key)) return [value].flat().map(String);
    return [...expressionsIn(key), ...expressionsInData(value, isTask && LISTS_TASKS.test(key))];
  });
}

function expressionsInFile(checkout: Checkout, file: string): string[] {
  const isData = IS_YAML.test(file) && !/(^|\/)templates\//.test(file);
  const data = isData ? attempt(() => YamlValue.rootOf(checkout.yaml(file)).value) : undefined;
  return data === undefined || data instanceof CannotEdit
    ? expressionsIn(checkout.read(file) ?? "")
    : expressionsInData(data, Array.isArray(data));
}

/** Also as another host's, in `hostvars[…].port`, and by its name in quotes. */
export function mentionsOf(name: string, expressions: readonly string[]): number {
  const mentions = (expression: string) =>
    /\b(hostvars|vars|extract)\b/.test(expression) ? (expression.match(/\w+/g) ?? []) : variablesIn(expression);
  return expressions.flatMap(mentions).filter((word) => word === name).length;
}

/** Those that git knows, and those of the task's role, which may have been installed out of its sight. */
function sourceFiles(checkout: Checkout, taskFile: string): string[] {
  const role = roleFolderOf(checkout, taskFile);
  const files = [...checkout.files(), ...(role ? checkout.filesUnder(role) : [])].filter((file) => !NOT_RUN.test(file));
  return [...new Set([taskFile, ...files].flatMap((file) => checkout.fileAt(file) ?? []))];
}

/** By file, how often it reads the variable. What `ignored` matches in an expression does not count. */
export function readersOf(checkout: Checkout, name: string, taskFile: string, ignored = /$^/g): Map<string, number> {
  const countIn = (file: string) =>
    mentionsOf(
      name,
      expressionsInFile(checkout, file).map((expression) => expression.replace(ignored, "")),
    );
  const counts = sourceFiles(checkout, taskFile).map((file): [string, number] => {
    const count = attempt(() => (checkout.read(file)?.includes(name) ? countIn(file) : 0));
    return [file, count instanceof CannotEdit ? 0 : count];
  });
  return new Map(counts.filter(([, count]) => count > 0));
}

/** For each name that some YAML gives a value, the variables which that value reads. */
export function variableSources(checkout: Checkout, taskFile: string): Map<string, Set<string>> {
  const sources = new Map<string, Set<string>>();
  const note = (data: unknown, isVariables: boolean): void => {
    if (typeof data !== "object" || data === null) return;
    for (const [key, value] of Object.entries(data)) {
      const read = isVariables ? expressionsInData(value).flatMap(variablesIn) : [];
      if (read.length > 0) sources.set(key, new Set([...(sources.get(key) ?? []), ...read]));
      note(value, key === "vars" || (!Array.isArray(value) && isVariables));
    }
  };
  for (const file of sourceFiles(checkout, taskFile).filter((each) => IS_YAML.test(each))) {
    const data = attempt(() =>
      checkout.read(file)?.includes("{{") ? YamlValue.rootOf(checkout.yaml(file)).value : null,
    );
    if (!(data instanceof CannotEdit)) note(data, !Array.isArray(data));
  }
  return sources;
}
