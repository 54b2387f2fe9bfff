import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { placedResults, playbookOf, ReadError, readRuns, toCallbackDocument } from "./index.ts";
import { logForms } from "./testing/log-forms.ts";
import { countsOf, documentWith, eachLine, inputsFolder, onlyRun, read, sampleText } from "./testing/samples.ts";

const expected = JSON.parse(readFileSync(new URL("expected.json", inputsFolder), "utf8"));
const clean = sampleText("clean.json");
const forms = ["clean.json", "clean.jsonl", "one-line.json", "runner-events.jsonl", "odd-values.json"];

test.each(Object.keys(expected))("reads or refuses %s", (name) => {
  const reading = () => readRuns(readFileSync(new URL(name, inputsFolder)));
  const { runs, refusal_names: refusal } = expected[name];
  if (refusal) return expect(reading).toThrow(new RegExp(refusal, "i"));
  expect(reading().runs.map(countsOf)).toEqual(runs);
  for (const run of reading().runs) expect(onlyRun(JSON.stringify(toCallbackDocument(run)))).toEqual(run);
});

describe.each(forms.slice(0, 4))("%s in a log", (name) => {
  const text = sampleText(name);
  test.each(Object.entries(logForms))("with %s", (_, alter) => {
    expect(read(alter(text)).runs).toEqual(read(text).runs);
  });
});

