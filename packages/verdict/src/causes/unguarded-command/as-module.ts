// Replaces a command with a module, where both mean the same.
import type { JsonObject } from "@driftsift/ansible";
import { equivalentOf } from "../../modules/command/equivalents.ts";
import { type ModuleCall, pathArguments, takesRelativePaths, variableMark } from "../../modules/command/module-call.ts";
import { moduleOf } from "../../modules/index.ts";
import { asksAboutChange } from "../../observe/definition.ts";
import { staleIndexArguments, staleIndexWarning } from "../cache-refresh/fix.ts";
import { isChangeAwaited, readersOfResult } from "../dependents.ts";
import { type Fix, needsPerson, type Remedy, type Site, unitsIn } from "../site.ts";
import { commandRun, unitsRun, type WrittenCommand } from "./written-command.ts";

/** Several steps become a loop, with what they have in common written once. */
function asOneTask(
  steps: readonly JsonObject[],
  hasLoop: boolean,
): { args: JsonObject; loop?: JsonObject[string] } | null {
  const [first = {}] = steps;
  if (steps.length === 1) return { args: first };
  if (hasLoop) return null;
  const names = [...new Set(steps.flatMap(Object.keys))];
  const differing = names.filter((name) => steps.some((step) => step[name] !== first[name]));
  const inAll = (name: string) => steps.every((step) => name in step);
  const [only] = differing.length === 1 && differing.every(inAll) ? differing : [];
  // Each item names its path, so that it reads as a step.
  const varying = only ? differing : names.filter((name, index) => index === 0 || differing.includes(name));
  const argumentFor = (name: string) => {
    if (!varying.includes(name)) return first[name];
    return only ? "{{ item }}" : `{{ item.${name}${inAll(name) ? "" : " | default(omit)"} }}`;
  };
  return {
    args: Object.fromEntries(names.map((name) => [name, argumentFor(name)])),
    loop: steps.map((step) =>
      only ? (step[only] ?? null) : Object.fromEntries(Object.entries(step).filter(([name]) => varying.includes(name))),
    ),
  };
}

const isAbsolute = (path: unknown) => /^[/~]/.test(String(path));

/** Null unless the steps, with their variables, are those of every command that ran. */
function stepsFor(site: Site, command: WrittenCommand): ModuleCall[] | null {
  const steps = equivalentOf(command.masked);
  const lines = unitsRun(site).map((unit) => commandRun(unit) ?? "");
  const ran = lines.map(equivalentOf);
  const shapeOf = (calls: ModuleCall[] | null) => calls?.map(({ args }) => Object.keys(args)).join(";");
  if (!steps || ran.length === 0 || ran.some((each) => shapeOf(each) !== shapeOf(steps))) return null;
  // A backslash in a variable was meant for the program, which the module does not pass it to.
  if (lines.some((line) => line.split("\\").length > command.masked.split("\\").length)) return null;
  const folder = site.task.argument("chdir")?.text?.value.replace(/\/$/, "");
  const unmasked = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(unmasked) : typeof value === "string" ? command.unmask(value) : value;
  const result: ModuleCall[] = [];
  for (const [index, step] of steps.entries()) {
    const args = Object.fromEntries(
      Object.entries(step.args).map(([name, value]) => [name, unmasked(value)]),
    ) as JsonObject;
    const asRun = ran.flatMap((each) => each?.[index] ?? []);
    for (const name of pathArguments(step).filter((each) => each in args)) {
      const paths = asRun.map((each) => each.args[name]);
      // A module expands what the shell took literally.
      if (paths.some((path) => String(path).includes("$"))) return null;
      if (paths.every(isAbsolute) || (folder === undefined && takesRelativePaths(step))) continue;
      if (folder === undefined || paths.some(isAbsolute)) return null;
      args[name] = args[name] === "." ? folder || "/" : `${folder}/${args[name]}`;
    }
    // A variable that holds the number 644 would reach the module as a decimal.
    if (String(step.args.mode).startsWith(variableMark))
      args.mode = String(args.mode)
        .replace(/^\{\{\s*([^{}]*?)\s*\}\}$/, "{{ ($1) | string }}")
        .replace(/\(([\w.]+)\) \| string/, "$1 | string");
    result.push({ ...step, args, differs: step.differs ?? asRun.find(({ differs }) => differs)?.differs });
  }
  return result;
}

/** A module's result has no `rc` or `stdout`, and only a command takes these. */
export const needsItsResult = (site: Site) =>
  readersOfResult(site).some((line) => !asksAboutChange.test(line)) ||
  ["failed_when", "until", "async"].some((name) => site.task.keyword(name));

/** The module for accounts creates one that is missing, where the command fails. */
function namesKnownAccount(site: Site): boolean {
  const managed = unitsIn(site.earlier.flatMap(({ results }) => results))
    .filter(({ status, args }) => /^(ok|changed)$/.test(status) && args?.state !== "absent")
    .flatMap(({ target }) => target?.addresses ?? []);
  return unitsRun(site)
    .flatMap((unit) => equivalentOf(commandRun(unit) ?? "") ?? [])
    .every(({ args }) => args.name === "root" || managed.includes(`user:${args.name}`));
}

const isOwnAccount = ({ args }: ModuleCall) => /^\{\{ *ansible_(ssh_)?user(_id)? *\}\}$/.test(String(args.name));

export function asModule(site: Site, command: WrittenCommand): Remedy {
  const { task } = site;
  const staysACommand =
    needsItsResult(site) ||
    task.argument("stdin", "creates", "removes") ||
    task.inherited("module_defaults").length > 0;
  const steps = staysACommand ? null : stepsFor(site, command);
  const hasLoop = task.loop !== undefined || /\bitem\b/.test(command.unmask(command.masked));
  const one =
    steps &&
    asOneTask(
      steps.map(({ args }) => args),
      hasLoop,
    );
  const name = steps?.[0]?.module;
  if (!one || !name) return { fixes: [] };
  const said = (caveat: "differs" | "dependsOnHost" | "warning") => steps.find((step) => step[caveat])?.[caveat];
  const differs = said("differs");
  if (differs) return needsPerson(differs);
  const neverChanges = steps.some((step) => step.neverChanges);
  if (neverChanges && isChangeAwaited(site))
    return needsPerson(
      `The \`${name}\` module would never report this as a change, which a handler or a task waits for.`,
    );
  if ("groups" in one.args && !steps.every(isOwnAccount) && !namesKnownAccount(site))
    return needsPerson(
      `The \`${name}\` module would create the account if it were missing. If that is right, use it with \`append: true\`.`,
    );
  const forIndex = one.args.update_cache ? staleIndexArguments(site, moduleOf(name)) : {};
  if (!forIndex) return { fixes: [] };

  const collection = steps[0]?.collection ?? (task.module.includes(".") ? "ansible.builtin" : undefined);
  const module = collection ? `${collection}.${name}` : name;
  const replaced = (keywords: JsonObject) => () =>
    task.replaceModule(module, { ...one.args, ...forIndex }, { ...(one.loop && { loop: one.loop }), ...keywords });
  const fix: Fix = {
    summary: `Replaces the command with the \`${name}\` module, which ${neverChanges ? "does the same and reports ok" : "looks before it acts"}.`,
    warning: one.args.update_cache ? staleIndexWarning : said("warning"),
    needsProof: said("dependsOnHost"),
    edits: replaced({}),
  };
  return { fixes: fix.needsProof ? [{ ...fix, rehearses: true, edits: replaced({ check_mode: true }) }, fix] : [fix] };
}
