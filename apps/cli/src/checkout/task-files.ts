import { dirname, isAbsolute, join } from "node:path";
import { couldRenderAs } from "@driftsift/verdict";
import type { Checkout } from "./checkout.ts";
import { foldersAbove, roleFolderOf } from "./origin.ts";
import type { Task } from "./task.ts";

type Kind = "templates" | "files";

/** In Ansible's order: the role, the task's own folder, the playbook's. The playbook lies in some folder above. */
function searchPath(checkout: Checkout, task: Task, kind: Kind): string[] {
  const role = roleFolderOf(checkout, task.file);
  const folders = [...(role ? [role] : []), ...foldersAbove(task.file), checkout.folder, "."];
  return folders.flatMap((folder) => [join(folder, kind), folder]);
}

/**
 * The files that a task's `src` names. A `src` with variables in it gives every file that it could name, so pass
 * the rendered one where the run has it.
 */
export function filesNamed(checkout: Checkout, task: Task, src: string, kind: Kind): string[] {
  const name = src
    .replace(/^\{\{\s*role_path\s*\}\}/, () => checkout.path(roleFolderOf(checkout, task.file) ?? "."))
    .replace(/^\{\{\s*(playbook|inventory)_dir\s*\}\}\//, "");
  if (isAbsolute(name) && !name.includes("{{")) return checkout.filesMeantBy(name).slice(0, 1);
  for (const folder of searchPath(checkout, task, kind)) {
    const found = name.includes("{{") ? fitting(checkout, folder, name, kind) : [join(folder, name)];
    const files = found.flatMap((path) => checkout.fileAt(path) ?? []);
    if (files.length > 0) return files;
  }
  return [];
}

function fitting(checkout: Checkout, folder: string, name: string, kind: Kind): string[] {
  const pattern = isAbsolute(name) ? name : `${checkout.path(folder)}/${name}`;
  const fixedPart = dirname(`${pattern.slice(0, pattern.indexOf("{{"))}x`);
  // Anything at all could be meant in a folder that is not set aside for such files.
  if (!fixedPart.split("/").includes(kind) && !name.endsWith(".j2")) return [];
  return checkout.filesUnder(fixedPart).filter((path) => couldRenderAs(pattern, path));
}
