import { expect, test } from "vitest";
import { createRedactor, sameBeforeRedaction } from "../index.ts";

const same = sameBeforeRedaction("test");
const hiding = (text: string, ...patterns: string[]) => createRedactor({ key: "test", patterns }).text(text);
const LINE = "join north 1 [a] as node-7 now";
const ways = [[], ["north 1"], ["node-\\d"], ["\\[a\\]", "now"], ["join ", "north"]];

test("a text is the same whichever of its parts are hidden", () => {
  for (const one of ways)
    for (const other of ways.slice(0, -1)) {
      if (one.includes("north") && other.includes("north 1")) continue;
      expect(same(hiding(LINE, ...one), hiding(LINE, ...other)), `${one} and ${other}`).toBe(true);
    }
  expect([same(hiding(LINE, ".+"), LINE), same(LINE, hiding(LINE, ".+"))]).toEqual([true, true]);
});

test.each([LINE.replace("7", "8"), LINE.replace("north", "south"), `${LINE}!`, LINE.slice(0, -1), ""])(
  "no hiding makes it the same as %j",
  (edited) => {
    for (const one of [...ways, [".+"]])
      for (const other of ways) expect(same(hiding(LINE, ...one), hiding(edited, ...other))).toBe(false);
  },
);
