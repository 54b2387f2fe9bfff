import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { readRuns } from "@driftsift/ansible";
import { expect, test } from "vitest";
import { judgeRun } from "../index.ts";
import { replay } from "../testing/histories.ts";
import { command, contextOf, copy, ending, module, predictedCopy, skipped } from "../testing/story.ts";

const blind = command("probe", false, {
  skipped: true,
  start: null,
  msg: "Command would have run if not in check mode",
});
const failure = module("service", { name: "app" }, false, { failed: true, msg: "Could not find the service" });

test("each result of a recorded dry run says what it proved, and the mode is inferred", () => {
  const { runs } = readRuns(gunzipSync(readFileSync("fixtures/inputs/dry-run.json.gz")));
  expect(runs.map((run) => judgeRun(new Map(), run, contextOf({ tasks: [], mode: null }, 0)))).toMatchObject([
    {
      mode: "check",
      modeInferred: true,
      proofs: [
        "verified",
        "predicted",
        "blind",
        "verified",
        "predicted",
        "skipped",
        "executed",
        "executed",
        "stateless",
      ],
      notes: [{ position: 7, kind: "executed-and-changed" }],
    },
  ]);
});

test.each(["nightly-check", "no-invocation", "tags-and-branches", "shared-files", "releases"])(
  "every check in %s gives its mode away",
  (name) => {
    const runs = replay(`fixtures/histories/${name}`, { context: { mode: null } });
    expect(runs.map(({ judgement }) => judgement.mode)).toEqual(runs.map(({ params }) => params.mode));
  },
);

test("a failure after a change that was never applied is put down to the dry run", () => {
  const { notes, proofs } = ending([{ mode: "check", tasks: [predictedCopy("/unit", "", "x"), failure] }]);
  expect(proofs).toEqual(["predicted", null]);
  expect(notes).toMatchObject([{ position: 1, kind: "dry-run-failure" }]);
});

test.each([
  "The task includes an option with an undefined variable. The error was: 'nope' is undefined",
  "AnsibleError: template error while templating string: unexpected '}'",
  "Unsupported parameters for (ansible.legacy.copy) module: mod",
])("a fault of the playbook is not: %s", (msg) => {
  const broken = module("copy", {}, false, { failed: true, msg });
  expect(ending([{ mode: "check", tasks: [predictedCopy("/unit", "", "x"), broken] }]).notes).toEqual([]);
});

test("a failure on a host that has been applied to is not", () => {
  const story = [
    copy("/unit", "", "x"),
    { mode: "check" as const, tasks: [predictedCopy("/unit", "x", "y"), failure] },
  ];
  expect(ending(story).notes).toEqual([]);
});

test("a task that ran in the last apply, and is skipped after a blind one, may be blind too", () => {
  const { notes } = ending([
    { tasks: [command("probe", false), copy("/a", "x", "x"), skipped("file")] },
    { mode: "check", tasks: [blind, skipped("copy"), skipped("file")] },
  ]);
  expect(notes).toMatchObject([{ position: 1, kind: "maybe-blind" }]);
});
