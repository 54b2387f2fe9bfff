import { basename } from "node:path";
import { attempt, CannotEdit } from "../../checkout/edit.ts";
import { type Task, tasksIn } from "../../checkout/task.ts";
import { filesNamed } from "../../checkout/task-files.ts";
import { destinationGuard, itemGuards } from "../guards.ts";
import type { Site } from "../site.ts";
import { adoptTemplate } from "../sources.ts";
import { looksLikeJinja } from "../text/adopt-text.ts";
import { adoptedText, type TextDiff } from "../text/hunks.ts";
import { sourceFileOf } from "./source-file.ts";

const HEADER = /^#jinja2:([^\r\n]*)\r?\n/;
const UNFOLLOWED = /_(start|end)_string$|^line_\w+_prefix$|^(output_encoding|keep_trailing_newline)$/;

/** From the task's arguments, or from the template's first line, which wins. */
function settingsOf(task: Task, header: string): Map<string, string> {
  const ofTask = [...task.arguments()].map(([name, { value }]) => [name, String(value)] as const);
  const ofHeader = [...header.matchAll(/(\w+)\s*:\s*("[^"]*"|'[^']*'|[^,]*)/g)].map(
    ([, name = "", value = ""]) => [name, value.trim()] as const,
  );
  return new Map([...ofTask, ...ofHeader]);
}

function isUsedByAnother({ draft, task }: Site, file: string): boolean {
  const own = task();
  const tasksWith = (yaml: string) =>
    attempt(() => (draft.read(yaml)?.includes(basename(file)) ? tasksIn(draft.yaml(yaml)) : []));
  return draft
    .files()
    .filter((each) => /\.ya?ml$/.test(each) && draft.fileAt(each))
    .flatMap((yaml) => [tasksWith(yaml)].flat())
    .some((other) => {
      if (
        other instanceof CannotEdit ||
        (other.file === own.file && other.line === own.line) ||
        !other.module.endsWith("template")
      )
        return false;
      const src = other.argument("src")?.value;
      return (
        typeof src === "string" && !src.includes("{{") && filesNamed(draft, other, src, "templates").includes(file)
      );
    });
}

/** A template that each item of a loop names for itself is that item's alone. */
function isForSeveralItems({ loop, task }: Site, file: string): boolean {
  if (!loop || loop.items.length < 2) return false;
  const naming = loop.items.filter((item) => JSON.stringify(item).includes(basename(file).replace(/\.j2$/, "")));
  return naming.length !== 1 || !String(task().argument("src")?.value).includes(loop.variable);
}

/** From ansible-core 2.19, a template without any Jinja keeps its CRLF. Its first tag would end that for every host. */
function keepCrlf({ draft }: Site, file: string, wanted: string): void {
  const text = draft.read(file) ?? "";
  const isAllCrlf = text.includes("\r\n") && !/(?<!\r)\n|\n\r\n$/.test(text);
  if (isAllCrlf && wanted.includes("\r\n") && !looksLikeJinja(text))
    draft.apply([{ file, from: 0, to: 0, text: "#jinja2:newline_sequence:'\\r\\n'\r\n" }]);
}

export function adoptInTemplate(site: Site, diff: TextDiff): string {
  const found = adoptedText(diff);
  const file = sourceFileOf(site, "templates");
  if (!site.task().argument("newline_sequence")) keepCrlf(site, file, diff.after);
  const [header = "", options = ""] = HEADER.exec(site.draft.read(file) ?? "") ?? [];
  const settings = settingsOf(site.task(), options);
  const unusual = [...settings.keys()].find((name) => UNFOLLOWED.test(name));
  if (unusual) throw new CannotEdit(`${file} is rendered with \`${unusual}\`, which adopt does not follow.`);
  const isOn = (name: string, usually: boolean) =>
    settings.has(name) ? /^(true|yes|on|1|["'].+)$/i.test(settings.get(name) ?? "") : usually;
  const trimming = { trimBlocks: isOn("trim_blocks", true), lstripBlocks: isOn("lstrip_blocks", false) };
  const givesCrlf = /\r\n|\\r\\n/.test(settings.get("newline_sequence") ?? "");
  const asRead = (text: string) => (givesCrlf ? text.replaceAll("\r\n", "\n") : text);

  const isLooped = isForSeveralItems(site, file);
  const hasOtherTargets = site.isRepeated || isUsedByAnother(site, file);
  const guards = () =>
    hasOtherTargets ? [destinationGuard(site, "template_destpath")] : isLooped ? itemGuards(site) : [];
  const place = { file, guards, isShared: isLooped || hasOtherTargets };
  adoptTemplate(site, place, { trimming, wanted: asRead(diff.after), found: asRead(found) }, header.length);
  return found;
}
