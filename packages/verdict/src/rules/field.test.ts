// What other people's playbooks do.
import type { JsonObject } from "@driftsift/ansible";
import { describe, expect, test } from "vitest";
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
  type Task,
  tell,
  times,
} from "../testing/story.ts";

type Case = [name: string, expected: string[], story: Story];
const table = (cases: Case[]) =>
  test.each(cases)("%s", (_, expected, story) => {
    expect(outcome(story)).toEqual(expected);
  });
const both = (web1: JsonObject, web2 = web1): Task => ({ on: { web1, web2 } });
const apply = (...tasks: Chapter["tasks"]): Chapter => ({ tasks });
const check = (...tasks: Chapter["tasks"]): Chapter => ({ mode: "check", tasks });
const widget = (changed: boolean, before?: JsonObject, after: JsonObject = {}) =>
  module("example.site.widget", { name: "w" }, changed, before && { diff: { before, after } });

describe("a module that changes only under --check", () => {
  const artifact = widget(true, { cpu: "2" }, { cpu: "2000m" });
  const withEdit = widget(true, { cpu: "2", pods: 200 }, { cpu: "2000m", pods: 20 });
  const atRest = apply(both(widget(false)));
  table([
    ["is undecided at first", ["undecided", "undecided"], [atRest, check(both(artifact))]],
    [
      "is noise once an apply had nothing to do",
      ["check-mode-artifact", "check-mode-artifact"],
      [atRest, check(both(artifact)), atRest, check(both(artifact))],
    ],
    ["shows an edit beside it in its first check", ["undecided", "drift"], [atRest, check(both(artifact, withEdit))]],
    [
      "and on every host after that",
      ["drift", "drift"],
      [atRest, check(both(artifact)), atRest, check(both(withEdit))],
    ],
    [
      "is believed once a check has been ok",
      ["drift", "drift"],
      [atRest, check(both(widget(false))), check(both(artifact))],
    ],
    ["is believed where another host is ok", ["drift"], [atRest, check(both(widget(false), artifact))]],
  ]);

  test("the reason names the edit, and not the noise beside it", () => {
    const [, change] = ending([atRest, check(both(artifact)), check(both(artifact, withEdit))]).changes;
    expect(change?.facts).toEqual([{ thing: "w", aspect: "field", name: "pods", expected: "20", found: "200" }]);
  });
});

describe("a module that never matches", () => {
  const volume = (id: string, more: JsonObject = {}) =>
    widget(true, { volume: id, ...more }, { volume: "[]", ...(more.user && { user: "app" }) });
  const nights = times(3, (night) => apply(both(volume(`a${night}`), volume(`b${night}`))));
  const role = (...queries: string[]) => module("example.db.role", { name: "r" }, true, { queries });
  const cert = (before: number, after?: number) =>
    widget(true, { from: before, kind: "host" }, after === undefined ? {} : { from: after, kind: "host" });
  table([
    ["is noise, though what it finds moves", ["module-mismatch", "module-mismatch"], nights],
    [
      "shows another option beside that",
      ["module-mismatch", "drift"],
      [...nights, apply(both(volume("c"), volume("d", { user: "root" })))],
    ],
    [
      "shows one more statement",
      ["drift"],
      [...times(4, () => role("SET PASSWORD")), role("SET PASSWORD", "NOSUPERUSER")],
    ],
    ["has no state in an empty `after`", ["volatile-content"], [...times(4, (n) => cert(n, n + 1)), check(cert(4))]],
    ["but has one in its `before`", ["drift"], [...times(4, (n) => cert(n, n + 1)), check(cert(99))]],
  ]);
});

describe("a checkout that is forced over a line edit", () => {
  const git = (changed: boolean) =>
    module("git", { dest: "/shop", force: true }, changed, {
      before: "c".repeat(40),
      after: "c".repeat(40),
      msg: changed ? "Local modifications exist" : "",
    });
  const line = (before: string) =>
    edit("lineinfile", { path: "/shop/app.cfg", line: "debug = false" }, before, "debug = false\n");
  const night = apply(git(true), line("debug = true\n"));
  table([
    ["is a conflict from both sides", ["conflicting-tasks", "conflicting-tasks"], times(3, () => night)],
    [
      "also after a check that saw neither",
      ["conflicting-tasks", "conflicting-tasks"],
      [...times(3, () => night), check(git(false), line("debug = false\n")), night],
    ],
  ]);
});

