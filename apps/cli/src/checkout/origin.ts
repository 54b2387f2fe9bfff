import { basename, dirname, join } from "node:path";
import { type Checkout, isOutside } from "./checkout.ts";
import { attempt, CannotEdit } from "./edit.ts";
import { YamlValue } from "./yaml-value.ts";

/** Code that the next install or update would overwrite, or that no patch to this checkout can reach. */
export interface Installed {
  readonly kind: "role" | "collection" | "submodule" | "outside";
  readonly name: string;
  /** The root of its own repository, from the root of the checkout. */
  readonly folder: string;
}

/** From the file's own folder upwards, without the root of the checkout. */
export function foldersAbove(file: string): string[] {
  const folder = dirname(file);
  return folder === "." || folder === "/" || basename(folder) === ".." ? [] : [folder, ...foldersAbove(folder)];
}

const ROLE_PARTS = /^(tasks|handlers|templates|files|vars|defaults|meta)$/;

/** The folder of the role that holds this file: `.` where the checkout is itself a role. */
export function roleFolderOf(checkout: Checkout, file: string): string | undefined {
  const part = foldersAbove(file).findLast((folder) => ROLE_PARTS.test(basename(folder)) && isRole(dirname(folder)));
  return part && dirname(part);

  function isRole(folder: string): boolean {
    const hasMain = ["tasks/main.yml", "tasks/main.yaml", "meta/main.yml"].some((main) =>
      checkout.has(join(folder, main)),
    );
    return hasMain || basename(dirname(folder)) === "roles";
  }
}

/** The roles that `ansible-galaxy` is told to install. */
function requiredRoles(checkout: Checkout): string[] {
  const lists = ["", "roles"].flatMap((folder) =>
    [".", checkout.folder].flatMap((root) => checkout.fileAt(join(root, folder, "requirements.yml")) ?? []),
  );
  return lists.flatMap((file) => {
    const root = attempt(() => YamlValue.rootOf(checkout.yaml(file)));
    const roles = root instanceof CannotEdit ? [] : (root.get("roles") ?? root).items();
    return roles.map((role) => basename((role.get("name") ?? role.get("src") ?? role).spelling ?? "", ".git"));
  });
}

/** Undefined for the user's own code. */
export function installedAt(checkout: Checkout, file: string): Installed | undefined {
  for (const folder of foldersAbove(file)) {
    const has = (path: string) => checkout.has(join(folder, path));
    const collection = /(?:^|\/)ansible_collections\/([^/]+)\/([^/]+)$/.exec(folder);
    // A collection that is written here has `galaxy.yml`. Building it puts a manifest in its place.
    if (collection && (has("MANIFEST.json") || !has("galaxy.yml") || isOutside(folder)))
      return { kind: "collection", name: `${collection[1]}.${collection[2]}`, folder };
    const isRequired = () => has("tasks") && requiredRoles(checkout).includes(basename(folder));
    if (has("meta/.galaxy_install_info") || /(^|\/)\.ansible\/roles\/[^/]+$/.test(folder) || isRequired())
      return { kind: "role", name: basename(folder), folder };
    if (has(".git") && !isOutside(folder)) return { kind: "submodule", name: basename(folder), folder };
  }
  if (!isOutside(file)) return undefined;
  const role = roleFolderOf(checkout, file);
  return { kind: role ? "role" : "outside", name: basename(role ?? file), folder: role ?? dirname(file) };
}

export function describeInstalled({ kind, name }: Installed): string {
  if (kind === "outside") return `${name}, outside this checkout`;
  return kind === "submodule" ? `${name}, which is a repository of its own` : `the installed ${kind} ${name}`;
}

export function refuseInstalled(checkout: Checkout, file: string): void {
  const installed = installedAt(checkout, file);
  if (installed) throw new CannotEdit(`${file} is in ${describeInstalled(installed)}, and is never edited.`);
}
