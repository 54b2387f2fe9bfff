// Leaves a command as it is, and says when it has nothing to do.
import { placesToAskForChanges, removalIn, wordsOfRest } from "../../modules/command/guards.ts";
import { type PlainCall, pathGuarding, plainCalls } from "../../modules/command/plain-script.ts";
import { pathCreatedBy } from "../../modules/command/purposes.ts";
import { withTagsAs } from "../../text/jinja.ts";
import { readersOfResult } from "../dependents.ts";
import { isUnused, variableFor } from "../new-variables.ts";
import type { Edit, Fix, Site } from "../site.ts";
import { needsItsResult } from "./as-module.ts";
import { commandRun, unitsRun, type WrittenCommand } from "./written-command.ts";

const isOutputRead = (site: Site) => readersOfResult(site).some((line) => /stdout|stderr/.test(line));

export function withCreates(site: Site, command: WrittenCommand, only: PlainCall | undefined): Fix[] {
  const { path, isPattern, warning } = (only ? pathCreatedBy(only) : { path: pathGuarding(command.masked) }) ?? {};
  // `creates` expands what the shell took literally.
  if (!path || (!isPattern && /[$*?[]/.test(path)) || isOutputRead(site)) return [];
  const creates = command.unmask(path);
  const summary = `Skips the command once \`${creates}\` exists.`;
  return [{ summary, warning, edits: () => site.task.setArguments({ creates }) }];
}

export function withRemoves(site: Site, command: WrittenCommand): Fix[] {
  const { task } = site;
  const removal = removalIn(command.masked);
  const ran = unitsRun(site).map((unit) => removalIn(commandRun(unit) ?? ""));
  if (!removal || ran.length === 0 || ran.some((each) => each?.paths.length !== removal.paths.length)) return [];
  if (isOutputRead(site) || task.argument("creates", "removes")) return [];
  const paths = removal.paths.map(command.unmask);
  const [removes] = paths;
  if (paths.length === 1)
    return [
      { summary: `Runs the command only while \`${removes}\` exists.`, edits: () => task.setArguments({ removes }) },
    ];
  if (
    task.loop ||
    needsItsResult(site) ||
    /\bitem\b/.test(paths.join(" ")) ||
    paths.some((path) => path.startsWith("~"))
  )
    return [];
  const chdir = task.argument("chdir")?.value;
  const args = { cmd: `rm ${removal.options} {{ item | quote }}`, removes: "{{ item }}", ...(chdir ? { chdir } : {}) };
  return [
    {
      summary: "Runs the command for each path in turn, and only while that exists.",
      edits: () => task.replaceModule(task.module, args, { loop: paths }),
    },
  ];
}

/** Null if the task's result cannot be given a name of its own. */
function changedWhen(site: Site, test: (output: string) => string): (() => Edit[]) | null {
  const { task } = site;
  const had = task.keyword("register")?.value;
  const register = String(had ?? variableFor(task));
  if (!had && !isUnused(site, register)) return null;
  return () => [
    // On its own, since a restart that waits for this task makes the same edit.
    ...(had ? [] : task.setKeywords({ register })),
    ...task.setKeywords({ changed_when: test(`${register}.stdout`) }),
  ];
}

export function withListedChanges(site: Site, command: WrittenCommand): Fix[] {
  const text = site.task.freeForm ?? site.task.argument("cmd")?.text;
  const places = text && placesToAskForChanges(withTagsAs(text.value, ({ from, to }) => "x".repeat(to - from)));
  if (!places || places.length !== placesToAskForChanges(command.masked)?.length || isOutputRead(site)) return [];
  const reporting = changedWhen(site, (output) => `${output} | length > 0`);
  if (!reporting) return [];
  return [
    {
      summary: "Has the command list what it changes, with `-c`, and reports changed only then.",
      warning: "A check still skips it, and BSD and macOS have no `-c`.",
      edits: () => [...text.edit(places.map((at) => ({ from: at, to: at, text: " -c" }))), ...reporting()],
    },
  ];
}

export function withWordsOfRest(site: Site, only: PlainCall | undefined): Fix[] {
  const words = only && wordsOfRest(only);
  // A variable may hold several names, of which only one was at rest.
  const ranAlike = unitsRun(site).every((unit) => plainCalls(commandRun(unit) ?? "")?.every(wordsOfRest));
  const edits = words && ranAlike && changedWhen(site, (output) => `'${words}' not in ${output}`);
  return edits ? [{ summary: `Reports changed unless the command prints "${words}".`, edits }] : [];
}