test("editors that all fight one template are each told of the template", () => {
  const text = (count: number) => times(8, (n) => `s${n} ${n < count ? "off" : "on"}\n`).join("");
  const editor = (n: number) =>
    edit("lineinfile", { path: "/c", regexp: `^s${n}`, line: `s${n} off` }, text(n), text(n + 1));
  const story = times(3, (night) =>
    apply({ name: "Template", on: { web1: copy("/c", night ? text(8) : "", text(0)) } }, ...times(8, editor)),
  );
  const { noise, tasks } = ending(story);
  const [template, ...editors] = tasks.map(({ key }) => noise.find(({ taskKey }) => taskKey === key)?.advice);
  expect(editors.map((advice) => advice?.otherTask?.name)).toEqual(times(8, () => "Template"));
  expect(template?.fix).toContain("and the other tasks that edit it");
});

describe("an override", () => {
  const [git, mine] = ["limit = 256M\n", "limit = 1G\n"];
  const atRest = apply(both(copy("/php.ini", git, git)));
  const override = apply(copy("/php.ini", git, mine));
  const nightly = check(both(predictedCopy("/php.ini", mine, git), copy("/php.ini", git, git)));
  const stamped = (night: number, text: string) => `# ${dayOf(night)}\n${text}`;
  const render = (night: number, before: string, after: string) =>
    copy("/php.ini", stamped(night - 1, before), stamped(night, after));
  const alone = (extraVars: string[], before: string, after: string) => ({
    extraVars,
    tasks: [copy("/php.ini", before, after)],
  });
  table([
    ["is drift, night after night", ["drift"], [atRest, atRest, override, ...times(4, () => nightly)]],
    ["also once the commit has moved", ["drift"], [atRest, override, { ...nightly, commit: "c2" }]],
    [
      "and leaves the next rollout intended",
      ["intended"],
      [
        atRest,
        override,
        nightly,
        apply(copy("/php.ini", mine, git)),
        { commit: "c2", tasks: [copy("/php.ini", git, "limit = 2G\n")] },
      ],
    ],
    [
      "ends when git takes it up",
      ["intended"],
      [atRest, override, { commit: "c2", tasks: [copy("/php.ini", mine, mine)] }, { ...nightly, commit: "c3" }],
    ],
    [
      "shows beside a time stamp",
      ["drift", "volatile-content"],
      [
        ...times(3, (night) => apply(both(render(night, git, git)))),
        apply(both(render(3, git, mine), render(3, git, git))),
        apply(both(render(4, mine, git), render(4, git, git))),
      ],
    ],
    [
      "may be a rollback, where there is no other host",
      ["undecided"],
      [copy("/php.ini", git, git), override, copy("/php.ini", mine, git)],
    ],
    [
      "is known through the plugin",
      ["drift"],
      [alone([], git, git), alone(["limit"], git, mine), alone([], mine, git)],
    ],
    [
      "as is a rollback by the same variable",
      ["intended"],
      [alone(["limit"], git, git), alone(["limit"], git, mine), alone(["limit"], mine, git)],
    ],
  ]);

  test("its reason names the run that left it", () => {
    expect(ending([alone([], git, git), alone(["limit"], git, mine), alone([], mine, git)]).changes[0]).toMatchObject({
      reason:
        "`/php.ini` differs from git since the apply of 2 Jan 02:00 UTC, which had `-e limit`: `limit = 256M` became `limit = 1G`.",
      window: { fromRun: "run-1" },
    });
  });
});

describe("a guarded command that would have run", () => {
  const probe = both(command("getent shadow bob", false));
  const spared = skipped("command", "age.stdout != '90'");
  const blind = command("chage -M 90 bob", false, {
    skipped: true,
    start: null,
    msg: "Command would have run if not in check mode",
  });
  const atRest = apply(probe, both(spared));

  test("on one host is drift, and no blind spot; the apply that follows agrees", () => {
    const [, checked, applied] = tell([
      atRest,
      check(probe, both(spared, blind)),
      {
        commit: "c2",
        tasks: [{ on: { web2: command("getent shadow bob", false) } }, { on: { web2: command("chage -M 90 bob") } }],
      },
    ]);
    expect(checked).toMatchObject({ changes: [], wouldHaveRun: [{ host: "web2", verdict: "drift", predicted: true }] });
    expect(checked?.proofs?.at(-1)).toBe("predicted");
    expect(applied?.changes).toMatchObject([{ host: "web2", verdict: "drift" }]);
  });

  test("on every host is a blind spot, since a check may have skipped its probe", () => {
    const { wouldHaveRun, proofs } = ending([atRest, check(probe, both(blind))]);
    expect([wouldHaveRun, proofs?.at(-1)]).toEqual([[], "blind"]);
  });
});

