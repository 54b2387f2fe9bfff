import { expect, test } from "vitest";
import { type JsonObject, placedResults } from "../index.ts";
import { onlyRun, sampleText } from "../testing/samples.ts";

const resultsOf = (text: string): Record<string, JsonObject> =>
  Object.fromEntries(placedResults(onlyRun(text)).map(({ task, result }) => [task.name, result.data]));

const quiet = sampleText("runner-withheld.jsonl");
const withFields = (fields: object) => quiet.replace(/^\{/gm, `${JSON.stringify(fields).slice(0, -1)},`);
const hidden = expect.stringContaining("no_log");
const tooLarge = expect.stringContaining("size");
const BY_CONDITION = "Conditional result was False";

test.each([
  ["ansible-runner", quiet],
  // AWX takes an event's `changed` from the result, so it is false for one that was withheld.
  ["AWX", withFields({ job: 7, changed: false })],
])("a result that %s withholds still says whether it changed", (_, text) => {
  expect(onlyRun(text).complete).toBe(true);
  expect(resultsOf(text)).toMatchObject({
    "Hidden change": { changed: true, censored: hidden },
    "Hidden ok": { changed: false },
    "Hidden loop": { changed: true, results: [{ changed: false }, { changed: true }, { skipped: true }] },
    "One hidden item": { changed: true, results: [{ changed: false }, { changed: true, censored: hidden }] },
    "Hidden failure": { changed: true, failed: true },
    Huge: { changed: true, censored: tooLarge },
    "Huge loop": { changed: true, results: [{ msg: "x" }, { changed: true, censored: tooLarge }] },
  });
});

test("an ad-hoc command's line says so too", () => {
  const text = sampleText("runner-no-log.jsonl").replaceAll("changed: [w1]", "w1 | CHANGED => {");
  expect(resultsOf(text).secret?.changed).toBe(true);
});

test("a skip is put down to a condition only where nothing else can explain it", () => {
  const results = resultsOf(quiet);
  expect(results).toMatchObject({
    Command: { msg: expect.stringContaining("does not say why") },
    "Guarded copy": { skip_reason: BY_CONDITION },
    "Command loop": {
      results: [
        { skipped: true, msg: expect.stringContaining("would have run") },
        { skipped: true, skip_reason: BY_CONDITION },
      ],
    },
  });
  expect(results["Guarded command"]).toEqual(results.Command);
  expect(results.Command).not.toHaveProperty("skip_reason");

  const unknown = resultsOf(quiet.replaceAll("ansible.builtin.copy", "acme.tools.copy"))["Guarded copy"];
  expect(unknown).toEqual({ action: "copy", changed: false, skipped: true });
  const applied = resultsOf(`{"id": 7, "type": "job", "job_type": "run"}\n${withFields({ job: 7 })}`);
  expect(applied["Guarded command"]?.skip_reason).toBe(BY_CONDITION);
});

test("under -v the log gives a skip's reason", () => {
  const results = resultsOf(sampleText("runner-withheld-verbose.jsonl"));
  expect(results["Guarded command"]).toMatchObject({ skip_reason: BY_CONDITION, false_condition: "1 > 2" });
  expect([results.Command?.msg, results.Command?.skip_reason]).toEqual([
    "Command would have run if not in check mode",
    undefined,
  ]);
});

test.each([
  [
    "indented JSON",
    '{\r\n    "changed": false,\r\n    "args": {\r\n        "msg": "no"\r\n    },\r\n    "skip_reason": "Why"\r\n}',
  ],
  ["YAML", "\r\n    changed: false\r\n    args:\r\n        msg: no\r\n    skip_reason: Why"],
])("the reason may be printed as %s", (_, printed) => {
  const line = JSON.stringify(`skipping: [w1] => ${printed}`).slice(1, -1);
  const { cmd } = resultsOf(sampleText("runner-check.jsonl").replace("skipping: [w1]", line));
  expect(cmd).toEqual({ action: "command", changed: false, skipped: true, skip_reason: "Why" });
});
