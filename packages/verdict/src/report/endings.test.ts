import type { JsonObject } from "@driftsift/ansible";
import { expect, test } from "vitest";
import { judgeInTurn } from "../testing/histories.ts";
import { type Chapter, contextOf, copy, edit, module, predictedCopy, runOf, tell } from "../testing/story.ts";
import { summaryOf } from "./accounts.ts";
import { commonEnding, endingsOf } from "./endings.ts";
import { reportRun } from "./report-run.ts";
import { emptyReview, isPresent } from "./tracked.ts";

function driftAfter(...chapters: Chapter[]) {
  const { judge } = judgeInTurn();
  const review = emptyReview();
  for (const [index, chapter] of chapters.entries()) {
    const [run, context] = [runOf(chapter, index), contextOf(chapter, index)];
    reportRun(review, run, judge(run, context), { ...context, sortKey: context.startedAt, quietDays: 7 });
  }
  return review.findings.find(({ kind }) => kind === "drift") ?? expect.unreachable("no drift");
}

const apply = (result: JsonObject, commit = "c1"): Chapter => ({ tasks: [result], commit });
const check = (result: JsonObject, commit = "c1"): Chapter => ({ tasks: [result], commit, mode: "check" });
const [old, edited, third] = ["a 1\nb 1\n", "a 2\nb 1\n", "a 3\nb 1\n"];
const file = (found: string, wanted: string) => predictedCopy("/etc/app", found, wanted);
const line = (value: string, found: string, wanted: string) =>
  edit("lineinfile", { path: "/etc/app", regexp: "^a ", line: value }, found, wanted);
const mode = (found: string, wanted: string) =>
  module("file", { path: "/etc/app", mode: wanted }, found !== wanted, {
    ...{ path: "/etc/app", state: "file", mode: found, uid: 0, gid: 0 },
    diff: { before: { mode: found }, after: { mode: wanted } },
  });
const drifted = {
  file: [apply(copy("/etc/app", "", old)), check(file(edited, old))],
  line: [apply(line("a 1", old, old)), check(line("a 1", edited, old))],
  mode: [apply(mode("0644", "0644")), check(mode("0600", "0644"))],
};

test.each<[string, keyof typeof drifted, Chapter, string, boolean?]>([
  ["an apply", "file", apply(copy("/etc/app", edited, old), "c2"), "reverted", true],
  ["a file put back by hand, at a new commit", "file", check(file(old, old), "c2"), "reverted"],
  ["a file put back, with a rollout waiting", "file", check(file(old, "a 1\nb 2\n"), "c2"), "reverted"],
  ["a file that git now wants", "file", check(file(edited, edited), "c2"), "adopted"],
  ["an edit that git wants, among other news", "file", check(file(edited, "a 2\nb 2\n"), "c2"), "adopted"],
  ["a third content on both sides", "file", check(file(third, third), "c2"), "unknown"],
  ["a line put back", "line", check(line("a 1", old, old), "c2"), "reverted"],
  ["a line that git now wants", "line", check(line("a 2", edited, edited), "c2"), "adopted"],
  ["a mode put back", "mode", check(mode("0644", "0644"), "c2"), "reverted"],
  ["a mode that git now wants", "mode", check(mode("0600", "0600"), "c2"), "adopted"],
])("drift ends by %s", (_, kind, last, how, applied = false) => {
  const finding = driftAfter(...drifted[kind], last);
  expect(endingsOf(finding)).toMatchObject([{ hosts: ["web1"], how, applied, commit: "c2", run: { id: "run-2" } }]);
  expect(commonEnding(finding)?.how).toBe(how === "unknown" ? undefined : how);
});

test("the first run to show the ending keeps it, and drift that comes back has none", () => {
  const adopted = [...drifted.file, check(file(edited, edited), "c2"), check(file(edited, edited), "c3")];
  expect(commonEnding(driftAfter(...adopted))).toMatchObject({ how: "adopted", commit: "c2" });
  expect(endingsOf(driftAfter(...adopted, check(file(third, edited), "c3")))).toEqual([]);
});

const stamped = (time: string, text: string) => `# Written ${time}\n${text}`;
const onDay = (day: number, text: string) => stamped(`2026-01-0${day} 02:00:00`, text);
const stampedApplies = [1, 2, 3].map((day) => apply(copy("/etc/app", onDay(day - 1, old), onDay(day, old))));

test.each([
  ["a changed line", edited],
  ["a lost line", "b 1\n"],
])("%s is adopted in a file whose time stamp goes on changing it", (_, found) => {
  const checkOn = (day: number, wanted: string, commit: string) =>
    check(file(onDay(3, found), onDay(day, wanted)), commit);
  const waiting = [...stampedApplies, checkOn(4, old, "c1"), checkOn(5, old, "c1")];
  expect(endingsOf(driftAfter(...waiting))).toEqual([]);
  const finding = driftAfter(...waiting, checkOn(6, found, "c2"), checkOn(7, found, "c2"));
  expect(commonEnding(finding)).toMatchObject({ how: "adopted", commit: "c2", run: { id: "run-5" } });
});

test("an apply that nobody uploaded reverts an edit, and its time stamp is no new one", () => {
  const found = [...stampedApplies, check(file(onDay(3, edited), onDay(4, old)))];
  const putRight = [...found, check(file(stamped("2026-01-04 15:20:11", old), onDay(5, old)))];
  expect(commonEnding(driftAfter(...putRight))?.how).toBe("reverted");
  const again = driftAfter(...putRight, check(file(stamped("2026-01-04 15:20:11", third), onDay(6, old))));
  expect(summaryOf(again)).toMatch(/UTC: `a 1` became `a 3`\.$/);
});

