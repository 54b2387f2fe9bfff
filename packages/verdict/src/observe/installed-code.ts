import type { TaskEntry } from "@driftsift/ansible";
import type { InstalledCode } from "../model.ts";

const inCollection = /\/ansible_collections\/([^/]+)\/([^/]+)\//;
const inSharedRoles = /(?:\/\.ansible|^\/usr\/share\/ansible)\/roles\/([^/]+)\//;

/** The plugin has looked at the role's folder. Without it, only Ansible's usual places tell. */
export function installedCodeOf({ path, hints }: TaskEntry): InstalledCode | undefined {
  if (hints?.roleOrigin === "project") return undefined;
  const [, namespace, collection] = inCollection.exec(path ?? "") ?? [];
  if (collection) return { kind: "collection", name: `${namespace}.${collection}` };
  const role = hints?.roleOrigin === "galaxy" ? hints.role : inSharedRoles.exec(path ?? "")?.[1];
  return role ? { kind: "role", name: role } : undefined;
}
