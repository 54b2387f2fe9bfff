import { expect, test } from "vitest";
import { replay } from "../testing/histories.ts";
import { copy, dayOf, ending } from "../testing/story.ts";
import { between } from "../text/wording.ts";

const nightly = replay("fixtures/histories/nightly-check");
const changesTo = (runs: typeof nightly, task: string, host: string) =>
  runs.flatMap(({ answers, file }) =>
    answers.flatMap((each) =>
      each.task === task && each.host === host && each.verdict === "drift" ? [{ ...each, file }] : [],
    ),
  );

test("a window of under two minutes shows its seconds", () => {
  expect(between("2026-01-01T02:00:05Z", "2026-01-01T02:00:41Z")).toBe("between 1 Jan 02:00:05 and 1 Jan 02:00:41 UTC");
});

test("a reason names the file, the window and the edit", () => {
  const { changes } = ending([
    copy("/etc/n.conf", "", "tokens off\n"),
    copy("/etc/n.conf", "tokens on\n", "tokens off\n"),
  ]);
  expect(changes).toMatchObject([
    {
      reason:
        "`/etc/n.conf` was edited outside Ansible between 1 Jan 02:00 and 2 Jan 02:00 UTC: `tokens off` became `tokens on`.",
      window: { from: dayOf(0), fromRun: "run-0", to: "2026-01-02T02:00:02.000Z" },
    },
  ]);
});

test("a diff marks the hand edit apart from the time stamp", () => {
  const [first] = changesTo(nightly, "web : Render the site", "app1");
  expect(first?.units[0]?.diffs).toMatchObject([
    { noise: { before: [1], after: [1] }, edit: { before: [6], after: [6] } },
  ]);
  expect(first?.oddOneOut).toBe(true);
});

test("a diff marks the hand edit apart from a pending rollout", () => {
  const [first] = changesTo(nightly, "web : Render nginx.conf", "app3");
  expect(first?.units[0]?.diffs).toMatchObject([
    { noise: { before: [], after: [] }, edit: { before: [6], after: [6] } },
  ]);
});

test("one edit keeps its fingerprint and window through every check and the apply that corrects it", () => {
  const sightings = changesTo(nightly, "web : Render the site", "app1");
  expect(sightings.map(({ predicted }) => predicted)).toEqual([true, true, true, true, true, true, true, false]);
  expect(new Set(sightings.map(({ fingerprint, window }) => JSON.stringify([fingerprint, window]))).size).toBe(1);
});

test("another edit to the same file has another fingerprint", () => {
  const [mode, again, content] = changesTo(nightly, "base : Pin the resolver", "app3").map(
    ({ fingerprint }) => fingerprint,
  );
  expect(again).toBe(mode);
  expect(content).not.toBe(mode);
});

test("one edit on many hosts has one fingerprint, and says when it keeps returning", () => {
  const last =
    replay("fixtures/histories/tug-of-war")
      .at(-1)
      ?.answers.filter(({ verdict }) => verdict === "drift") ?? [];
  expect(new Set(last.map(({ fingerprint }) => fingerprint)).size).toBe(1);
  expect(last.map(({ returns, oddOneOut }) => [returns, oddOneOut])).toEqual([
    [9, false],
    [6, false],
    [6, false],
  ]);
  expect(last[0]?.reason).toContain("something else manages it");
});

test.each([
  ["web-fleet", 4, "web : Reload nginx", "web : Render nginx.conf"],
  ["web-fleet", 4, "web : Purge the page cache", "web : Render the site"],
  ["rolling", 5, "Announce new flags", "Write feature flags"],
  ["free-strategy", 5, "Restart the application", "Write feature flags"],
])("in %s, run %i, %s points at %s", (history, index, follower, trigger) => {
  const { answers = [], judgement } = replay(`fixtures/histories/${history}`)[index] ?? {};
  const key = answers.find(({ task }) => task === follower)?.trigger;
  expect(judgement?.tasks.find((task) => task.key === key)?.name).toBe(trigger);
});
