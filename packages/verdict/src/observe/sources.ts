import type { Run } from "@driftsift/ansible";

export interface Source {
  /** From the root of the checkout, as far as the plays show it. */
  readonly file: string;
  /** From the root of the repository, where that is known. */
  readonly shown: string;
  readonly line: number;
}

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);
const parentOf = (folder: string) => folderOf(folder.slice(0, -1));

/** Paths in the output are absolute, and the checkout moves from job to job. Its root is taken from where plays lie. */
export function checkoutOf(run: Run): string {
  const folders = run.plays.flatMap(({ path }) => (path ? [folderOf(path)] : []));
  let root = folders[0] ?? "";
  for (const folder of folders) while (!folder.startsWith(root)) root = parentOf(root);
  const above = /^(.*\/)(?:playbooks|plays|molecule)\//.exec(root)?.[1];
  return above && root.slice(above.length).split("/").length <= 3 ? above : root;
}

export function sourceOf(path: string | null, root: string, repository?: string): Source | null {
  if (!path) return null;
  const colon = path.lastIndexOf(":");
  const line = Number(path.slice(colon + 1));
  const absolute = colon > 0 && Number.isSafeInteger(line) ? path.slice(0, colon) : path;
  const installed = absolute.lastIndexOf("/ansible_collections/");
  const outside = installed >= 0 ? installed : absolute.lastIndexOf("/roles/");
  const file = root && absolute.startsWith(root) ? absolute.slice(root.length) : absolute.slice(outside + 1);
  const shown = repository && absolute.startsWith(repository) ? absolute.slice(repository.length) : file;
  return { file, shown, line: absolute === path ? 0 : line };
}

export function roleOf(name: string, source: Source | null): string | null {
  const named = name.indexOf(" : ");
  return /(?:^|\/)roles\/([^/]+)\//.exec(source?.file ?? "")?.[1] ?? (named > 0 ? name.slice(0, named) : null);
}
