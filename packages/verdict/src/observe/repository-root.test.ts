import { expect, it } from "vitest";
import { repositoryRootOf, withRepositoryRoot } from "./repository-root.ts";
import { checkoutOf, sourceOf } from "./sources.ts";

it.each([
  ["/srv/job/ops/site.yml", { checkout: "/srv/job" }, null, "ops/site.yml"],
  ["/srv/job/ops/site.yml", { checkout: "/srv/jo" }, null, "site.yml"],
  ["/srv/playbooks/site.yml", { checkout: "/srv/playbooks/" }, null, "site.yml"],
  ["/home/runner/work/infra/infra/ops/site.yml", {}, null, "ops/site.yml"],
  ["/runner/project/ops/site.yml", {}, null, "ops/site.yml"],
  ["/builds/a/b/infra/ops/site.yml", { ci_url: "https://git.example.org/a/b/infra/-/jobs/7" }, null, "ops/site.yml"],
  ["/builds/a/ansible/ansible/site.yml", {}, "https://git.example.org/a/ansible.git", "ansible/site.yml"],
  ["/home/me/infra/ansible/site.yml", {}, "https://git.example.org/a/infra/", "ansible/site.yml"],
  ["/var/jenkins/infra/main/site.yml", {}, "https://git.example.org/a/infra", "site.yml"],
])("finds the repository of %s, given %o and %s", (file, { checkout, ci_url }, repositoryUrl, shown) => {
  const path = `${file}:5`;
  const run = withRepositoryRoot({ hints: {}, plays: [{ path }] }, checkout, [repositoryUrl, ci_url]);
  expect(sourceOf(path, checkoutOf(run), repositoryRootOf(run))?.shown).toBe(shown);
});
