import { describe, expect, test } from "vitest";
import { moduleCases, outcomeOfCase } from "../testing/module-cases.ts";
import { descriptions, moduleOf } from "./index.ts";

describe.each(moduleCases)("$action", ({ action, cases }) => {
  test.each(Object.entries(cases))("%s", (_, given) => {
    expect(outcomeOfCase(action, given)).toEqual([given.cause ?? given.verdict].flat());
  });
});

test.each(["user", "ansible.builtin.user", "ansible.legacy.user"])("%s is the module for accounts", (action) => {
  expect(moduleOf(action)).toMatchObject({ described: true, comparesFirst: true });
});

test.each(["pacman", "ansible.builtin.pacman", "community.general.pacman", "community.general.packaging.os.pacman"])(
  "%s is redirected to its collection",
  (action) => expect(moduleOf(action).kind).toBe("packages"),
);

test.each(["awx.awx.user", "example.site.copy", "constructor"])("%s is unknown, whatever its last name", (action) => {
  expect(moduleOf(action)).toMatchObject({ described: false, kind: "other", comparesFirst: false, advice: {} });
});

test("no bare name has two descriptions", () => {
  const names = descriptions.flatMap(({ names }) => [...new Set(names.map((name) => name.split(".").at(-1)))]);
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});