describe("properties", () => {
  const seeded = { seed: 7, numRuns: 300 };
  const sample = fc.constantFrom(...forms.map(sampleText));
  const noise = fc.array(
    fc.oneof(fc.string(), fc.json({ maxDepth: 2 }), fc.constantFrom("{", "}", "[", '  "a": {', "],")),
  );

  test("any surrounding text gives the same run", () => {
    const property = fc.property(sample, noise, noise, (text, before, after) => {
      expect(read([...before, text, ...after].join("\n")).runs).toEqual(read(text).runs);
    });
    fc.assert(property, seeded);
  });

  test("any prefix gives the same run", () => {
    const property = fc.property(sample, fc.string({ maxLength: 20 }), fc.nat(999), (text, label, first) => {
      expect(read(eachLine(text, (line, n) => `${first + n} ${label}| ${line}`)).runs).toEqual(read(text).runs);
    });
    fc.assert(property, seeded);
  });

  test("any cut gives part of the same run, marked incomplete, or a named refusal", () => {
    const property = fc.property(sample, fc.nat(), (text, at) => {
      const whole = onlyRun(text);
      let part: typeof whole;
      try {
        part = onlyRun(text.slice(0, at % text.lastIndexOf("}")));
      } catch (error) {
        expect(error).toBeInstanceOf(ReadError);
        expect(String(error)).toMatch(/cut off|empty|no play|not Ansible/);
        return;
      }
      expect(part).toMatchObject({ identity: whole.identity, complete: false });
      const results = (run: typeof whole) => placedResults(run).map(({ result }) => result);
      expect(results(whole)).toEqual(expect.arrayContaining(results(part)));
    });
    fc.assert(property, seeded);
  });

  test("any value in any place gives a run or a refusal, never a crash", () => {
    const property = fc.property(sample, fc.nat(), fc.json({ maxDepth: 1 }), (text, at, value) => {
      const keys = [...text.matchAll(/"\w+": ?(?=[[{"])/g)];
      const { 0: key = "", index = 0 } = keys[at % keys.length] ?? {};
      try {
        read(`${text.slice(0, index)}${key}${value}, "moved": ${text.slice(index + key.length)}`);
      } catch (error) {
        expect(error).toBeInstanceOf(ReadError);
      }
    });
    fc.assert(property, seeded);
  });
});

describe("several runs in a file", () => {
  const other = sampleText("dry-run.json");

  test("come in the file's order, whatever their format", () => {
    const texts = [sampleText("runner-events.jsonl"), other, sampleText("clean.jsonl"), clean];
    expect(read(texts.join("")).runs).toEqual(texts.map(onlyRun));
  });

  test("a cut-off document does not spoil the next, and is reported", () => {
    for (let cut = 100; cut < clean.length - 10; cut += 97) {
      for (const glue of ["", "\n"]) {
        const { runs, warnings } = read(eachLine(clean.slice(0, cut) + glue + other, (line) => `ci | ${line}`));
        expect(runs, `cut at ${cut}`).toEqual([onlyRun(other)]);
        expect(warnings.join()).toMatch(/cut off/);
      }
    }
  });

  test("a killed stream and the one appended to it are two runs", () => {
    const { runs } = read(sampleText("killed.jsonl") + sampleText("clean.jsonl").replaceAll("a6e99bca", "b7f00cdb"));
    expect(runs.map(({ complete }) => complete)).toEqual([false, true]);
  });

  test("a run that a task printed is not taken for a run", () => {
    const outer = documentWith({ stdout: sampleText("one-line.json"), plays: JSON.parse(other).plays });
    expect(countsOf(onlyRun(eachLine(outer, (line) => `ci | ${line}`))).results).toBe(1);
    expect(() => read(outer.slice(0, -30))).toThrow(/cut off/);
  });
});

describe("bytes", () => {
  test("gzip twice, UTF-16 in either order and a UTF-8 mark give the same run", () => {
    const marked = `\uFEFF${clean}`;
    const utf16 = () => Buffer.from(marked, "utf16le");
    for (const bytes of [gzipSync(gzipSync(clean)), utf16(), utf16().swap16(), Buffer.from(marked)]) {
      expect(readRuns(bytes).runs).toEqual([onlyRun(clean)]);
    }
  });

  test("a cut-off gzip keeps the events that it holds", () => {
    expect(readRuns(gzipSync(sampleText("clean.jsonl")).subarray(0, -100)).runs[0]?.complete).toBe(false);
  });

  test("names are fit for a database, and data keeps what it had", () => {
    const hosts = `{"__proto__": {"msg": "\\u0000", "n": NaN, "s": "NaN"}, "a\\u0000": {}, "a\\ud800": {}, "${"h".repeat(999)}": {}}`;
    const run = onlyRun(
      `{"plays": [{"play": {"name": "\\udc80\\u0000"}, "tasks": [{"task": {}, "hosts": ${hosts}}]}]}`,
    );
    const results = placedResults(run).map(({ result }) => result);
    expect(playbookOf(run)).toBe("\uFFFD\uFFFD");
    expect(results[0]).toEqual({ host: "__proto__", status: "ok", data: { msg: "\0", n: "NaN", s: "NaN" } });
    expect(new Set(results.map(({ host }) => host)).size).toBe(4);
    for (const { host } of results)
      expect(host.isWellFormed() && host.length <= 255 && !host.includes("\0")).toBe(true);
    expect(onlyRun(JSON.stringify(toCallbackDocument(run)))).toStrictEqual(run);
  });
});

describe("refusals", () => {
  const deep = (levels: number) => documentWith({ msg: "X" }).replace('"X"', "[".repeat(levels) + "]".repeat(levels));

  test.each([
    ["maxBytes", Buffer.from(clean), { maxBytes: 1000 }],
    ["maxBytes", gzipSync(Buffer.alloc(20_000_000, " ")), { maxBytes: 1_000_000 }],
    ["maxDepth", Buffer.from(deep(300)), {}],
    ["maxDepth", Buffer.from(deep(2_000_000)), {}],
    ["maxDepth", Buffer.from(`warning\n${deep(50_000)}`), {}],
    ["maxResults", Buffer.from(clean), { maxResults: 7 }],
  ])("names the limit %s", (limit, bytes, limits) => {
    expect(() => readRuns(bytes, limits)).toThrow(expect.objectContaining({ limit }));
  });

  test.each([
    [clean.slice(3000), /start of the output is cut off/],
    [clean.replace(/\n.*"invocation": \{/, ""), /damaged/],
    ['{"name": "a package"}', /not Ansible callback output.*ANSIBLE_STDOUT_CALLBACK/],
    ["run.json", /put @ before/],
    ["web | SUCCESS => {\n}", /ANSIBLE_STDOUT_CALLBACK/],
    ["[ERROR]: Could not load 'ansible.posix.json' callback plugin.", /ansible-galaxy collection install/],
    ["ERROR! bad option password=Hunter2x9 here", /bad option password=\[redacted\] here/],
    ['{"count": 0, "next": null, "results": []}', /no play/],
  ])("names cause %#", (text, cause) => {
    expect(() => read(text)).toThrow(cause);
  });
});
