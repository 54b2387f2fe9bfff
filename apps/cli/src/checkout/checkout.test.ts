import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchCheckout } from "../testing/scratch-checkout.ts";
import { findTask } from "./find-task.ts";
import { installedAt } from "./origin.ts";
import { changesOf, patchOf } from "./patch.ts";
import { filesNamed } from "./task-files.ts";
import { definitionsOf } from "./variables.ts";
import { withChanges, writeChanges } from "./write.ts";

const files = {
  "site.yml": "- hosts: all\n  vars: { port: 1 }\n  roles:\n    - { role: web, port: 2 }\n",
  "hosts.ini": "web1 port=3\n[web:vars]\nport = 4\n",
  "group_vars/web/main.yml": "port: 5\r\n",
  "roles/web/defaults/main.yml": "port: 6",
  "roles/web/tasks/main.yml": "- name: Write {{ it }}\n  template: src={{ it }}.j2 dest=/etc/a\n- command: ls /a\n",
  "roles/web/templates/a b.j2": "one\n",
  "roles/theirs/tasks/main.yml": "- command: ls\n",
  "roles/theirs/meta/.galaxy_install_info": "",
  "collections/ansible_collections/a/b/MANIFEST.json": "{}",
  "requirements.yml": "roles:\n  - src: https://git.example.org/listed.git\n",
  "roles/listed/tasks/main.yml": "",
};
const path = "/builds/17/roles/web/tasks/main.yml";

test("a task is found from another checkout's path, unless it is no longer what ran", () => {
  const checkout = scratchCheckout(files);
  const { task, moved } = findTask(checkout, {
    path: `${path}:1`,
    name: "web : Write a",
    action: "ansible.builtin.template",
  });
  expect([task.file, task.line, moved]).toEqual(["roles/web/tasks/main.yml", 1, false]);
  expect(filesNamed(checkout, task, "{{ it }}.j2", "templates")).toEqual(["roles/web/templates/a b.j2"]);
  expect(findTask(checkout, { path: `${path}:1`, name: "web : command" })).toMatchObject({ moved: true });
  const other = { path: `${path}:3`, name: "web : command", args: { _raw_params: "ls /b" } };
  expect(() => findTask(checkout, other)).toThrow("roles/web/tasks/main.yml:3 no longer matches what ran.");
});

test("a variable's definitions come strongest first", () => {
  const found = definitionsOf(scratchCheckout(files), "port");
  expect(found.map(({ place, owner, written }) => [place, owner, written.value])).toEqual([
    ["role params", undefined, 2],
    ["play vars", undefined, 1],
    ["inventory host", "web1", "3"],
    ["group_vars", "web", 5],
    ["inventory group", "web", "4"],
    ["role defaults", "roles/web", 6],
  ]);
});

const prepend = (file: string) => ({ file, from: 0, to: 0, text: "# é\n" });

test("git applies the patch, whatever the names and line ends", () => {
  const checkout = scratchCheckout(files);
  const names = ["group_vars/web/main.yml", "roles/web/defaults/main.yml", "roles/web/templates/a b.j2", 'new/"ü".yml'];
  const changes = changesOf(checkout, names.map(prepend));
  execFileSync("git", ["apply"], { cwd: checkout.root, input: patchOf(changes) });
  for (const { file, after } of changes) expect(readFileSync(checkout.path(file), "utf8")).toBe(after);
});

test("every file is written or none, and a trial leaves nothing behind", async () => {
  const checkout = scratchCheckout(files);
  const now = (file: string) => readFileSync(checkout.path(file), "utf8");
  const changing = (...names: string[]) => changesOf(checkout, names.map(prepend));
  expect(installedAt(checkout, "collections/ansible_collections/a/b/roles/c/tasks/main.yml")?.name).toBe("a.b");
  expect(installedAt(checkout, "roles/listed/tasks/main.yml")?.kind).toBe("role");
  await expect(writeChanges(checkout, changing("hosts.ini", "roles/theirs/tasks/main.yml"))).rejects.toThrow(
    /installed role theirs/,
  );
  await expect(writeChanges(checkout, changing("hosts.ini", "site.yml/beneath"))).rejects.toThrow(/cannot be written/);
  const trial = withChanges(checkout, changing("hosts.ini", "host_vars/web1/a.yml"), async () => {
    throw new Error(now("host_vars/web1/a.yml"));
  });
  await expect(trial).rejects.toThrow("# é");
  expect([now("hosts.ini"), checkout.has("host_vars")]).toEqual([files["hosts.ini"], false]);
  writeFileSync(checkout.path("hosts.ini"), "other");
  await expect(writeChanges(checkout, changing("hosts.ini"))).rejects.toThrow(/edited meanwhile/);
});
