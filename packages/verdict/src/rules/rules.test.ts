import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { rulePages } from "../index.ts";
import { rulesTable, withTable } from "../testing/doc-tables.ts";

test("docs/verdicts.md has the table of rules (`node scripts/snapshot.mjs` writes it)", () => {
  const doc = readFileSync("docs/verdicts.md", "utf8");
  expect(doc).toBe(withTable(doc, "rules", rulesTable()));
});

test("each rule has an id of its own", () => {
  expect(new Set(rulePages.map(({ id }) => id)).size).toBe(rulePages.length);
});
