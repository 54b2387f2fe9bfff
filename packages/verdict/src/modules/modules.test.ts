import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { modulesTable, withTable } from "../testing/doc-tables.ts";
import { moduleCases, outcomeOfCase } from "../testing/module-cases.ts";
import { descriptionOf, descriptions, moduleOf } from "./index.ts";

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

/** They act whenever they run, or whenever there is something new, and keep nothing that could drift. */
const onlyAct = ["reboot", "win_updates", "docker_prune", "tempfile"].map(descriptionOf);

/** They share answers about noise with their kin, but lack the arguments that bring it on, or do not return them. */
const showNoNoise = ["npm", "win_file"].map(descriptionOf);

describe.each(descriptions.map((each) => [each.names[0], each] as const))("the description of %s", (_, description) => {
  const cases = moduleCases
    .filter(({ action }) => descriptionOf(action) === description)
    .flatMap(({ cases }) => Object.values(cases));
  const { kind, routine, actsEveryTime, falsePrediction, resendsLines, copiesTimes } = description;

  if (kind === "probe" || kind === "controller" || onlyAct.includes(description))
    test("has a case", () => expect(cases).not.toEqual([]));
  else test("has a case of drift", () => expect(cases.flatMap(({ verdict }) => verdict)).toContain("drift"));

  const hasNoise = routine || actsEveryTime || falsePrediction || resendsLines || copiesTimes;
  if (hasNoise && !showNoNoise.includes(description))
    test("has a case of its noise", () =>
      expect(cases.some(({ cause, verdict }) => cause ?? verdict === "silenced")).toBe(true));
});

test("the table in docs/modules.md is made from the registry", () => {
  const doc = readFileSync("docs/modules.md", "utf8");
  expect(doc).toBe(withTable(doc, "modules", modulesTable()));
});