describe("what the plugin recorded", () => {
  const recorded = (...tasks: Task[]): Chapter => ({ extraVars: [], tasks });
  const task = (result: JsonObject, hints: JsonObject = {}): Task => ({ on: { web1: result }, hints });
  const stat = task(module("stat", { path: "/tool" }, false), { register: "tool" });
  const install = (result: JsonObject) => task(result, { when: ["tool is missing"] });
  const sync = (changed: boolean, argumentsDigest: string) =>
    task(module("synchronize", { src: "a/", dest: "/a" }, changed), { argumentsDigest: argumentsDigest.repeat(64) });
  const config = (before: string) => task(copy("/a", before, "1"), { register: "config" });
  const build = (result: JsonObject) => task(result, { when: ["config is changed"] });
  table([
    ["an unguarded command is noise from its first run", ["unguarded-command"], [recorded(task(command("make")))]],
    [
      "also under a condition on the kind of host",
      ["unguarded-command"],
      [recorded(task(command("make"), { when: ["ansible_os_family == 'Debian'"] }))],
    ],
    ["but not behind a probe", ["undecided"], [recorded(stat, install(command("make")))]],
    ["nor under `rescue`", ["undecided"], [recorded(task(command("make"), { rescue: true }))]],
    [
      "a repair behind a probe, however its condition is worded",
      ["drift"],
      [recorded(stat, install(skipped("shell"))), recorded(stat, install(command("make")))],
    ],
    ["a follow-up, from its first run", ["undecided", "follow-up"], [recorded(config(""), build(command("make")))]],
    [
      "an edit of a task that does not show its request",
      ["intended"],
      [recorded(sync(false, "a")), recorded(sync(true, "b"))],
    ],
  ]);
});

describe("ansible-core 2.21 and later", () => {
  const stat = module("stat", { path: "/agent" }, false);
  const install = { at: "tasks/agent.yml:1", on: { web1: command("install agent") } };
  const secret = (port: number) => `password $REDACTED$\nport ${port}\n`;
  const real = (port: number) => copy("/a", `password x\nport ${port}\n`, `password x\nport ${port}\n`);
  const masked = (before: number, after: number) =>
    copy("/a", secret(before), secret(after), { checksum: real(after).checksum });
  const later = (chapter: Chapter) => ({ ...chapter, commit: "c2" });
  table([
    [
      "an include that does not name its file still passes its condition on",
      ["drift"],
      [
        apply(stat, skipped("include_tasks", "not agent.stat.exists")),
        apply(stat, { action: "include_tasks", changed: false }, install),
      ],
    ],
    ["a rollout whose diff is masked is no edit", ["intended"], [real(1), later(apply(masked(1, 2)))]],
    ["nor is its prediction", ["undecided"], [real(1), later(check(predictedCopy("/a", secret(1), secret(2))))]],
    ["an edit in a masked file is drift", ["drift"], [real(1), check(predictedCopy("/a", secret(9), secret(1)))]],
    [
      "also beside a rollout, once an apply has shown the file",
      ["drift"],
      [masked(0, 1), real(1), later(apply(masked(9, 2)))],
    ],
  ]);
});

describe("a write that reports ok", () => {
  const quiet = (cmd: string) => ({ on: { web1: command(cmd, false) }, hints: { changedWhen: ["False"] } });
  const folder = module("tempfile", { state: "directory" }, false, { path: "/tmp/ansible.abcd1234" });
  const remove = (path: string) =>
    module("file", { path, state: "absent" }, false, {
      diff: { before: { state: "directory" }, after: { state: "absent" } },
    });
  const silenced = (...tasks: Chapter["tasks"]) => ending([{ extraVars: [], tasks }]).silenced.length;

  test.each([
    "useradd -D | grep INACTIVE",
    "find /etc -perm /go+w | sort",
    "echo 'a > b'",
    "awk -F: '$3 > 999' /etc/passwd",
  ])("%s only reads", (cmd) => expect(silenced(quiet(cmd))).toBe(0));
  test.each(["useradd -D -f 30", "rm -rf /tmp/other", "for f in a b; do touch $f; done"])("%s writes", (cmd) =>
    expect(silenced(folder, quiet(cmd))).toBe(1),
  );

  test("a role may fill and remove its own temporary folder", () => {
    expect(silenced(folder, quiet("date > /tmp/ansible.abcd1234/now"), remove("/tmp/ansible.abcd1234"))).toBe(0);
    expect(silenced(folder, remove("/srv/data"))).toBe(1);
  });

  test("is never verified", () => {
    expect(ending([check(copy("/a", "1\n", "2\n", { changed: false, md5sum: undefined }))]).proofs).toEqual([
      "predicted",
    ]);
  });
});

