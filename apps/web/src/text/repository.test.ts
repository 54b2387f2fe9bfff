import { expect, test } from "vitest";
import { commitUrl, sourceUrl } from "./repository.ts";

test.each([
  ["https://github.com/ops/infra.git", "https://github.com/ops/infra/blob/abc/roles/a%20b/main.yml#L12"],
  ["https://gitlab.example.org/ops/infra/", "https://gitlab.example.org/ops/infra/-/blob/abc/roles/a%20b/main.yml#L12"],
  ["https://me@bitbucket.org/ops/infra", "https://bitbucket.org/ops/infra/src/abc/roles/a%20b/main.yml#lines-12"],
  ["https://codeberg.org/ops/infra", "https://codeberg.org/ops/infra/src/commit/abc/roles/a%20b/main.yml#L12"],
])("links a line in %s", (repository, link) => {
  expect(sourceUrl(repository, "roles/a b/main.yml:12", "abc")).toBe(link);
});

test("does not link a file outside the checkout", () => {
  expect(sourceUrl("https://github.com/ops/infra", "/usr/share/ansible/main.yml:1", null)).toBeNull();
  expect(sourceUrl("https://github.com/ops/infra", "../other/main.yml:1", null)).toBeNull();
});

test("a commit stays one part of the path", () => {
  expect(commitUrl("https://github.com/ops/infra", "a/b?c")).toBe("https://github.com/ops/infra/commit/a%2Fb%3Fc");
});
