// What can be adopted, by module.
import type { Diff } from "@driftsift/contract";
import { CannotEdit } from "../../checkout/edit.ts";
import type { Site } from "../site.ts";
import { adoptArgument } from "../sources.ts";
import { isRedacted, type TextDiff } from "../text/hunks.ts";
import { adoptInCopy } from "./copy.ts";
import { adoptInBlock, adoptInIni, adoptInLine } from "./lines.ts";
import { adoptInTemplate } from "./template.ts";

/** Each answers the text that the task wants from now on. */
const OF_TEXT = new Map<string, (site: Site, diff: TextDiff) => string>([
  ["template", adoptInTemplate],
  ["copy", adoptInCopy],
  ["lineinfile", adoptInLine],
  ["blockinfile", adoptInBlock],
  ["ini_file", adoptInIni],
]);

type Field = (Diff & { kind: "fields" })["fields"][number];

/** A diff gives an owner as a number. A check also names the one that it found, and names are the same on every host. */
function valueFound({ data, predicted }: Site, { name, before }: Field): string | undefined {
  const number = name === "owner" ? data.uid : name === "group" ? data.gid : undefined;
  const named = data[name];
  return predicted && String(number) === before && typeof named === "string" ? named : (before ?? undefined);
}

function adoptField(site: Site, field: Field): void {
  const found = valueFound(site, field);
  if (!/^(mode|owner|group|src)$/.test(field.name) || found === undefined) {
    const what = field.name === "state" ? `A path that is now ${found}` : `\`${field.name}\``;
    throw new CannotEdit(`${what} cannot be adopted. A file's text, mode, owner and group can, and a link's target.`);
  }
  if (isRedacted(found)) throw new CannotEdit(`\`${field.name}\` is redacted, and so is never adopted.`);
  if (/^(true|yes)$/i.test(String(site.task().argument("recurse")?.value)))
    throw new CannotEdit(`With \`recurse\`, the new \`${field.name}\` would go to every file below.`);
  adoptArgument(
    site,
    [field.name],
    { wanted: undefined, found },
    field.name === "mode" ? (field.after ?? found) : undefined,
  );
}

/** What a check of the host must show for the edit to count as adopted. */
export interface Expectation {
  readonly host: string;
  readonly texts: readonly { readonly path: string | null; readonly found: string; readonly wanted: string }[];
  readonly fields: readonly { readonly path: string | null; readonly name: string }[];
}

/** Throws `CannotEdit` unless all of the edit can be adopted. */
export function adoptEdit(site: Site): Expectation {
  const { diffs, differences } = site.evidence;
  const module = site.task().module.split(".").at(-1) ?? "";
  const isByHand = (name: string) =>
    !differences.some(({ aspect }) => aspect !== "unknown") ||
    name === "state" ||
    differences.some((each) => each.name === name);
  const hasEditedText = differences.length === 0 || differences.some(({ aspect }) => aspect !== "field");
  const textDiffs = diffs.filter((diff): diff is TextDiff => diff.kind === "text" && hasEditedText);
  const fields = diffs
    .flatMap((diff) => (diff.kind === "fields" ? diff.fields.map((field) => ({ ...field, path: diff.path })) : []))
    .filter(({ name }) => isByHand(name));
  const adoptText = OF_TEXT.get(module);
  if (textDiffs.length + fields.length === 0 || (textDiffs.length > 0 && !adoptText)) {
    const known = `It knows ${[...OF_TEXT.keys()].join(", ")}, and any file's mode, owner and group.`;
    throw new CannotEdit(
      adoptText || module === "file"
        ? "The run does not show what the host has. It needs --diff, and Ansible shows no binary or large file, nor one under no_log."
        : `adopt cannot edit a task of the module ${module}. ${known}`,
    );
  }
  const texts = textDiffs.flatMap((diff) => {
    if (diff.before === "")
      throw new CannotEdit("The file was removed or emptied. To leave it so, give the task a `when`.");
    return adoptText ? { path: diff.path, found: diff.before, wanted: adoptText(site, diff) } : [];
  });
  for (const field of fields) adoptField(site, field);
  return { host: site.host, texts, fields };
}
