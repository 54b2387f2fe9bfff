// A later task that changes the extracted files makes the next run extract them again.
import { equivalentOf } from "../../modules/command/equivalents.ts";
import { attributeArguments } from "../../modules/copy/module.ts";
import type { Unit } from "../../observe/unit.ts";
import { code } from "../../text/wording.ts";
import { type Fix, type Neighbour, type Site, unitsIn } from "../site.ts";
import { writtenCommand } from "../unguarded-command/written-command.ts";

const isWithin = (path: string, folder: string) => `${path}/`.startsWith(`${folder.replace(/\/+$/, "")}/`);

const pathsOf = (unit: Unit) =>
  [...(unit.target?.addresses ?? []), ...unit.module.alsoWrites(unit).map(({ address }) => address)].flatMap(
    (address) => /^file:(.*)/s.exec(address)?.[1] ?? [],
  );

export const pathsChangedBy = ({ results }: Neighbour) =>
  unitsIn(results)
    .filter(({ status }) => status === "changed")
    .flatMap(pathsOf);

/** Those that changed one of these paths, something in it, or a folder above it. */
export const laterWriters = ({ later }: Site, extracted: readonly string[]) =>
  later.filter((task) =>
    pathsChangedBy(task).some((path) => extracted.some((each) => isWithin(path, each) || isWithin(each, path))),
  );

/** What a task gives to a whole tree, as it is written there. */
function attributesFrom(site: Site, writer: Neighbour): [string, unknown][] {
  const task = writer.source();
  if (!task || task.loop || task.keyword("when") || task.keyword("vars") || task.file !== site.task.file) return [];
  if (unitsIn(writer.results).every((unit) => unit.module.recurses(unit)))
    return attributeArguments.flatMap((name) => (task.argument(name) ? [[name, task.argument(name)?.value]] : []));
  const command = writtenCommand({ ...site, task });
  const steps = (command && equivalentOf(command.masked)) ?? [];
  return steps
    .filter(({ args }) => args.recurse)
    .flatMap(({ args }) => Object.entries(args).filter(([name]) => attributeArguments.includes(name)))
    .map(([name, value]) => [name, command?.unmask(String(value))]);
}

export function askForTheSame(site: Site, writers: readonly Neighbour[]): Fix[] {
  const attributes = Object.fromEntries(writers.flatMap((writer) => attributesFrom(site, writer)));
  const names = Object.keys(attributes);
  if (names.length === 0 || site.task.argument(...names)) return [];
  // On a fresh host, an account may not be there yet when the archive is extracted.
  const between = site.later.slice(0, site.later.indexOf(writers.at(-1) as Neighbour));
  const mayMakeAccount = ({ status, target, module }: Unit) =>
    status !== "skipped" && !/^(probe|controller)$/.test(module.kind) && !target?.addresses[0]?.startsWith("file:");
  if (between.some((each) => !writers.includes(each) && unitsIn(each.results).some(mayMakeAccount))) return [];
  return [
    {
      summary: `Extracts with the ${names.join(" and ")} that ${writers.map(({ name }) => code(name)).join(" and ")} would set. The files are still compared in every apply.`,
      alsoQuiets: writers.map(({ name }) => name),
      needsProof: "The later task may cover only some of the archive's files.",
      edits: () => site.task.setArguments(attributes),
    },
  ];
}
