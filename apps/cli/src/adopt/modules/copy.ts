import { statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { CannotEdit, spliced } from "../../checkout/edit.ts";
import { installedAt, roleFolderOf } from "../../checkout/origin.ts";
import type { Site } from "../site.ts";
import { adoptArgument } from "../sources.ts";
import { jinjaString } from "../text/host-test.ts";
import { adoptedText, hunksBetween, isRedacted, linesOf, type TextDiff } from "../text/hunks.ts";
import { sourceFileOf } from "./source-file.ts";

/** The run shows secrets as markers, so the lines that stay are taken from the file. */
function withEdit(text: string, wanted: string, found: string): string | undefined {
  const [lines, shown] = [linesOf(text), linesOf(wanted)];
  if (lines.length !== shown.length || shown.some((line, index) => line !== lines[index] && !isRedacted(line)))
    return undefined;
  const inFile = (offset: number) => lines.slice(0, linesOf(wanted.slice(0, offset)).length).join("").length;
  return spliced(
    text,
    hunksBetween(wanted, found).map((hunk) => ({ ...hunk, from: inFile(hunk.from), to: inFile(hunk.to) })),
  );
}

const OF_HOSTS = /(^|\/)files\/hosts\/([^/]+)\/[^/]+$/;

/** Hosts with the same edit share a copy. It keeps the file's name, in case `dest` is a folder. */
function copyFor({ draft, host, task, home }: Site, file: string, text: string): string {
  const role = installedAt(draft, task().file) ? undefined : roleFolderOf(draft, task().file);
  const folder = join(role ?? home.folders[0] ?? ".", "files");
  const name = basename(file);
  const existing = draft
    .files()
    .find(
      (other) =>
        other.startsWith(join(folder, "hosts/")) &&
        OF_HOSTS.test(other) &&
        basename(other) === name &&
        draft.read(other) === text,
    );
  const label = host.replace(/[^\w.-]|^\./g, "_");
  let copy = existing ?? join(folder, "hosts", label, name);
  for (let count = 2; !existing && draft.fileAt(copy); count++) copy = join(folder, "hosts", `${label}-${count}`, name);
  if (!existing) draft.apply([{ file: copy, from: 0, to: 0, text }]);
  return relative(folder, copy);
}

export function adoptInCopy(site: Site, diff: TextDiff): string {
  const { draft, task } = site;
  const found = adoptedText(diff);
  if (task().argument("content")) {
    adoptArgument(site, ["content"], { wanted: diff.after, found });
    return found;
  }
  if (/^(true|yes)$/i.test(String(task().argument("remote_src")?.value)))
    throw new CannotEdit("The task copies a file of the host's own, which is not in git.");
  const file = sourceFileOf(site, "files");
  const text = draft.read(file) ?? "";
  if (text.startsWith("$ANSIBLE_VAULT")) throw new CannotEdit(`${file} is encrypted.`);
  const edited = withEdit(text, diff.after, found);
  if (edited === undefined && withEdit(text, found, found) !== undefined) return found;
  if (edited === undefined)
    throw new CannotEdit(`${file} is no longer what the run copied. Check the hosts again first.`);
  const src = String(task().argument("src")?.value);
  const [ownCopy = ""] = /hosts\/[^/]+\/[^/]+$/.exec(OF_HOSTS.test(file) ? file : "") ?? [];
  const isOnlyThisHosts = src.split(ownCopy).length === 2 && src.includes(`== ${jinjaString(site.host)} %}${ownCopy}`);
  if (site.everywhere || isOnlyThisHosts) {
    draft.apply([{ file, from: 0, to: text.length, text: edited }]);
    site.note(`Edited ${file}.`);
    return found;
  }
  const copiesFolder = [site.data.diff].flat().length > 1 || !site.data.diff || src.endsWith("/");
  if (copiesFolder || (!/\{[{%]/.test(src) && basename(src) !== basename(file)))
    throw new CannotEdit(
      "The task copies a whole folder, so one file cannot differ for one host. --all-hosts edits it for all.",
    );
  if (task().argument("mode")?.value === "preserve" && (statSync(draft.path(file)).mode & 0o111) !== 0)
    throw new CannotEdit(
      `The task keeps the mode of ${file}, which a copy of it would not have. Give the task a mode first.`,
    );
  const copy = copyFor(site, file, edited);
  site.note(`The edited file is files/${copy}.`);
  adoptArgument(site, ["src"], { wanted: undefined, found: copy });
  return found;
}
