import type { JsonObject } from "@driftsift/ansible";
import { describe, expect, test } from "vitest";
import { judgeInTurn } from "../testing/histories.ts";
import { type Chapter, contextOf, copy, dayOf, edit, module, predictedCopy, runOf } from "../testing/story.ts";

/** A run that starts that many minutes into the third day, and looks at its host at another minute of it. */
const job = (starts: number, looks: number, result: JsonObject, context: Partial<Chapter> = {}): Chapter => ({
  startedAt: new Date(Date.parse(dayOf(2)) + starts * 60_000).toISOString(),
  tasks: [{ after: looks - starts, on: { web1: result } }],
  ...context,
});
const nextDay = 24 * 60;

/** The verdict on each change of these runs, which are given in order of start. */
function verdictsAfter(before: Chapter[], jobs: Chapter[]): string[] {
  const { judge } = judgeInTurn();
  const runs = [...before, ...jobs].map((chapter, at) => ({
    run: runOf(chapter, at),
    context: contextOf(chapter, at),
  }));
  const judgements = runs.map(({ run, context }, at) => {
    const overtakers = runs.slice(at + 1).filter((later) => later.context.startedAt < (run.endedAt ?? ""));
    return judge(run, { ...context, overtakers });
  });
  return judgements.slice(before.length).map(({ changes }) => changes.map(({ verdict }) => verdict).join() || "ok");
}

const [old, fresh, newer, edited] = ["port 1\n", "port 2\n", "port 3\n", "port 1\nroot yes\n"];
const applied = (before: string, after: string) => copy("/etc/x", before, after);
const checked = (before: string, after: string) => predictedCopy("/etc/x", before, after);
const atRest = [{ tasks: [applied(old, old)] }];
const [deploy, oldCheck, newCheck] = [{ commit: "c2" }, { mode: "check" }, { mode: "check", commit: "c2" }] as const;
const later = (before: string) => job(nextDay, nextDay, applied(before, newer), { commit: "c3" });

describe("runs of one playbook", () => {
  test.each<[string, string[], Chapter[]]>([
    [
      "a deploy overtakes a long check",
      ["intended", "intended", "intended"],
      [job(0, 50, checked(fresh, old), oldCheck), job(10, 11, applied(old, fresh), deploy), later(fresh)],
    ],
    [
      "and someone edits the file after the deploy",
      ["drift", "intended"],
      [job(0, 50, checked(`${fresh}root yes\n`, old), oldCheck), job(10, 11, applied(old, fresh), deploy)],
    ],
    [
      "or before it",
      ["intended", "drift"],
      [job(0, 50, checked(fresh, old), oldCheck), job(10, 11, applied(edited, fresh), deploy)],
    ],
    [
      "a deploy that gets there after the check explains nothing",
      ["drift", "ok"],
      [job(0, 20, checked(fresh, old), oldCheck), job(10, 30, applied(fresh, fresh), deploy)],
    ],
    [
      "a check overtakes a long deploy",
      ["intended", "intended", "intended"],
      [job(0, 50, applied(old, fresh), deploy), job(10, 11, checked(old, fresh), newCheck), later(fresh)],
    ],
    [
      "and so does one of the commit before",
      ["intended", "ok", "intended"],
      [job(0, 50, applied(old, fresh), deploy), job(10, 11, checked(old, old), oldCheck), later(fresh)],
    ],
    [
      "and finds an edit, as the deploy then does",
      ["drift", "drift"],
      [job(0, 50, applied(edited, fresh), deploy), job(10, 11, checked(edited, fresh), newCheck)],
    ],
    [
      "a second deploy of the commit does the work of the first",
      ["ok", "intended", "intended"],
      [job(0, 50, applied(fresh, fresh), deploy), job(10, 11, applied(old, fresh), deploy), later(fresh)],
    ],
    [
      "a long apply of the old commit undoes the deploy",
      ["intended", "intended", "intended"],
      [job(0, 50, applied(fresh, old)), job(10, 11, applied(old, fresh), deploy), later(old)],
    ],
  ])("%s", (_, expected, jobs) => {
    expect(verdictsAfter(atRest, jobs)).toEqual(expected);
  });

  test("without contents, a check that was overtaken is undecided", () => {
    const blind = (result: JsonObject) => ({ ...result, diff: [] });
    const jobs = [job(0, 50, blind(checked(fresh, old)), oldCheck), job(10, 11, blind(applied(old, fresh)), deploy)];
    expect(verdictsAfter(atRest, jobs)).toEqual(["undecided", "intended"]);
  });

  test("a mode is held against the mode that the other run left", () => {
    const mode = (before: string, after: string) =>
      module("file", { path: "/srv", mode: after }, before !== after, {
        path: "/srv",
        diff: { before: { path: "/srv", mode: before }, after: { path: "/srv", mode: after } },
      });
    const finding = (found: string) =>
      verdictsAfter(
        [{ tasks: [mode("0755", "0755")] }],
        [job(0, 50, mode(found, "0755"), oldCheck), job(10, 11, mode("0755", "0750"), deploy)],
      );
    expect(finding("0750")).toEqual(["intended", "intended"]);
    expect(finding("0777")).toEqual(["drift", "intended"]);
  });
});

describe("two playbooks that edit one file", () => {
  const file = (values: string) => `a=${values[0]}\nb=${values[1]}\n`;
  const set = (key: string, before: string, after: string) =>
    edit(
      "lineinfile",
      { path: "/etc/x", regexp: `^${key}=`, line: `${key}=${after["ab".indexOf(key)]}` },
      file(before),
      file(after),
    );
  const before = ["a", "b"].map((key) => ({ playbook: key, tasks: [set(key, "11", "11")] }));
  const [a, b] = ["a", "b"].map((playbook) => ({ playbook, commit: "c2" }));
  const overlap = [job(0, 50, set("a", "12", "22"), a), job(10, 11, set("b", "11", "12"), b)];

  test("neither is blamed for the other's line, then or later", () => {
    const next = job(nextDay, nextDay, set("b", "22", "23"), { ...b, commit: "c3" });
    expect(verdictsAfter(before, [...overlap, next])).toEqual(["intended", "intended", "intended"]);
  });

  test("an edit of one's own line stays drift", () => {
    const jobs = [job(0, 50, set("a", "92", "12"), { playbook: "a" }), job(10, 11, set("b", "91", "92"), b)];
    expect(verdictsAfter(before, jobs)).toEqual(["drift", "intended"]);
  });
});
