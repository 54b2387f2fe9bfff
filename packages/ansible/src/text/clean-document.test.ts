import fc from "fast-check";
import { expect, test } from "vitest";
import { createRedactor, defaultReadLimits, placedResults, readRuns } from "../index.ts";
import { onlyRun } from "../testing/samples.ts";
import { parseCleanDocument } from "./clean-document.ts";

const padding = "-".repeat(100);
const play = '"play": {"id": "p", "name": "Play", "duration": {"start": "2026-01-01T00:00:00Z"}}';

/** Written as text, since an object cannot name a host twice. */
function documentOf(tasks, indent = 0) {
  const entries = tasks.map((results, index) => {
    const hosts = results.map(([host, data]) => `${JSON.stringify(host)}: ${JSON.stringify(data, null, indent)}`);
    return `{"hosts": {${hosts.join(indent ? ",\n  " : ",")}}, "task": {"id": "t${index}", "name": "Task"}}`;
  });
  return `{"plays": [{${play}, "tasks": [${entries.join()}]}], "stats": {}}`;
}
const dataOf = (run) => placedResults(run).map(({ result }) => result.data);

test("a document with any repeats is parsed as JSON.parse would", () => {
  const host = fc.oneof(
    { weight: 20, arbitrary: fc.stringMatching(/^[a-h]{1,2}$/) },
    fc.constantFrom("10", "2", "__proto__", "constructor", "hosts", "", "é", 'q"uote', "back\\slash"),
  );
  const result = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom({ padding }, { padding, msg: '}, "hosts": {' }) },
    fc.constantFrom({}, "text", null, { padding, hosts: { a: { padding }, b: { padding } } }),
    fc.record({ padding: fc.constant(padding), msg: fc.jsonValue() }),
  );
  const tasks = fc.array(fc.array(fc.tuple(host, result), { maxLength: 6 }), { maxLength: 3 });
  let shared = 0;
  const property = fc.property(tasks, fc.constantFrom(0, 4), (given, indent) => {
    const text = documentOf(given, indent);
    const parsed = parseCleanDocument(Buffer.from(text), defaultReadLimits);
    expect(JSON.stringify(parsed)).toBe(JSON.stringify(JSON.parse(text)));
    const results = parsed.plays[0].tasks.flatMap(({ hosts }) => Object.values(hosts).filter((data) => data?.padding));
    shared += results.length - new Set(results).size;
  });
  fc.assert(property, { seed: 7, numRuns: 1000 });
  expect(shared).toBeGreaterThan(100);
});

test("an object where a host's name belongs is not made valid", () => {
  const text = documentOf([[["web1", { changed: true }]]]).replace('"web1"', '{"a": 1}');
  expect(parseCleanDocument(Buffer.from(text), defaultReadLimits)).toBeUndefined();
});

test("hosts share a result only while it is the same in every value and in its order", () => {
  const results = [{ a: 1, b: [2] }, { a: 1, b: [2] }, { b: [2], a: 1 }, { b: [2], a: "1" }, { b: [2] }, { b: [2, 3] }];
  const data = dataOf(onlyRun(documentOf([results.map((result, index) => [`web${index}`, result])])));
  expect(JSON.stringify(data)).toBe(JSON.stringify(results));
  expect(data.map((each) => data.indexOf(each))).toEqual([0, 0, 2, 3, 4, 5]);
});

test("a shared result is redacted as if each host had its own", () => {
  const redacted = (hosts) => {
    const results = [
      { padding, password: "Zq7made9upXw", checksum: "a".repeat(40), diff: { before: "a\n", after: "b\n" } },
      { padding, stdout: "signed in with Zq7made9upXw" },
    ];
    const run = onlyRun(documentOf(results.map((result) => hosts.map((host) => [host, result]))));
    return dataOf(createRedactor({ key: "test" }).run(run));
  };
  const [first, second] = redacted(["a"]);
  expect(JSON.stringify([first, second])).not.toContain("Zq7made9upXw");
  expect(redacted(["a", "b", "c"])).toEqual([first, first, first, second, second, second]);
});

test("repeats count towards the limits", () => {
  const result = { results: Array.from({ length: 1000 }, () => ({})) };
  const text = documentOf([Array.from({ length: 1100 }, (_, index) => [`web${index}`, result])]);
  expect(() => readRuns(Buffer.from(text), { maxResults: 2000 })).toThrow(/limit of 2,000 results/);
});
