import { isSignalFile } from "../../modules/command/purposes.ts";
import { moduleOf } from "../../modules/index.ts";
import { changedUnits, needsPerson, type Remedy, type Site } from "../site.ts";

export function preserveTimes(site: Site): Remedy {
  const { task } = site;
  const preserving = moduleOf(task.module).advice.touch?.arguments;
  if (!preserving) return { fixes: [] };
  const asked = Object.entries(preserving).find(([name, value]) => (task.argument(name)?.value ?? value) !== value);
  if (asked)
    return needsPerson(`The task sets \`${asked[0]}\` on purpose. Use \`preserve\` if nothing reads that time.`);
  if (changedUnits(site).some(({ target }) => isSignalFile(target?.name ?? "")))
    return needsPerson(
      "Something may watch this file's time. If so, touch it in a handler; if not, preserve its times.",
    );
  const missing = Object.fromEntries(Object.entries(preserving).filter(([name]) => !task.argument(name)));
  const summary = "Preserves the file's times, so that it changes only to create the file or correct its attributes.";
  return { fixes: [{ summary, edits: () => task.setArguments(missing) }] };
}
