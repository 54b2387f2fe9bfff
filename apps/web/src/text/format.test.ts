import { expect, test } from "vitest";
import { duration } from "./format.ts";
import { dayEdge, timeAgo } from "./time.ts";

test.each([
  [420, "420 ms"],
  [9960, "10 s"],
  [59_700, "1 min 0 s"],
  [3_599_800, "1 h 0 min"],
  [93_600_000, "1 d 2 h"],
])("%d ms reads as %s", (ms, text) => expect(duration(ms)).toBe(text));

test("a time reads in its largest whole unit", () => {
  const now = Date.parse("2027-01-10T12:00:00Z");
  expect(timeAgo("2027-01-10T11:59:30Z", now)).toBe("just now");
  expect(timeAgo("2027-01-07T13:00:00Z", now)).toBe("2d ago");
});

test("a day covers the reader's whole day, and anything else is no filter", () => {
  expect(dayEdge("2027-01-10", "start")).toBe(new Date(2027, 0, 10).toISOString());
  expect(dayEdge("2027-01-10", "end")).toBe(new Date(2027, 0, 10, 23, 59, 59, 999).toISOString());
  expect(dayEdge("yesterday", "start")).toBeUndefined();
});
