import { readdirSync, readFileSync } from "node:fs";
import type { JsonObject } from "@driftsift/ansible";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { outcome } from "./testing/story.ts";

interface ModuleFixture {
  action: string;
  cases: Record<string, { verdict?: string; cause?: string; commits?: string[]; runs: JsonObject[] }>;
}

describe.each(readdirSync("fixtures/modules"))("%s", (file) => {
  const { action, cases } = parse(readFileSync(`fixtures/modules/${file}`, "utf8")) as ModuleFixture;

  test.each(Object.entries(cases))("%s", (_, { verdict, cause, commits, runs }) => {
    const story = runs.map((result, at) => ({ commit: commits?.[at] ?? "a", tasks: [{ action, ...result }] }));
    expect(outcome(story)).toEqual([cause ?? verdict]);
  });
});