test("an unrecorded apply's stamp stays no edit through a rollout, and hides none that comes with it or after it", () => {
  const restamped = (text: string) => stamped("2026-01-04 15:20:11", text);
  const verdictAfter = (...chapters: Chapter[]) => tell([...stampedApplies, ...chapters]).at(-1)?.changes[0]?.verdict;
  const accepted = check(file(restamped(old), onDay(4, old)));
  const rollout = onDay(5, "a 1\nb 8\n");
  expect(verdictAfter(accepted)).toBe("noise");
  expect(verdictAfter(accepted, check(file(restamped(old), rollout), "c2"))).toBe("intended");
  expect(verdictAfter(check(file(restamped("a 1\n"), onDay(4, "a 1\nb 8\n")), "c2"))).toBe("drift");
  for (const later of [old.trimEnd(), old + "k = v\n".repeat(6000)])
    expect(verdictAfter(accepted, check(file(restamped(later), onDay(5, old))))).toBe("drift");
});

test.each<[string, (day: number) => string, string]>([
  ["a setting", (day) => `valid_after = 2026-01-0${day}\n`, "valid_after = 2026-01-05\n"],
  [
    "a comment with another moving value",
    (day) => `# Run ${day * 17} at 2026-01-0${day} 02:00:00\n`,
    "# Run 0 at 2026-01-03 02:00:00\n",
  ],
])("an edited time stamp in %s is drift", (_, render, found) => {
  const applies = [1, 2, 3].map((day) => apply(copy("/etc/app", render(day - 1), render(day))));
  expect(isPresent(driftAfter(...applies, check(file(found, render(4)))))).toBe(true);
});

test.each([
  ["a time that is not of those days", stamped("2099-06-04 15:20:11", old)],
  ["more than a time", stamped("2026-01-04 15:20:11, keep out", old)],
  ["a second stamp", stamped("2026-01-04 15:20:11", onDay(3, old))],
  ["a lost line too", stamped("2026-01-04 15:20:11", "b 1\n")],
  ["another order too", stamped("2026-01-04 15:20:11", "b 1\na 1\n")],
])("a stamped file with %s is still drift", (_, found) => {
  expect(isPresent(driftAfter(...stampedApplies, check(file(found, onDay(4, old)))))).toBe(true);
});

test.each<[keyof typeof drifted, JsonObject, JsonObject]>([
  ["file", file(edited, edited), file(old, edited)],
  ["line", line("a 2", edited, edited), line("a 2", old, edited)],
  ["mode", mode("0600", "0600"), mode("0644", "0600")],
])("a %s that only an uncommitted patch adopts is drift again without it", (kind, adopted, putBack) => {
  const tried = (commit: string) => [...drifted[kind], { ...check(adopted, commit), uncommitted: true }];
  const unpatched = (commit: string) => ({ ...drifted[kind][1], commit });
  const isDrift = (...chapters: Chapter[]) => isPresent(driftAfter(...chapters));
  expect(commonEnding(driftAfter(...tried("c1")))).toMatchObject({ how: "adopted", commit: null });
  expect(isDrift(...tried("c1"), unpatched("c1"))).toBe(true);
  expect(isDrift(...tried("c1"), unpatched("c2"))).toBe(true);
  expect(isDrift(...tried("c2"), tried("c2")[2], unpatched("c2"), unpatched("c3"))).toBe(true);

  expect(commonEnding(driftAfter(...tried("c1"), check(adopted, "c2")))?.how).toBe("adopted");
  expect(isDrift(...tried("c1"), check(putBack, "c2"))).toBe(true);
  // Once a later commit has had it, taking it out is a change like any other, also in a job that always edits its checkout.
  expect(isDrift(...tried("c1"), tried("c2")[2], unpatched("c3"))).toBe(false);
});

test("so is an edit of a stamped file, over which the uncommitted patch was applied", () => {
  const trial = { ...apply(copy("/etc/app", onDay(3, edited), onDay(5, edited))), uncommitted: true };
  const tried = [...stampedApplies, check(file(onDay(3, edited), onDay(4, old))), trial];
  expect(isPresent(driftAfter(...tried, check(file(onDay(5, edited), onDay(6, old)))))).toBe(true);
  expect(isPresent(driftAfter(...tried, check(file(onDay(5, edited), onDay(6, edited)), "c2")))).toBe(false);
});

test("hosts end each in their own way, and then the finding has no one ending", () => {
  const both = (web1: JsonObject, web2: JsonObject, commit = "c1"): Chapter => {
    return { tasks: [{ on: { web1, web2 } }], commit, mode: "check" };
  };
  const start = [both(file(old, old), file(old, old)), both(file(edited, old), file(third, old))];
  const oneLeft = both(file(edited, edited), file(third, old), "c2");
  expect(commonEnding(driftAfter(...start, oneLeft))).toBeNull();
  const finding = driftAfter(...start, oneLeft, both(file(edited, edited), file(old, old), "c3"));
  expect(endingsOf(finding).map(({ hosts, how, commit }) => [...hosts, how, commit])).toEqual([
    ["web1", "adopted", "c2"],
    ["web2", "reverted", "c3"],
  ]);
  expect(commonEnding(finding)).toBeNull();
});
