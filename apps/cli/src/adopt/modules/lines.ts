// The modules that own some lines of a file.
import { objectOf } from "@driftsift/ansible";
import { CannotEdit } from "../../checkout/edit.ts";
import type { Site } from "../site.ts";
import { adoptArgument } from "../sources.ts";
import { adoptedText, hunksBetween, isRedacted, linesOf, type TextDiff } from "../text/hunks.ts";

const withoutBreak = (line: string) => line.replace(/\r?\n$/, "");
const isOn = (value: unknown) => /^(true|yes|on|1)$/i.test(String(value));

/** The one line that the task would write, and the one that it would replace, if any. */
function lineIn(diff: TextDiff): { wanted: string; found: string | undefined } {
  // Adding a line also ends the one before it.
  const before = diff.before.endsWith("\n") ? diff.before : `${diff.before}\n`;
  const [hunk, ...others] = hunksBetween(diff.after, before);
  const [wanted, found] = [linesOf(diff.after.slice(hunk?.from ?? 0, hunk?.to ?? 0)), linesOf(hunk?.text ?? "")];
  if (!wanted[0] || others.length > 0 || wanted.length > 1 || found.length > 1)
    throw new CannotEdit("Only a line that was changed or removed can be adopted in this task.");
  adoptedText(diff);
  return { wanted: withoutBreak(wanted[0]), found: found[0] && withoutBreak(found[0]) };
}

/** The host has none of it, so the task is told to keep it away there. Skipping the task would hide its return. */
function adoptAbsence(site: Site): void {
  if (!site.task().argument("state")) site.draft.apply(site.task().setArguments({ state: "present" }));
  adoptArgument(site, ["state"], { wanted: undefined, found: "absent" });
}

/** With no pattern the task does not know its line again once that is edited, but the setting's name tells. */
function editedTwin(before: string, wanted: string): string | undefined {
  const nameOf = (line: string) =>
    (/^\s*([^=:#\s][^=:]*?)\s*[=:]/.exec(line) ?? /^\s*([\w.-]+)\s+\S+\s*$/.exec(line))?.[1];
  const twins = linesOf(before).filter((line) => nameOf(wanted) !== undefined && nameOf(line) === nameOf(wanted));
  if (twins.length === 1 && isRedacted(twins[0] ?? ""))
    throw new CannotEdit("The edited line holds a redacted value, which is never adopted.");
  return twins.length === 1 ? withoutBreak(twins[0] ?? "") : undefined;
}

export function adoptInLine(site: Site, diff: TextDiff): string {
  if (isOn(site.task().argument("backrefs")?.value)) throw new CannotEdit("The task builds its line with `backrefs`.");
  const { wanted, found: replaced } = lineIn(diff);
  const found =
    replaced ??
    (site.task().argument("regexp", "regex", "search_string") ? undefined : editedTwin(diff.before, wanted));
  if (found === undefined) adoptAbsence(site);
  else adoptArgument(site, ["line", "value"], { wanted, found });
  return diff.before;
}

export function adoptInIni(site: Site, diff: TextDiff): string {
  const { wanted, found } = lineIn(diff);
  const valueIn = (line: string) => /^[^=]*=\s*(.*?)\s*$/s.exec(line)?.[1];
  if (found === undefined || /^\s*[#;]/.test(found)) adoptAbsence(site);
  else if (valueIn(found) === undefined || valueIn(found) === valueIn(wanted))
    throw new CannotEdit("The edit is not in the option's value.");
  else adoptArgument(site, ["value"], { wanted: valueIn(wanted), found: valueIn(found) ?? "" });
  return diff.before;
}

export function adoptInBlock(site: Site, diff: TextDiff): string {
  const args = objectOf(objectOf(site.data.invocation).module_args);
  const given = (name: string, usually: string) => String(args[name] ?? site.task().argument(name)?.value ?? usually);
  const [begin, end] = [given("marker_begin", "BEGIN"), given("marker_end", "END")].map((mark) =>
    given("marker", "# {mark} ANSIBLE MANAGED BLOCK").replaceAll("{mark}", mark),
  );
  const blockOf = (text: string) => {
    const lines = linesOf(text);
    const [from = -1, to = -1] = [begin, end].map((marker) =>
      lines.findLastIndex((line) => withoutBreak(line) === marker),
    );
    return from >= 0 && to > from ? lines.slice(from + 1, to).join("") : undefined;
  };
  const edited = adoptedText(diff);
  const [wanted, found] = [blockOf(diff.after), blockOf(edited)];
  if (wanted === undefined || found === "")
    throw new CannotEdit("The block's markers cannot be found, or have nothing between them.");
  // The module ends the block's last line itself.
  const asGiven = (text: string) => (given("block", given("content", "")).endsWith("\n") ? text : withoutBreak(text));
  if (found === undefined) adoptAbsence(site);
  else adoptArgument(site, ["block", "content"], { wanted: asGiven(wanted), found: asGiven(found) });
  return edited;
}
