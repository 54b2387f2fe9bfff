import { describe, expect, test } from "vitest";
import { foldersIn, replay } from "./testing/histories.ts";
import { scoreOf } from "./testing/score.ts";
import { without } from "./testing/without.ts";

describe.each(foldersIn("fixtures/histories"))("%s", (folder) => {
  const runs = replay(folder);

  test("every change gets its label", () => {
    expect(scoreOf(runs).misses).toEqual([]);
  });

  test("every reason is one short sentence, and all noise has advice", () => {
    for (const { changes, noise } of runs.map(({ judgement }) => judgement)) {
      for (const { reason, verdict, taskKey, window } of changes) {
        expect(reason).toMatch(/^[^\n]{20,500}\.$/);
        expect(window !== null).toBe(verdict === "drift");
        if (verdict === "noise") expect(noise.map((report) => report.taskKey)).toContain(taskKey);
      }
    }
  });

  test("it is judged alike whether or not memory goes through JSON", () => {
    const verdictsOf = (replayed: typeof runs) =>
      replayed.map(({ judgement }) => JSON.stringify({ ...judgement, memory: null }));
    expect(verdictsOf(replay(folder, { serialise: false }))).toEqual(verdictsOf(runs));
  });

  test.each(["contents", "invocation", "commit", "start"])("no drift is buried without %s", (missing) => {
    expect(scoreOf(replay(folder, without([missing])))["drift buried"].hits).toBe(0);
  });
});

test("a `no_log` file that changes twice in a row is not blamed on an edit that names no file", () => {
  const folder = foldersIn("fixtures/histories").find((path) => path.endsWith("build-agents"));
  const { misses } = scoreOf(replay(folder, without(["invocation"])));
  expect(misses.filter((miss) => miss.includes("Store the registry login"))).toEqual([]);
});
