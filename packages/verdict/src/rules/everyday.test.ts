import type { JsonObject } from "@driftsift/ansible";
import { describe, expect, test } from "vitest";
import { judgeInTurn, replay } from "../testing/histories.ts";
import {
  type Chapter,
  command,
  contextOf,
  copy,
  module,
  outcome,
  type Story,
  skipped,
  times,
} from "../testing/story.ts";

type Case = [name: string, expected: string[], story: Story];

const at = (commit: string | null, ...tasks: Chapter["tasks"]): Chapter => ({ commit, tasks });
const everyRun = (...tasks: Chapter["tasks"]) => times(4, () => ({ tasks }));
const service = (changed: boolean) => module("service", { name: "app", state: "started" }, changed);
const [quiet, edited] = [copy("/a", "1", "1"), copy("/a", "x", "1")];
const loop = (action: string, items: Record<string, JsonObject>) => ({
  action,
  changed: Object.values(items).some(({ changed }) => changed),
  results: Object.entries(items).map(([item, result]) => ({ ...result, item })),
});
const table = (cases: Case[]) =>
  test.each(cases)("%s", (_, expected, story) => {
    expect(outcome(story)).toEqual(expected);
  });

describe("a task that is no follow-up, beside another's drift", () => {
  const postTask = (last: JsonObject, usual: JsonObject) =>
    times(4, (day) => ({
      tasks: [
        { on: { h1: day === 3 ? edited : quiet, h2: quiet }, loaded: 20 },
        { on: { h1: day === 3 ? last : usual }, loaded: 10 },
      ],
    }));
  const switchedOn = (last: JsonObject, usual: JsonObject) => [
    at("c1", quiet, skipped(String(last.action))),
    ...times(4, () => at("c2", quiet, usual)),
    at("c2", edited, last),
  ];
  const make = command("make");
  table([
    ["drift in one that was once skipped", ["drift", "drift"], switchedOn(service(true), service(false))],
    ["noise in one that was once skipped", ["drift", "unguarded-command"], switchedOn(make, make)],
    ["drift in `post_tasks` under `run_once`", ["drift", "drift"], postTask(service(true), service(false))],
    ["noise in `post_tasks` under `run_once`", ["drift", "unguarded-command"], postTask(make, make)],
    [
      "noise that tags left out of the last run",
      ["drift", "unguarded-command"],
      [...everyRun(quiet, make), { tasks: [quiet] }, { tasks: [edited, make] }],
    ],
  ]);
});

describe("a command after a test that failed", () => {
  const probe = (failed: boolean) => command("test -f /index", false, { failed });
  const rebuild = command("reindex");
  table([
    ["repairs drift, where the test used to pass", ["drift"], [probe(false), { tasks: [probe(true), rebuild] }]],
    ["does so with no commit to go by", ["undecided"], [at(null, probe(false)), at(null, probe(true), rebuild)]],
    ["is noise, where it never has", ["unguarded-command"], everyRun(probe(true), rebuild)],
    [
      "is noise, where it runs either way",
      ["unguarded-command"],
      [...everyRun(probe(false), rebuild), { tasks: [probe(true), rebuild] }],
    ],
  ]);
});

describe("a command in an include that is usually skipped", () => {
  const included = { action: "include_tasks", changed: false, include: "install.yml", include_args: {} };
  const install = { at: "tasks/install.yml:1", name: "Install", on: { web1: command("make install") } };
  const after = (usual: JsonObject, last: JsonObject): Story => [
    { tasks: [usual, included, install] },
    ...everyRun(usual, skipped("include_tasks")),
    { tasks: [last, included, install] },
  ];
  const stat = module("stat", { path: "/opt/tool" }, false);
  table([
    ["repairs drift, behind a probe", ["drift"], after(stat, stat)],
    ["follows up, behind a change", ["drift", "follow-up"], after(quiet, edited)],
  ]);
});

describe("loops", () => {
  table([
    [
      "an item of a guarded command, on its second run",
      ["drift"],
      [true, false].map((first) => loop("shell", { a: command("set a", first), b: command("set b") })),
    ],
    [
      "an unguarded item beside one with `creates`",
      ["unguarded-command"],
      times(3, (day) => loop("shell", { a: command("a", day === 0, {}, { creates: "/a" }), b: command("b") })),
    ],
    [
      "an item that only a check went without",
      ["drift"],
      [
        loop("copy", { a: quiet, b: copy("/b", "1", "1") }),
        { mode: "check", commit: "c2", tasks: [loop("copy", { a: quiet })] },
        at("c3", loop("copy", { a: quiet, b: copy("/b", "x", "1") })),
      ],
    ],
  ]);
});

describe("one task undoing another", () => {
  const removal = module("file", { path: "/tmp/x", state: "absent" }, true, {
    state: "absent",
    diff: { before: { state: "file" }, after: { state: "absent" } },
  });
  const sysctl = (name: string, changed = true) => module("sysctl", { name, value: "2" }, changed);
  const undone = ["unguarded-command", "conflicting-tasks"];
  const both = ["conflicting-tasks", "conflicting-tasks"];
  table([
    ...["touch /tmp/x", "mkdir -p /tmp/x", "curl -so /tmp/x https://example.org/x"].map(
      (text): Case => [text, undone, everyRun(command(text), removal)],
    ),
    ...["systemctl stop app.service", "service app stop", "/etc/init.d/app stop"].map(
      (text): Case => [text, undone, everyRun(command(text), service(true))],
    ),
    [
      "but not a command that starts the service again",
      ["unguarded-command", "drift"],
      times(4, (day) => ({ tasks: [command("service app stop; service app start"), service(day === 3)] })),
    ],
    [
      "a template of the file behind a sysctl",
      both,
      times(4, (day) => ({ tasks: [copy("/etc/sysctl.conf", day ? "a=2\n" : "", "a=1\n"), sysctl("a")] })),
    ],
    ["but not two sysctls that something resets", ["drift", "drift"], everyRun(sysctl("a"), sysctl("b"))],
    [
      "two line editors of one option, without a diff",
      both,
      everyRun(
        module("lineinfile", { path: "/f", regexp: "^level", line: "level = info" }, true),
        module("ini_file", { path: "/f", section: "main", option: "level", value: "debug" }, true),
      ),
    ],
  ]);
});

