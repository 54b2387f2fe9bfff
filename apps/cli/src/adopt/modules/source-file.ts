import { basename } from "node:path";
import { objectOf } from "@driftsift/ansible";
import { isOutside } from "../../checkout/checkout.ts";
import { CannotEdit } from "../../checkout/edit.ts";
import { filesNamed } from "../../checkout/task-files.ts";
import { inventoryGuards, itemGuards, repeatGuards } from "../guards.ts";
import type { Site } from "../site.ts";
import { roughRender } from "../text/adopt-text.ts";
import { parseTemplate, usualTrimming } from "../text/template-tree.ts";

/** Without the branches that earlier adoptions made for other hosts. */
function srcOnHost(site: Site): string {
  const src = site.task().argument("src")?.value;
  if (typeof src !== "string") throw new CannotEdit("The task does not give `src` itself.");
  if (!src.includes("{%")) return src;
  const audience = { host: site.host, guards: [...inventoryGuards(site), ...repeatGuards(site), ...itemGuards(site)] };
  return roughRender(parseTemplate(src, usualTrimming).body, audience, ({ from, to }) => src.slice(from, to));
}

/** The file that a task's `src` came to on this host. The diff's header has its path, or a copy's of the same name. */
export function sourceFileOf(site: Site, kind: "templates" | "files"): string {
  const { draft, task, data, loop } = site;
  const src = srcOnHost(site);
  const header = String(
    [data.diff]
      .flat()
      .map((each) => objectOf(each).after_header)
      .find(Boolean) ?? "",
  );
  const item = loop?.items[loop.index];
  const withItem = src.replace(/\{\{\s*(\w+)(?:\.(\w+))?\s*\}\}/g, (whole, name, key) => {
    const value = name === loop?.variable ? (key ? Reflect.get(Object(item), key) : item) : undefined;
    return typeof value === "string" ? value : whole;
  });
  const named = filesNamed(draft, task(), withItem, kind);
  if (named.length === 1 && named[0] && !/\{[{%]/.test(withItem)) return named[0];
  const [itself] = header.includes("/ansible-local-") ? [] : draft.filesMeantBy(header);
  if (itself && (!isOutside(itself) || named.includes(itself))) return itself;
  const alike = named.filter((file) => basename(file) === basename(header));
  const [only, another] = alike.length > 0 ? alike : filesNamed(draft, task(), basename(header), kind);
  if (!only || another) throw new CannotEdit(`It cannot be told which file in this checkout \`${src}\` names.`);
  return only;
}
