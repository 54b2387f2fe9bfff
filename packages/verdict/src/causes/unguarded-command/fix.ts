import { onlyReads } from "../../modules/command/effects.ts";
import { variableMark } from "../../modules/command/module-call.ts";
import { plainCalls, runsWithPython } from "../../modules/command/plain-script.ts";
import { serviceRestartedBy } from "../../modules/command/purposes.ts";
import { certainlyReads } from "../../modules/command/readers.ts";
import { moduleOf } from "../../modules/index.ts";
import { isChangeRead } from "../dependents.ts";
import { restartAfterTriggers } from "../forced-restart/fix.ts";
import { needsPerson, type Remedy, type Site } from "../site.ts";
import { asModule } from "./as-module.ts";
import { withCreates, withListedChanges, withRemoves, withWordsOfRest } from "./guarded.ts";
import { commandRun, unitsRun, type WrittenCommand, writtenCommand } from "./written-command.ts";

function neverChanged(site: Site): Remedy {
  const { task } = site;
  if (task.inherited("notify").length > 0)
    return needsPerson(
      "The command only reads, but its handlers run only because it reports changed. Say in `changed_when` when they should.",
    );
  if (isChangeRead(site))
    return needsPerson(
      "The command only reads, but another task asks whether it changed. Say in `changed_when` when it has.",
    );
  const summary = "Adds `changed_when: false`, since the command only reads.";
  return { fixes: [{ summary, edits: () => task.setKeywords({ changed_when: false }) }] };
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
  if (readsAsWritten && ran.every(certainlyReads) && (ran.length > 0 || !command.masked.includes(variableMark)))
    return neverChanged(site);
  if (ran.length > 0 && ran.every(onlyReads))
    return needsPerson(
      "The command looks as if it only reads, but that is not certain. If it does so on every host, add `changed_when: false`.",
    );
  if (command.branches || unitsRun(site).some(({ status }) => status === "failed")) return { fixes: [] };

  const calls = plainCalls(command.masked);
  const [only] = calls?.length === 1 ? calls : [];
  const service = only && serviceRestartedBy(only) && serviceRestartedBy(plainCalls(ran[0] ?? "")?.[0] ?? only);
  if (service) return restartAfterTriggers(site, [service]);
  if (!runsWithPython(task.module)) return { fixes: [] };
  const { fixes, choice } = asModule(site, command);
  const guarded = [
    ...withRemoves(site, command),
    ...withListedChanges(site, command),
    ...withWordsOfRest(site, only),
    ...withCreates(site, command, only),
  ];
  return { fixes: [...fixes, ...guarded], choice: guarded.length > 0 ? undefined : choice };
}
