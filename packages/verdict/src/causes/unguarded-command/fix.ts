import type { JsonObject } from "@driftsift/ansible";
import { onlyReads } from "../../modules/command/effects.ts";
import { equivalentOf, type ModuleCall, pathArguments } from "../../modules/command/equivalents.ts";
import { pathGuarding, plainCalls } from "../../modules/command/plain-script.ts";
import { pathCreatedBy, serviceRestartedBy } from "../../modules/command/purposes.ts";
import { certainlyReads } from "../../modules/command/readers.ts";
import { moduleOf } from "../../modules/index.ts";
import { asksAboutChange } from "../../observe/definition.ts";
import { staleIndexArguments } from "../cache-refresh/fix.ts";
import { readersOfResult } from "../dependents.ts";
import { restartAfterTriggers } from "../forced-restart/fix.ts";
import { type Fix, needsPerson, type Remedy, type Site, unitsIn } from "../site.ts";
import { commandRun, type WrittenCommand, writtenCommand } from "./written-command.ts";

/** A command that fails reports changed too. */
const unitsRun = ({ results }: Site) =>
  unitsIn(results).filter(({ status }) => status === "changed" || status === "failed");

function neverChanged(site: Site): Remedy {
  const { task } = site;
  if (task.inherited("notify").length > 0)
    return needsPerson(
      "The command only reads, but its handlers run only because it reports changed. Say in `changed_when` when they should.",
    );
  if (readersOfResult(site).some((line) => asksAboutChange.test(line) || /['"]changed['"]/.test(line)))
    return needsPerson(
      "The command only reads, but another task asks whether it changed. Say in `changed_when` when it has.",
    );
  const summary = "Adds `changed_when: false`, since the command only reads.";
  return { fixes: [{ summary, edits: () => task.setKeywords({ changed_when: false }) }] };
}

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
  const ran = unitsRun(site).map((unit) => equivalentOf(commandRun(unit) ?? ""));
  if (!steps || ran.length === 0 || ran.some((each) => each?.length !== steps.length)) return null;
  const folder = site.task.argument("chdir")?.text?.value;
  const unmasked = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(unmasked) : typeof value === "string" ? command.unmask(value) : value;
  const result: ModuleCall[] = [];
  for (const [index, step] of steps.entries()) {
    const args = Object.fromEntries(
      Object.entries(step.args).map(([name, value]) => [name, unmasked(value)]),
    ) as JsonObject;
    for (const name of pathArguments(step).filter((each) => each in args)) {
      const paths = ran.map((each) => each?.[index]?.args[name]);
      if (paths.every(isAbsolute)) continue;
      if (!folder || paths.some(isAbsolute)) return null;
      args[name] = `${folder.replace(/\/$/, "")}/${args[name]}`;
    }
    result.push({ module: step.module, args });
  }
  return result;
}

/** A module's result has no `rc` or `stdout`, and only a command takes these. */
const needsToStayACommand = (site: Site) =>
  readersOfResult(site).some((line) => !asksAboutChange.test(line)) ||
  ["failed_when", "until", "async"].some((name) => site.task.keyword(name)) ||
  site.task.argument("stdin", "creates", "removes") !== undefined;

function withModule(site: Site, command: WrittenCommand): Fix[] {
  const { task } = site;
  const steps = needsToStayACommand(site) ? null : stepsFor(site, command);
  const one =
    steps &&
    asOneTask(
      steps.map(({ args }) => args),
      task.loop !== undefined || /\bitem\b/.test(command.unmask(command.masked)),
    );
  const name = steps?.[0]?.module;
  if (!one || !name) return [];
  const forIndex = one.args.update_cache ? staleIndexArguments(site, moduleOf(name)) : {};
  if (!forIndex) return [];
  const module = task.module.includes(".") ? `ansible.builtin.${name}` : name;
  const edits = () => task.replaceModule(module, { ...one.args, ...forIndex }, one.loop ? { loop: one.loop } : {});
  return [{ summary: `Replaces the command with the \`${name}\` module, which looks before it acts.`, edits }];
}

function withCreates(site: Site, command: WrittenCommand, path: string | undefined): Fix[] {
  if (!path || readersOfResult(site).some((line) => /stdout|stderr/.test(line))) return [];
  const creates = command.unmask(path);
  return [
    {
      summary: `Skips the command once \`${creates}\` exists.`,
      warning: "`creates` checks that the path exists, not what it holds.",
      edits: () => site.task.setArguments({ creates }),
    },
  ];
}

/** The task names a file of the checkout, which is sent to the host and run there. */
function isScriptThatReads(site: Site, { masked, branches }: WrittenCommand): boolean {
  const [call, ...more] = plainCalls(masked) ?? [];
  if (!call || call.output || more.length > 0 || branches || site.task.argument("executable")) return false;
  const text = site.fileNamed(call.words[0] ?? "")?.value ?? "";
  return /^#!\S*\/(env )?(ba|da)?sh\b/.test(text) && certainlyReads(text);
}

export function guardCommand(site: Site): Remedy {
  const { task } = site;
  if (task.keyword("changed_when"))
    return needsPerson("Its `changed_when` says that it always changes. Make that a test of what it did.");
  const module = moduleOf(task.module);
  const command = module.kind === "commands" ? writtenCommand(site) : null;
  if (!command) return { fixes: [] };
  if (module.readsElsewhere) return isScriptThatReads(site, command) ? neverChanged(site) : { fixes: [] };
  const ran = unitsRun(site).flatMap((unit) => commandRun(unit) ?? []);
  // A variable may give other hosts another command.
  const readsAsWritten = certainlyReads(command.masked) || (command.isFixed && ran.length > 0);
  if (readsAsWritten && ran.every(certainlyReads) && (ran.length > 0 || !command.masked.includes("\uE001")))
    return neverChanged(site);
  if (ran.length > 0 && ran.every(onlyReads))
    return needsPerson(
      "The command looks as if it only reads, but that is not certain. If it does so on every host, add `changed_when: false`.",
    );
  if (command.branches || unitsRun(site).some(({ status }) => status === "failed")) return { fixes: [] };

  const calls = plainCalls(command.masked);
  const [only] = calls?.length === 1 ? calls : [];
  const service = only && serviceRestartedBy(only) && serviceRestartedBy(plainCalls(ran[0] ?? "")?.[0] ?? only);
  if (service) return restartAfterTriggers(site, service);
  const created = only ? pathCreatedBy(only) : pathGuarding(command.masked);
  return { fixes: [...withModule(site, command), ...withCreates(site, command, created)] };
}
