import { expect, test } from "vitest";
import { localPath } from "./local-path.ts";

test("keeps a page of this site with its state", () => {
  expect(localPath("/projects/infra/review?finding=1")).toBe("/projects/infra/review?finding=1");
});

test.each([
  undefined,
  "https://example.org/",
  "//example.org",
  "/\\example.org",
  "/.//example.org",
  "javascript:1",
  "http://",
])("goes home in place of %s", (wanted) => expect(localPath(wanted)).toBe("/"));
