import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { judgeInTurn } from "./testing/histories.ts";
import {
  type Chapter,
  command,
  copy,
  dayOf,
  edit,
  ending,
  module,
  outcome,
  predictedCopy,
  type Story,
  skipped,
  tell,
  times,
} from "./testing/story.ts";

const check = (...tasks: Chapter["tasks"]): Chapter => ({ mode: "check", tasks });
const committed = (...tasks: Chapter["tasks"]): Chapter => ({ commit: "c2", tasks });
const line = (text: string, before: string, after: string) =>
  edit("lineinfile", { path: "/c", regexp: `^${text[0]}`, line: text }, before, after);
const apt = (name: string[], installs: string) =>
  module("apt", { name, state: "present" }, installs !== "", {
    stdout: `The following NEW packages will be installed:\n  ${installs}\n`,
  });
const delegated = (result: ReturnType<typeof copy>) => ({ ...result, _ansible_delegated_vars: { ansible_host: "lb" } });
const blind = (before: string, after: string) => copy("/a", before, after, { diff: [] });

test.each<[string, string[], Story]>([
  [
    "a rollout and an edit in one file",
    ["drift"],
    [copy("/a", "", "a=1\nb=1\n"), committed(copy("/a", "a=1\nb=0\n", "a=2\nb=1\n"))],
  ],
  [
    "a rollback",
    ["intended"],
    [copy("/a", "", "1"), committed(copy("/a", "1", "2")), { commit: "c3", tasks: [copy("/a", "2", "1")] }],
  ],
  [
    "a rollout that a check saw, and an apply that nobody uploaded",
    ["intended"],
    [
      copy("/a", "", "1"),
      { ...check(predictedCopy("/a", "1", "2")), commit: "c2" },
      { ...check(predictedCopy("/a", "2", "3")), commit: "c3" },
    ],
  ],
  [
    "drift that a check saw, then a rollout applied without a diff",
    ["drift"],
    [copy("/a", "", "1"), check(predictedCopy("/a", "x", "1")), committed(blind("x", "2"))],
  ],
  ["a longer package list", ["intended"], [apt(["a"], ""), committed(apt(["a", "b"], "b"))]],
  ["a longer package list, and an old package missing", ["drift"], [apt(["a"], ""), committed(apt(["a", "b"], "a b"))]],
  [
    "an edit that an ok task sees first",
    ["drift"],
    [
      { tasks: [line("a=1", "a=1\nb=1\n", "a=1\nb=1\n"), line("b=1", "a=1\nb=1\n", "a=1\nb=1\n")] },
      committed(line("a=1", "a=1\nb=0\n", "a=1\nb=0\n"), line("b=2", "a=1\nb=0\n", "a=1\nb=2\n")),
    ],
  ],
  [
    "a rollout of one line, where another line was edited",
    ["undecided"],
    [line("a=1", "a=1\nz=1\n", "a=1\nz=1\n"), committed(line("a=2", "a=1\nz=9\n", "a=2\nz=9\n"))],
  ],
  [
    "a managed line deleted before its rollout",
    ["drift"],
    [line("a=1", "a=1\nz=1\n", "a=1\nz=1\n"), committed(line("a=2", "z=1\n", "z=1\na=2\n"))],
  ],
  [
    "a prediction inside an apply, twice",
    ["intended"],
    [copy("/a", "1", "1"), ...times(2, () => committed(predictedCopy("/a", "1", "2")))],
  ],
  [
    "a rollout seen twice, where nothing tells the mode",
    ["undecided"],
    [line("a=1", "a=1\n", "a=1\n"), ...times(2, () => ({ ...committed(line("a=2", "a=1\n", "a=2\n")), mode: null }))],
  ],
  [
    "an argument that moves while the task stays ok",
    ["drift"],
    times(3, (day) => module("widget", { name: "w", session: `s${day}` }, day === 2)),
  ],
  ["a fresh host", ["intended"], [copy("/a", "", "1"), { fresh: true, tasks: [copy("/a", "", "1")] }]],
  [
    "a host marked rebuilt",
    ["intended"],
    [copy("/a", "", "1"), { rebuiltAt: new Map([["web1", dayOf(0.5)]]), tasks: [copy("/a", "", "1")] }],
  ],
  [
    "an edit after that",
    ["drift"],
    [
      copy("/a", "", "1"),
      ...["", "x"].map((found) => ({ rebuiltAt: new Map([["web1", dayOf(0.5)]]), tasks: [copy("/a", found, "1")] })),
    ],
  ],
  [
    "a host that was unreachable until now",
    ["undecided"],
    [{ action: "copy", unreachable: true }, copy("/a", "x", "1")],
  ],
  [
    "an argument that a new Ansible adds",
    ["drift"],
    [module("user", { name: "u" }, false), module("user", { name: "u", umask: "022" }, true)],
  ],
  [
    "hosts that took turns at a delegated file, listed out of order",
    ["intended", "intended"],
    [
      {
        tasks: [
          {
            on: {
              h1: delegated(line("a=1", "a=1\nb=1\n", "a=1\nb=1\n")),
              h2: delegated(line("b=1", "a=1\nb=1\n", "a=1\nb=1\n")),
            },
          },
        ],
      },
      committed({
        on: {
          h1: delegated(line("a=2", "a=1\nb=2\n", "a=2\nb=2\n")),
          h2: delegated(line("b=2", "a=1\nb=1\n", "a=1\nb=2\n")),
        },
      }),
    ],
  ],
  [
    "a task whose condition asks about a change",
    ["drift", "follow-up"],
    [
      { tasks: [copy("/a", "1", "1"), skipped("shell", "a is changed")] },
      { tasks: [copy("/a", "x", "1"), command("build")] },
    ],
  ],
  [
    "drift in the last task, after tags had left it out",
    ["drift", "drift"],
    [
      { tasks: [copy("/a", "", "1"), copy("/b", "", "1")] },
      { tasks: [copy("/a", "1", "1")] },
      { tasks: [copy("/a", "x", "1"), copy("/b", "x", "1")] },
    ],
  ],
])("%s", (_, expected, story) => {
  expect(outcome(story)).toEqual(expected);
});

