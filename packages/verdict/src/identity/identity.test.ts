import { describe, expect, test } from "vitest";
import { command, copy, edit, ending, outcome, type Story, tell, times } from "../testing/story.ts";

const quiet = (dest: string) => copy(dest, "x\n", "x\n");
const edited = (dest: string) => copy(dest, "y\n", "x\n");
const task = (name: string, at: string, result: ReturnType<typeof copy>) => ({ name, at, on: { web1: result } });
const keys = (story: Story) => tell(story).map(({ tasks }) => tasks.map(({ key }) => key));

describe("a task keeps its history", () => {
  test.each([
    ["when its lines move", task("Render", "site.yml:40", edited("/a"))],
    ["when it is renamed", task("Write the file", "site.yml:40", edited("/a"))],
    ["when it moves into a role", task("web : Render", "roles/web/tasks/main.yml:1", edited("/a"))],
  ])("%s", (_, moved) => {
    const story = [{ tasks: [task("Render", "site.yml:5", quiet("/a"))] }, { commit: "c2", tasks: [moved] }];
    const [first, second] = keys(story);
    expect(second).toEqual(first);
    expect(outcome(story)).toEqual(["drift"]);
  });

  test("when its twin swaps places with it", () => {
    const [first, second] = keys([
      { tasks: [task("Rule", "site.yml:5", quiet("/a")), task("Rule", "site.yml:8", quiet("/b"))] },
      { commit: "c2", tasks: [task("Rule", "site.yml:5", quiet("/b")), task("Rule", "site.yml:8", quiet("/a"))] },
    ]);
    expect(second).toEqual(first?.toReversed());
  });

  test("and does not lend it to a twin that tags had left out", () => {
    const [first, second] = keys([
      { tasks: [task("Rule", "site.yml:5", quiet("/a"))] },
      { tasks: [task("Rule", "site.yml:8", quiet("/b"))] },
    ]);
    expect(second).not.toEqual(first);
  });
});

describe("under tags, at a new commit", () => {
  const at = (lines) => Object.entries(lines).map(([name, line]) => task(name, `site.yml:${line}`, quiet(`/${name}`)));
  const run = (commit, tags, lines) => ({ extraVars: [], commit, tags, tasks: at(lines) });
  const whole = run("c1", [], { a: 5, b: 8, c: 11 });
  const counts = (...story) => {
    const { leftOut, removedTasks } = ending(story);
    return { leftOut: leftOut.length, removed: removedTasks.length };
  };

  test.each([
    ["a new task has taken its line", { a: 5, added: 8 }],
    ["a later task has moved up to its line", { c: 8 }],
  ])("a task is left out, and not removed, when %s", (_, lines) => {
    expect(counts(whole, run("c2", ["web"], lines))).toEqual({ leftOut: 2, removed: 0 });
  });

  test("a task that last ran under the same tags is removed when another has its line", () => {
    const before = run("c1", ["web", "db"], { a: 5, b: 8, c: 11 });
    const replaced = { a: 5, added: 8, c: 11 };
    expect(counts(whole, before, run("c2", ["db", "web"], replaced))).toEqual({ leftOut: 0, removed: 1 });
    expect(counts(whole, before, run("c2", ["web"], replaced))).toEqual({ leftOut: 1, removed: 0 });
  });
});

test("a source is given from the root of the checkout", () => {
  const { tasks } = ending([{ tasks: [task("web : Render", "roles/web/tasks/main.yml:4", quiet("/a"))] }]);
  expect(tasks).toMatchObject([{ source: "roles/web/tasks/main.yml:4", role: "web", module: "copy", targets: ["/a"] }]);
});

describe("loop items", () => {
  const loop = (...items: ReturnType<typeof copy>[]) => ({
    action: "copy",
    changed: items.some(({ changed }) => changed),
    results: items.map((item) => ({ ...item, item: item.dest, ansible_loop_var: "item" })),
  });

  test("are known by what they manage, and the most serious one decides", () => {
    const { changes } = ending([
      loop(quiet("/a"), quiet("/b")),
      { commit: "c2", tasks: [loop(copy("/new", "", "x\n"), quiet("/b"), edited("/a"))] },
    ]);
    expect(changes[0]?.verdict).toBe("drift");
    expect(changes[0]?.units).toMatchObject([
      { target: "/a", verdict: "drift" },
      { target: "/new", verdict: "intended" },
    ]);
  });
});

describe("a task that is absent", () => {
  const [a, b, c] = [quiet("/a"), edit("lineinfile", { path: "/b" }, "x", "x"), command("x", false)];
  const all = { tasks: [task("A", "site.yml:5", a), task("B", "site.yml:8", b), task("C", "site.yml:11", c)] };

  test("is removed once the next task stands in its place", () => {
    const [first, second] = tell([
      all,
      { commit: "c2", tasks: [task("A", "site.yml:5", a), task("C", "site.yml:8", c)] },
    ]);
    expect(second?.removedTasks).toEqual([first?.tasks[1]?.key]);
  });

  test("is never removed while the commit stands still", () => {
    const filtered = times(5, () => ({ tasks: [task("A", "site.yml:5", a), task("C", "site.yml:11", c)] }));
    expect(tell([all, ...filtered]).flatMap(({ removedTasks }) => removedTasks)).toEqual([]);
  });
});
