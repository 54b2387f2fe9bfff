import fc from "fast-check";
import { expect, test } from "vitest";
import { changedWords, diffLines, type Line, sideBySide, stretchesOf, type TextDiff } from "./diff-lines.ts";

const unmarked = { before: [], after: [] };
const linesOf = (before: string, after: string, marks: Partial<TextDiff> = {}) =>
  diffLines({ kind: "text", path: null, before, after, noise: unmarked, edit: unmarked, ...marks });
const textOf = (lines: (Line | undefined)[]) =>
  lines.map((line) => (line ? line.text + (line.lacksNewline ? "" : "\n") : "")).join("");
const numbered = (count: number, prefix: string) => Array.from({ length: count }, (_, n) => `${prefix}${n}\n`).join("");

test("each side of any diff gives its file back, also through folds", () => {
  const file = fc.string({ unit: fc.constantFrom("a\n", "b\n", "c\r\n", "\n", "d"), maxLength: 40 });
  fc.assert(
    fc.property(file, file, (before, after) => {
      const rows = stretchesOf(linesOf(before, after)).flatMap(({ lines }) => sideBySide(lines));
      expect(textOf(rows.map(([left]) => left))).toBe(before);
      expect(textOf(rows.map(([, right]) => right))).toBe(after);
    }),
    { seed: 1 },
  );
});

test("folds what is far from a change, and keeps three lines around it", () => {
  const [head, tail] = [numbered(20, "head"), numbered(5, "tail")];
  const stretches = stretchesOf(linesOf(`${head}old\n${tail}`, `${head}new\n${tail}`));
  expect(stretches.map(({ folded, lines }) => [folded, lines.length])).toEqual([
    [true, 17],
    [false, 8],
    [false, 2],
  ]);
});

test("marks the changed word, and nothing in lines that have no word in common", () => {
  const marked = (before: string, after: string) =>
    linesOf(before, after).map((line) => changedWords(line).flatMap(({ text, changed }) => (changed ? [text] : [])));
  expect(marked("server_tokens on;\n", "server_tokens off;\n")).toEqual([["on"], ["off"]]);
  expect(marked("one two\n", "three four\n")).toEqual([[], []]);
});

test("tells the edit from the known noise", () => {
  const marks = { noise: { before: [1], after: [1] }, edit: { before: [3], after: [3] } };
  const lines = linesOf("# 09:00\nkeep\nallow all\n", "# 10:00\nkeep\ndeny all\n", marks);
  expect(lines.map(({ origin }) => origin)).toEqual(["noise", "noise", undefined, "edit", "edit"]);
});

test("a file rewritten from end to end still shows its unchanged edges as unchanged", () => {
  const lines = linesOf(`top\n${numbered(5000, "a")}end\n`, `top\n${numbered(5000, "b")}end\n`);
  expect(lines.filter(({ kind }) => kind === "same").map(({ text }) => text)).toEqual(["top", "end"]);
  expect(lines).toHaveLength(10_002);
});