describe("advice", () => {
  const adviceOf = (story: Story) => ending(story).noise[0]?.advice;

  test("asks for --diff only where the run had none", () => {
    const nights = (file: JsonObject) => times(3, () => apply(widget(true), file));
    expect(adviceOf(nights(edit("lineinfile", { path: "/c", line: "a" }, "a\n", "a\n")))?.fix).not.toContain("--diff");
    expect(
      adviceOf([apply(widget(true), copy("/c", "", "a", { diff: [] })), ...nights(copy("/c", "a", "a"))])?.fix,
    ).toContain("--diff");
  });

  test("does not have a temporary path seeded", () => {
    const night = (n: number) =>
      apply(module("tempfile", {}, false, { path: `/tmp/work${n}` }), copy(`/tmp/work${n}/policy`, "", "a"));
    expect(adviceOf(times(4, night))).toMatchObject({
      fix: expect.stringContaining("temporary path"),
      snippet: expect.stringContaining("changed_when: false"),
    });
  });

  test("a command that a module replaced is fixed", () => {
    const anchor = copy("/x", "x", "x");
    const folder = { commit: "c2", tasks: [anchor, module("file", { path: "/d", state: "directory" }, false)] };
    const story = [...times(2, () => apply(anchor, command("mkdir -p /d"))), ...times(4, () => folder)];
    expect(
      tell(story)
        .slice(2)
        .map(({ noise }) => noise[0]?.status),
    ).toEqual(times(4, () => "fixed"));
  });

  test("the line that fixed a time stamp is not the offender", () => {
    const stamp = (night: number) => `# Generated ${dayOf(night)}\n`;
    const { changes, noise } = ending([
      ...times(4, (n) => copy("/a", stamp(n - 1), stamp(n))),
      { commit: "c2", tasks: [copy("/a", stamp(3), "# Generated automatically\n")] },
    ]);
    expect(changes[0]?.verdict).toBe("intended");
    expect(noise[0]?.advice.offendingLine).toContain("2026");
  });

  test("a mode is written in octal", () => {
    const mode = (value: number, changed: boolean) => module("file", { path: "/s", mode: value }, changed);
    expect(ending([mode(0o440, false), { commit: "c2", tasks: [mode(0o400, true)] }]).changes[0]?.reason).toContain(
      "`mode: 0440` became `mode: 0400`",
    );
  });
});

describe("hosts that come and go", () => {
  const night = (n: number, ...results: JsonObject[]) =>
    apply(...results.map((result) => ({ on: { [`i-${n}`]: result } })));
  const restart = module("service", { name: "app", state: "restarted" }, true);
  const facts = (id: string) => ({ action: "setup", changed: false, ansible_facts: { ansible_machine_id: id } });
  table([
    [
      "teach noise, though none is seen twice",
      ["unguarded-command", "forced-restart"],
      times(3, (n) => night(n, command("make"), restart)),
    ],
    [
      "but not of a command behind a probe",
      ["intended"],
      times(5, (n) => night(n, module("stat", { path: "/x" }, false), command("make"))),
    ],
    [
      "another machine has a baseline of its own at once",
      ["drift"],
      ["a", "b", "b"].map((id) => apply(facts(id), copy("/a", "", "1"))),
    ],
  ]);

  test("another machine behind a name is told of, and so is one in every run", () => {
    const runs = tell(["a", "a", "b", "c"].map((id) => apply(facts(id), copy("/a", "", "1"))));
    expect(runs.map(({ warnings }) => warnings)).toEqual([
      [],
      [],
      [expect.stringContaining("behind web1 than in the last run")],
      [expect.stringContaining("in run after run")],
    ]);
    expect(runs[2]?.changes[0]?.reason).toContain("Another machine has had this name since 3 Jan 02:00 UTC");
  });

  test("a run that is declared fresh gets no such warning", () => {
    expect(ending(["a", "b"].map((id) => ({ fresh: true, tasks: [facts(id)] }))).warnings).toEqual([]);
  });
});

describe("a command after a loop in which one item fails", () => {
  const looking = (...failing: string[]): JsonObject => ({
    action: "file",
    changed: false,
    failed: failing.length > 0,
    results: ["/a", "/b"].map((path) => ({
      ...module("file", { path }, false),
      item: path,
      failed: failing.includes(path),
    })),
  });
  table([
    [
      "is noise if that item never passed",
      ["unguarded-command"],
      times(3, () => apply(looking("/b"), command("make"))),
    ],
    [
      "is a repair if that item did",
      ["drift"],
      [apply(looking(), skipped("shell")), apply(looking("/b"), command("make"))],
    ],
  ]);
});
