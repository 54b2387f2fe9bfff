// The tags that tasks inherit, read from the checkout for a run that did not record them.
import { dirname, join } from "node:path";
import type { Checkout } from "../checkout/checkout.ts";
import { attempt } from "../checkout/edit.ts";
import { foldersAbove, roleFolderOf } from "../checkout/origin.ts";
import { type Task, tasksIn } from "../checkout/task.ts";
import { YamlValue } from "../checkout/yaml-value.ts";

export const placeOf = ({ file, line }: Task) => `${file}:${line}`;

export interface Reached {
  readonly tags: readonly string[];
  /** The place of the dynamic include around it. */
  readonly includedBy: string | null;
}

/** A list, or one string with commas. */
export const namesIn = (values: readonly ({ value: unknown } | undefined)[]): string[] =>
  values
    .flatMap((each) =>
      Array.isArray(each?.value) ? each.value.map(String) : String(each?.value ?? "").split(/\s*,\s*/),
    )
    .filter(Boolean);

/** By place, every task that the playbook reaches by names without variables. Of two ways to one task, the first counts. */
export function tasksReached(checkout: Checkout, playbook: string): Map<string, Reached> {
  const reached = new Map<string, Reached>();
  const visited = new Set<string>();
  const firstOf = (paths: readonly string[]) => paths.flatMap((path) => checkout.fileAt(path) ?? [])[0];
  const withEnding = (path: string) => ["", ".yml", ".yaml"].map((ending) => path + ending);

  function visitRole(name: string, from: string, around: Reached): void {
    const homes = [...foldersAbove(playbook), "."].flatMap((folder) => [
      join(folder, "roles", name),
      join(folder, name),
    ]);
    const elsewhere = checkout
      .files()
      .filter((file) => file.includes(`/${name}/tasks/`))
      .map((file) => file.slice(0, file.lastIndexOf("/tasks/")));
    const role = [...homes, ...elsewhere].find(
      (folder) => checkout.has(join(folder, "tasks")) || checkout.has(join(folder, "meta")),
    );
    const meta = role && firstOf(withEnding(join(role, "meta/main")));
    if (meta && !visited.has(meta))
      visitRoles(YamlValue.rootOf(checkout.yaml(visited.add(meta) && meta)).get("dependencies"), around);
    if (role) visit(firstOf(withEnding(join(role, "tasks", from))), around);
  }

  function visitRoles(roles: YamlValue | undefined, around: Reached): void {
    for (const role of roles?.items() ?? []) {
      const name = String((role.get("role") ?? role.get("name") ?? role).value);
      visitRole(name, "main", { ...around, tags: [...around.tags, ...namesIn([role.get("tags")])] });
    }
  }

  function visitTask(task: Task, around: Reached): void {
    const outer = [...around.tags, ...namesIn(task.parents.map((parent) => parent.get("tags")))];
    const tags = [...outer, ...namesIn([task.keyword("tags")])];
    reached.set(placeOf(task), { tags, includedBy: around.includedBy });
    const [, how, what] = /(?:^|\.)(include|import)_(tasks|role)$/.exec(task.module) ?? [];
    const applied = namesIn([task.argument("apply")?.get("tags")]);
    const within = how === "import" ? { ...around, tags } : { tags: [...outer, ...applied], includedBy: placeOf(task) };
    const name = String(task.argument("name", "file")?.value ?? task.freeForm?.value.trim());
    if (what === "role") visitRole(name, String(task.argument("tasks_from")?.value ?? "main"), within);
    const folders = [
      dirname(task.file),
      join(roleFolderOf(checkout, task.file) ?? dirname(playbook), "tasks"),
      dirname(playbook),
    ];
    if (what === "tasks") visit(firstOf(folders.map((folder) => join(folder, name))), within);
  }

  function visit(file: string | undefined, around: Reached): void {
    if (!file || visited.has(file)) return;
    visited.add(file);
    attempt(() => {
      for (const play of YamlValue.rootOf(checkout.yaml(file)).items()) {
        const within = { ...around, tags: [...around.tags, ...namesIn([play.get("tags")])] };
        const imported = play.get("import_playbook") ?? play.get("ansible.builtin.import_playbook");
        if (imported) visit(firstOf([join(dirname(file), String(imported.value))]), within);
        if (play.get("hosts")) visitRoles(play.get("roles"), within);
      }
      for (const task of tasksIn(checkout.yaml(file))) visitTask(task, around);
    });
  }

  visit(playbook, { tags: [], includedBy: null });
  return reached;
}
