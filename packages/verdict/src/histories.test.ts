import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { placedResults } from "@driftsift/ansible";
import { describe, expect, test } from "vitest";
import { engineVersion } from "./index.ts";
import { foldersIn, replay } from "./testing/histories.ts";
import { scoreOf } from "./testing/score.ts";
import { snapshotOf, storedSnapshot } from "./testing/snapshot.ts";
import { without } from "./testing/without.ts";

const knownMisses = readFileSync("fixtures/known-misses.txt", "utf8").split("\n");

describe.each(foldersIn("fixtures/histories"))("%s", (folder) => {
  const runs = replay(folder);

  test("every change gets its label, but for the known misses, and none of those buries drift", () => {
    const score = scoreOf(runs);
    const expected = knownMisses
      .filter((line) => dirname(line.split(" ")[0]) === basename(folder))
      .map((line) => line.replace(/^.*?\//, ""));
    expect(score.misses.map((miss) => miss.split("\t")[0])).toEqual(expected);
    expect(score["drift buried"].hits).toBe(0);
  });

  test("it is judged as its snapshot says (after raising engineVersion, `node scripts/snapshot.mjs` writes anew)", () => {
    expect({ engineVersion, lines: snapshotOf(runs) }).toEqual(storedSnapshot(folder));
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

test("without arguments, no change that `no_log` hides is blamed on another task unless it is labelled so", () => {
  const hidden = foldersIn("fixtures/histories").flatMap((folder) =>
    replay(folder, without(["invocation"])).flatMap(({ run, answers, changes }) => {
      const results = placedResults(run);
      return answers
        .filter(({ position }) => results[position]?.result.data.censored)
        .map((answer) => ({
          answer,
          label: changes.find(({ host, path }) => host === answer.host && path === answer.path),
        }));
    }),
  );
  expect(hidden.filter(({ label }) => label?.verdict === "drift").length).toBeGreaterThan(1);
  const blamed = hidden.filter(({ answer }) => answer.cause === "conflicting-tasks");
  expect(blamed.filter(({ label }) => label?.cause !== "conflicting-tasks")).toEqual([]);
});
