import { expect, test } from "vitest";
import { copy, dayOf, ending, predictedCopy } from "../testing/story.ts";

const task = (name, hosts, before) => ({
  name,
  on: Object.fromEntries(hosts.map((host) => [host, copy(`/etc/${name}`, before, "a\n")])),
});
const both = ["web1", "web2"];
const firstApply = { tasks: [task("one", both, ""), task("two", both, "")] };

function unseenAfter(...chapters) {
  const { againstGit } = ending(chapters.map((chapter) => ({ extraVars: [], ...chapter })));
  return Object.fromEntries([...againstGit].map(([host, { unseen }]) => [host, unseen]));
}

test("tags leave a host unknown at a new commit, also after a single apply", () => {
  const tagged = (commit, hosts) => ({ mode: "check", commit, tags: ["one"], tasks: [task("one", hosts, "a\n")] });
  expect(unseenAfter(firstApply, tagged("c1", both))).toEqual({ web1: null, web2: null });
  expect(unseenAfter(firstApply, tagged("c2", both))).toEqual({ web1: "left-out", web2: "left-out" });
  expect(unseenAfter(firstApply, tagged("c2", ["web2"]))).toEqual({ web2: "left-out" });
  expect(unseenAfter(firstApply, tagged("c1", ["web3"]))).toEqual({ web3: "left-out" });
});

test("a host that another's failure stopped is unknown, and one that went on is not", () => {
  const failing = { name: "one", on: { ...task("one", ["web1"], "a\n").on, web2: { action: "copy", failed: true } } };
  const check = (...tasks) => ({ mode: "check", commit: "c2", tasks });
  expect(unseenAfter(firstApply, check(failing))).toEqual({ web1: "incomplete", web2: "failed" });
  expect(unseenAfter(firstApply, check(failing, task("two", ["web1"], "a\n")))).toEqual({ web1: null, web2: "failed" });
});

test.each([
  ["a stamp", "c2", (day) => `# ${dayOf(day)}`],
  ["a random value", "c1", (day) => `id ${4711 + 1234 * day}`],
])("%s beside a hand edit is not a change that waits", (_, commit, moving) => {
  const file = (day, size) => `${moving(day)}\nsize ${size}\n`;
  const check = { mode: "check", commit, tasks: [predictedCopy("/etc/a", file(0, 99), file(1, 10))] };
  const { againstGit } = ending([copy("/etc/a", "", file(0, 10)), check]);
  expect(againstGit.get("web1").unmatched.map(({ kind }) => kind)).toEqual(["drift"]);
});

test("an extra variable is an override in a stamped file too, where only a check has seen this commit", () => {
  const file = (day, workers) => `# Rendered ${dayOf(day)}\nworkers ${workers}\n`;
  const { againstGit } = ending([
    { extraVars: [], tasks: [copy("/etc/app.conf", "", file(0, 4))] },
    { extraVars: [], tasks: [copy("/etc/app.conf", file(0, 4), file(1, 4))] },
    { extraVars: [], commit: "c2", mode: "check", tasks: [predictedCopy("/etc/app.conf", file(1, 4), file(2, 4))] },
    { extraVars: ["workers"], commit: "c2", tasks: [copy("/etc/app.conf", file(1, 4), file(3, 9))] },
  ]);
  expect(againstGit.get("web1").unmatched).toMatchObject([{ kind: "override" }]);
});