describe("a request that moves", () => {
  const orders = ["abc", "cab", "bca", "acb"].map((order) => [...order]);
  const shuffled = (render: (entries: string[]) => string) =>
    orders.map((order, day) => copy("/a", render(orders[day - 1] ?? []), render(order)));
  const key = (before: string, after: string) =>
    module("keypair", { path: "/k", force: true }, true, { diff: { before: { id: before }, after: { id: after } } });
  const unseen = (before: number, after: number) => copy("/a", `${before}`, `${after}`, { diff: [] });
  table([
    ["a shuffled JSON list", ["unstable-order"], shuffled((entries) => JSON.stringify(entries, null, 2))],
    [
      "a shuffled, numbered list",
      ["unstable-order"],
      shuffled((entries) => entries.map((entry, place) => `server.${place}=${entry}`).join("\n")),
    ],
    ["an unknown module that replaces what it left", ["volatile-content"], times(4, (n) => key(`k${n}`, `k${n + 1}`))],
    [
      "an unknown module whose first diff shows an edit",
      ["drift"],
      [{}, {}, { diff: { before: "x\n", after: "1\n" } }].map((rest, day) =>
        module("widget", { path: "/w" }, day !== 1, rest),
      ),
    ],
    [
      "an unknown module that finds something else",
      ["drift"],
      [...times(4, (n) => key(`k${n}`, `k${n + 1}`)), key("x", "k5")],
    ],
    [
      "a stamp added later, with neither diff nor commit",
      ["volatile-content"],
      [unseen(1, 1), ...times(4, (n) => unseen(n + 1, n + 2))].map((result) => at(null, result)),
    ],
  ]);
});

describe("drift in a check without a diff, after the noise was fixed", () => {
  const pair = (h1: JsonObject, h2 = h1) => ({ on: { h1, h2 } });
  const afterFixing = (render: (day: number) => string, quietRuns: number): Story => [
    ...times(4, (day) => at("c1", pair(copy("/a", day ? render(day - 1) : "", render(day))))),
    at("c2", pair(copy("/a", render(3), "1"))),
    ...times(quietRuns, () => at("c2", pair(quiet))),
    { ...at("c2", pair(module("copy", { dest: "/a", mode: "0644" }, true), quiet)), mode: "check" },
  ];
  table([
    ["a random value", ["drift"], afterFixing((day) => `id=${day}`, 1)],
    ["a shuffle", ["drift"], afterFixing((day) => (day % 2 ? "a\nb\n" : "b\na\n"), 5)],
  ]);
});

describe("an archive that is extracted again", () => {
  const unpack = (changed: boolean) => module("unarchive", { src: "/t.tgz", dest: "/opt" }, changed);
  const fleet = (commit: string, ...changed: boolean[]) =>
    at(commit, { on: Object.fromEntries(changed.map((each, place) => [`h${place}`, unpack(each)])) });
  table([
    [
      "on its second run, where another task has written into its folder",
      ["undecided"],
      ["", "1"].map((found) => at("c1", unpack(true), copy("/opt/a", found, "1"))),
    ],
    [
      "as a new release, whose owner is then set",
      ["intended", "undecided"],
      [1, 1, 2].map((release, day) =>
        at(
          `c${release}`,
          module("unarchive", { src: `/${release}.tgz`, dest: "/opt" }, day !== 1),
          module("file", { path: "/opt", recurse: true, owner: "app" }, day !== 1),
        ),
      ),
    ],
    ["on its second run", ["undecided"], [fleet("c1", true), fleet("c1", true)]],
    [
      "on most hosts but not all",
      ["drift", "drift"],
      [fleet("c1", false, false, false), fleet("c2", true, true, false)],
    ],
  ]);
});

describe("what the plugin tells", () => {
  const runs = replay("fixtures/histories/plugin");
  const answer = (run: number, name: string) => runs[run]?.answers.find(({ task }) => task === name);

  test("a handler in the play follows what notified it, though it has fired on every run", () => {
    expect(answer(2, "Rotate")).toMatchObject({ verdict: "follow-up", trigger: answer(2, "Touch the log")?.taskKey });
    expect(runs[2]?.judgement.noise[0]?.cost.summary).toMatch(/^Fires `Rotate` on 1 host every run/);
  });

  test("a line editor under `check_mode: true` predicts, and nothing undid it", () => {
    expect(runs[2]?.judgement).toMatchObject({ mode: "apply", modeInferred: false });
    expect(answer(2, "Would the level change")).toMatchObject({ verdict: "undecided", predicted: true });
  });

  test("a command that writes under `changed_when: false` is silenced from the first run", () => {
    expect(runs[0]?.judgement.silenced).toMatchObject([{ reason: expect.stringContaining("echo visited") }]);
  });

  test("a command with a `changed_when` is guarded before it has ever been ok", () => {
    const { judge } = judgeInTurn();
    const [, second] = [runs[0], runs[2]].map(
      (replayed, day) => replayed && judge(replayed.run, contextOf({ tasks: [] }, day)),
    );
    const position = answer(2, "Set the rate")?.position;
    expect(second?.changes.find((change) => change.position === position)?.verdict).toBe("undecided");
  });
});
