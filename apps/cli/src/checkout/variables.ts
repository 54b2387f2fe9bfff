import { basename } from "node:path";
import type { Checkout } from "./checkout.ts";
import { attempt, CannotEdit } from "./edit.ts";
import { wordsOf, wordValue } from "./key-values.ts";
import { roleFolderOf } from "./origin.ts";
import { fileText, partOf, type Written } from "./source-text.ts";
import { type Task, tasksIn } from "./task.ts";
import { YamlValue } from "./yaml-value.ts";

/** Ansible's order of precedence: a later one wins. Extra variables, which are in no file, win over all. */
export const places = [
  "role defaults",
  "inventory group",
  "group_vars",
  "inventory host",
  "host_vars",
  "play vars",
  "vars file",
  "role vars",
  "block vars",
  "task vars",
  "set_fact",
  "role params",
  "include params",
] as const;
export type Place = (typeof places)[number];

export interface Definition {
  /** A "vars file" is any other mapping of variables, which `vars_files` or `include_vars` may load. */
  readonly place: Place;
  /** The group or the host, or the folder of the role. */
  readonly owner?: string;
  /** For "set_fact", "task vars" and "include params". */
  readonly task?: Task;
  readonly written: Written;
}

const MAY_HOLD_VARIABLES = /\.(ya?ml|json|ini)$|(^|\/)(group_vars|host_vars|inventor(y|ies))\/|(^|\/)[^./]+$/;
const NEVER_HOLDS_VARIABLES = /(^|\/)(templates|files|\.github)\//;

/**
 * Every place where the checkout sets a variable, the strongest first. Which of them holds for a host is for the
 * caller to say. With `near`, that task's role is searched too, even if it was installed elsewhere.
 */
export function definitionsOf(checkout: Checkout, name: string, near?: Task): Definition[] {
  const role = near && roleFolderOf(checkout, near.file);
  const files = [...checkout.files(), ...(role ? checkout.filesUnder(role) : []), ...(near ? [near.file] : [])]
    .filter((file) => MAY_HOLD_VARIABLES.test(file) && !NEVER_HOLDS_VARIABLES.test(file))
    .flatMap((file) => checkout.fileAt(file) ?? []);
  return [...new Set(files)]
    .flatMap((file) => {
      const found = attempt(() => (checkout.read(file)?.includes(name) ? definitionsIn(checkout, file, name) : []));
      return found instanceof CannotEdit ? [] : found;
    })
    .sort((one, other) => places.indexOf(other.place) - places.indexOf(one.place));
}

const at = (place: Place, written: Written | undefined, more?: Partial<Definition>): Definition[] =>
  written ? [{ place, written, ...more }] : [];

function definitionsIn(checkout: Checkout, file: string, name: string): Definition[] {
  const [, folder, owner] = /(?:^|\/)(group_vars|host_vars)\/([^/]+?)(?:\.ya?ml$|\.json$|\/|$)/.exec(file) ?? [];
  const text = checkout.read(file) ?? "";
  const isIni = !folder && !/\.(ya?ml|json)$/.test(file) && !/^(---|\w+:\s*$)/m.test(text);
  if (isIni) return inIniInventory(file, text, name);
  const root = YamlValue.rootOf(checkout.yaml(file));
  if (folder) return at(folder as Place, root.get(name), { owner });
  if (!root.isMapping) return [...inPlays(root, name), ...tasksIn(root.yaml).flatMap((task) => inTask(task, name))];
  const role = roleFolderOf(checkout, file);
  const part = role && /^(defaults|vars)\/main\b/.exec(role === "." ? file : file.slice(role.length + 1))?.[1];
  if (part) return at(part === "vars" ? "role vars" : "role defaults", root.get(name), { owner: role });
  if (role && basename(file).startsWith("main.")) return asRoleParameter(root.get("dependencies"), name);
  const inGroups = [...root.entries()].flatMap(([group, value]) => inYamlInventory(group, value, name));
  return [...at("vars file", root.get(name), { owner: role }), ...inGroups];
}

const asRoleParameter = (roles: YamlValue | undefined, name: string) =>
  (roles?.items() ?? []).flatMap((role) => at("role params", role.get(name) ?? role.get("vars")?.get(name)));

function inPlays(root: YamlValue, name: string): Definition[] {
  const plays = root.items().filter((item) => item.get("hosts"));
  const blocks = new Set(tasksIn(root.yaml).flatMap(({ parents }) => parents.filter((each) => each.get("block"))));
  return [
    ...plays.flatMap((play) => at("play vars", play.get("vars")?.get(name))),
    ...plays.flatMap((play) => asRoleParameter(play.get("roles"), name)),
    ...[...blocks].flatMap((block) => at("block vars", block.get("vars")?.get(name))),
  ];
}

function inTask(task: Task, name: string): Definition[] {
  const place = /(^|\.)(include|import)(_\w+)?$/.test(task.module) ? "include params" : "task vars";
  const fact = /(^|\.)set_fact$/.test(task.module) ? task.argument(name) : undefined;
  return [...at(place, task.keyword("vars")?.get(name), { task }), ...at("set_fact", fact, { task })];
}

function inYamlInventory(group: string, value: YamlValue, name: string): Definition[] {
  const under = (key: string) => [...(value.get(key)?.entries() ?? [])];
  return [
    ...at("inventory group", value.get("vars")?.get(name), { owner: group }),
    ...under("hosts").flatMap(([host, variables]) => at("inventory host", variables.get(name), { owner: host })),
    ...under("children").flatMap(([child, each]) => inYamlInventory(child, each, name)),
  ];
}

function inIniInventory(file: string, text: string, name: string): Definition[] {
  let section = "";
  return [...text.matchAll(/[^\s#;\uFEFF][^\r\n]*|[#;].*/g)].flatMap(({ 0: content, index }) => {
    section = /^\[(.+)\]/.exec(content)?.[1] ?? section;
    if (/^[#;[]/.test(content)) return [];
    const line = partOf(fileText(file, text), index, index + content.trimEnd().length);
    if (section.endsWith(":vars")) {
      // The value is the whole rest of the line.
      const [lead, key] = /^(\w+)\s*=\s*/.exec(content) ?? [];
      const word = { from: (lead?.length ?? 0) - name.length - 1, to: line.value.length, key };
      return key === name ? at("inventory group", wordValue(line, word), { owner: section.slice(0, -5) }) : [];
    }
    const [host, ...words] = wordsOf(line.value.replaceAll("\t", " "));
    const word = words.find(({ key }) => key === name);
    return word ? at("inventory host", wordValue(line, word), { owner: content.slice(0, host?.to) }) : [];
  });
}
