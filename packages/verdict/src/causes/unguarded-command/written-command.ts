// A command line as it is written or as it ran, made fit for a shell's parser.
import { variableMark } from "../../modules/command/module-call.ts";
import type { Unit } from "../../observe/unit.ts";
import { jinjaIn, referencesIn, withTagsAs } from "../../text/jinja.ts";
import { type Site, unitsIn } from "../site.ts";

export interface WrittenCommand {
  /** Each `{{ … }}` stands as one plain word. */
  readonly masked: string;
  /** It has `{% … %}`, so that its words are not the same for every host. */
  readonly branches: boolean;
  /** It has no variable that the checkout gives several values, or none. */
  readonly isFixed: boolean;
  /** Puts the tags back. */
  unmask(text: string): string;
}

/** A command that fails reports changed too. */
export const unitsRun = ({ results }: Site) =>
  unitsIn(results).filter(({ status }) => status === "changed" || status === "failed");

const quotedForShell = (word: unknown) => `'${String(word).replaceAll("'", `'"'"'`)}'`;

/** As it ran, for a shell to read. A result that was hidden has none. */
export function commandRun(unit: Unit): string | null {
  const { cmd } = unit.data;
  return Array.isArray(cmd) ? cmd.map(quotedForShell).join(" ") : unit.module.commandLine(unit);
}

/** A character for private use, which no command has. */
const mark = "\uE000";

export function writtenCommand(site: Site): WrittenCommand | null {
  const { task } = site;
  const argv = task.argument("argv")?.value;
  const given = Array.isArray(argv) ? argv.join(mark) : (task.freeForm ?? task.argument("cmd")?.text)?.value;
  if (!given) return null;
  const tags = jinjaIn(given);
  const masked = withTagsAs(given, ({ kind }, index) =>
    kind === "output" ? `${variableMark}${index}${variableMark}` : " ",
  );
  const loopsOverList = Array.isArray(task.loop?.value);
  return {
    masked: Array.isArray(argv) ? masked.split(mark).map(quotedForShell).join(" ") : masked,
    branches: tags.some(({ kind }) => kind === "statement"),
    isFixed: tags
      .flatMap(referencesIn)
      .every(({ name }) => (name === "item" ? loopsOverList : site.definitions(name).length === 1)),
    unmask: (text) =>
      text.replace(/\uE001(\d+)\uE001/g, (_, index) => {
        const { from, to } = tags[Number(index)] ?? {};
        // Only a shell would take the quotes off again.
        return given.slice(from, to).replace(/\s*\|\s*quote(?=\s*\}\}$)/, "");
      }),
  };
}
