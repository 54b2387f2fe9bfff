import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { causeIds, causePages } from "../index.ts";
import { type CauseCases, ending, outcome } from "../testing/story.ts";

const tables = import.meta.glob<CauseCases>("./*/cause.cases.ts", { eager: true, import: "default" });

describe.each(causeIds)("%s", (id) => {
  const { fires = {}, mustNot = {} } = tables[`./${id}/cause.cases.ts`] ?? {};

  test("has cases both ways, and a page", () => {
    expect(Object.keys(fires).length * Object.keys(mustNot).length).toBeGreaterThan(0);
    expect(causePages.find((page) => page.id === id)?.markdown).toContain("## Fix");
  });

  test.each(Object.entries(fires))("is named for %s, with advice", (_, story) => {
    const { changes, noise } = ending(story);
    expect(changes.map(({ cause }) => cause)).toEqual(changes.map(() => id));
    expect(noise[0]).toMatchObject({ cause: id, status: "noisy", advice: { fix: expect.stringMatching(/\.$/) } });
    const snippet = noise[0]?.advice.snippet;
    if (snippet?.startsWith("- ")) expect(parse(snippet)).toHaveLength(1);
  });

  test.each(Object.entries(mustNot))("is not named for %s", (_, [verdict, story]) => {
    expect(outcome(story)[0]).toBe(verdict);
  });
});
