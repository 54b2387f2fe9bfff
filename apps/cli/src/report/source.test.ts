import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { scratchCheckout } from "../testing/scratch-checkout.ts";
import { sourcesIn } from "./source.ts";

const files = { "ansible/site.yml": "", "ansible/roles/web/tasks/main.yml": "", "old/site.yml": "" };

test("names a file from the repository's root, wherever the run was recorded", () => {
  const { root } = scratchCheckout(files);
  execFileSync("sh", ["-c", "git init -q && git add ."], { cwd: root });
  const sourceOf = sourcesIn({}, `${root}/ansible`);
  expect([
    sourceOf(`${root}/ansible/site.yml:4`, "site.yml:4"),
    sourceOf("/builds/17/ansible/site.yml:4", "site.yml:4"),
    sourceOf(undefined, "roles/web/tasks/main.yml:2"),
    sourceOf("/mounted/site.yml:4", "site.yml:4"),
    sourceOf("/etc/ansible/roles/db/tasks/main.yml:1", "roles/db/tasks/main.yml:1"),
  ]).toEqual([
    "ansible/site.yml:4",
    "ansible/site.yml:4",
    "ansible/roles/web/tasks/main.yml:2",
    "site.yml:4",
    "roles/db/tasks/main.yml:1",
  ]);
});

test("takes the root from CI where git cannot say", () => {
  const { root } = scratchCheckout(files);
  const sourceOf = sourcesIn({ GITHUB_WORKSPACE: root }, `${root}/ansible`);
  expect(sourceOf(`${root}/ansible/site.yml:4`, "site.yml:4")).toBe("ansible/site.yml:4");
});