test("an apply repeated at once gets a cause for every change", () => {
  const tasks = (value: string) => [
    copy("/a", value === "1" ? "" : "1", value),
    module("widget", { name: "w" }, true),
    command("make"),
  ];
  const { changes, noise } = ending([
    { commit: null, tasks: tasks("1") },
    { commit: null, repeat: true, tasks: tasks("2") },
  ]);
  expect(changes.map(({ cause }) => cause)).toEqual(["volatile-content", "always-changed", "unguarded-command"]);
  expect(noise).toHaveLength(3);
});

describe("memory", () => {
  test("is left alone by a preview", () => {
    const engine = judgeInTurn(false);
    tell([{ branch: "main", tasks: [copy("/a", "", "1")] }], engine);
    const before = JSON.stringify([...engine.memory]);
    const [preview] = tell(
      [{ ...check(predictedCopy("/a", "1", "2"), predictedCopy("/b", "", "2")), branch: "topic", commit: "c2" }],
      engine,
    );
    expect(preview).toMatchObject({ preview: true, changes: [{ verdict: "intended" }, { verdict: "intended" }] });
    expect(preview?.memory.size).toBe(0);
    expect(JSON.stringify([...engine.memory])).toBe(before);
  });

  test("holds a host, playbook and argument named __proto__", () => {
    const odd = (changed: boolean) => ({
      playbook: "__proto__",
      tasks: [
        {
          name: "__proto__",
          on: { ["__proto__"]: module("constructor", { ["__proto__"]: "x", name: "__proto__" }, changed) },
        },
      ],
    });
    expect(ending([odd(false), odd(true)]).changes).toMatchObject([{ host: "__proto__", verdict: "drift" }]);
  });

  test("does not grow with the history", () => {
    const sizeAfter = (runs: number) => {
      const engine = judgeInTurn();
      tell(
        times(runs, (day) => ({
          commit: `c${day}`,
          tasks: [
            copy("/a", `n=${day - 1}`, `n=${day}`),
            command(`run ${day}`),
            line(`t=${day}`, `t=${day - 1}\n`, `t=${day}\n`),
          ],
        })),
        engine,
      );
      return JSON.stringify([...engine.memory]).length;
    };
    expect(sizeAfter(300)).toBeLessThan(sizeAfter(30) * 1.1);
  });
});

test("whatever mix of edits, rollouts, checks and applies a stamped file sees, drift is exactly the edits", () => {
  const day = fc.record({ edit: fc.boolean(), rollout: fc.boolean(), check: fc.boolean() });
  fc.assert(
    fc.property(fc.array(day, { minLength: 1, maxLength: 12 }), (days) => {
      const render = (at: number, port: number) => `# ${dayOf(at)}\nport ${port}\nsafe yes\n`;
      let [onHost, port, dirty] = [render(0, 0), 0, false];
      const truth: boolean[] = [];
      const story = days.map((today, at): Chapter => {
        if (today.edit) [onHost, dirty] = [onHost.replace(/safe \w+/, `safe no${at}`), true];
        if (today.rollout) port++;
        truth.push(dirty);
        const result = (today.check ? predictedCopy : copy)("/a", onHost, render(at + 1, port));
        if (!today.check) [onHost, dirty] = [render(at + 1, port), false];
        return { mode: today.check ? "check" : "apply", commit: `c${port}`, tasks: [result] };
      });
      const judged = tell([{ commit: "c0", tasks: [copy("/a", "", render(0, 0))] }, ...story]).slice(1);
      expect(judged.map(({ changes }) => changes[0]?.verdict === "drift")).toEqual(truth);
    }),
    { seed: 3, numRuns: 150 },
  );
});

test("any JSON as a result gets one verdict for each change, and no crash", () => {
  const names = [
    "diff",
    "results",
    "cmd",
    "msg",
    "checksum",
    "checksum_src",
    "before",
    "after",
    "updates",
    "state",
    "path",
    "status",
    "item",
    "stdout",
  ];
  const values = fc.dictionary(
    fc.constantFrom(...names, "name", "src", "line", "regexp", "url"),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const action = fc.constantFrom(
    "copy",
    "lineinfile",
    "shell",
    "file",
    "apt",
    "git",
    "user",
    "synchronize",
    "ios_config",
    "service",
    "get_url",
    "x",
  );
  fc.assert(
    fc.property(action, fc.array(fc.tuple(values, values), { minLength: 1, maxLength: 4 }), (name, results) => {
      const story = results.map(([args, rest]) =>
        JSON.parse(JSON.stringify(module(name, args as never, true, rest as never))),
      );
      for (const { changes } of tell(story)) expect(changes).toHaveLength(1);
    }),
    { seed: 5, numRuns: 400 },
  );
});
