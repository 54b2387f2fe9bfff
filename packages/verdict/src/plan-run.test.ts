import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planRun } from "./index.ts";
import { judgeInTurn } from "./testing/histories.ts";
import { command, contextOf, copy, dayOf, edit, module, predictedCopy, runOf, skipped, tell } from "./testing/story.ts";

const FILE = "/etc/app.conf";
const text = (...lines) => `${lines.join("\n")}\n`;
const stamp = (day, seconds = 7) => `# Rendered ${dayOf(day).slice(0, 17)}${String(seconds).padStart(2, "0")}Z`;
const apply = (...tasks) => ({ extraVars: [], tasks });
const check = (commit, ...tasks) => ({ extraVars: [], mode: "check", commit, tasks });
const on = (hosts, rest = {}) => ({ on: hosts, ...rest });
const edited = { argumentsDigest: "b".repeat(64) };

function plan(history, tasks, { again, written } = {}) {
  const judging = judgeInTurn();
  tell(history, judging);
  const before = JSON.stringify([...judging.memory]);
  const day = history.length;
  const chapter = check("c1", ...tasks);
  const recheck = again && runOf(check("c1", ...again), day);
  const made = planRun(judging.memory, runOf(chapter, day), contextOf(chapter, day), { recheck, written });
  expect(JSON.stringify([...judging.memory])).toBe(before);
  return made;
}
const changed = (entries) => entries.flatMap(({ lines }) => lines.filter((line) => /^[-+]/.test(line)));
const causes = (entries) => entries.map(({ cause }) => cause);

const base = ["port 80", "workers 4", "a", "b", "c", "root no", "timeout 30"];
const having = (...replacements) =>
  base.map((line) => replacements.find((other) => other.split(" ")[0] === line.split(" ")[0]) ?? line);
const stamped = (day, lines = base) => text(stamp(day), ...lines);
const stampedHistory = [apply(copy(FILE, "", stamped(0))), apply(copy(FILE, stamped(0), stamped(1)))];
const quietHistory = [apply(copy(FILE, "", text(...base))), apply(copy(FILE, text(...base), text(...base)))];

describe("one file", () => {
  test("a stamp, a hand edit, a waiting change and the branch's line each go their own way", () => {
    const host = stamped(1, having("root yes"));
    const nightly = check("c2", predictedCopy(FILE, host, stamped(2, having("workers 8"))));
    const made = plan(
      [...stampedHistory, nightly],
      [predictedCopy(FILE, host, stamped(3, having("workers 8", "timeout 60")))],
    );
    expect(changed(made.changes)).toEqual(["-timeout 30", "+timeout 60"]);
    expect(changed(made.waiting)).toEqual(["-workers 4", "+workers 8"]);
    expect(changed(made.overwrites)).toEqual(["-root yes", "+root no"]);
    expect(made.waiting[0].since).toMatchObject({ commit: "c2", at: dayOf(2) });
    expect(JSON.stringify([made.changes, made.waiting, made.overwrites[0].lines])).not.toContain("Rendered");
    expect(made.noiseAdded).toEqual([]);
  });

  test("a line that the branch sets anew is the branch's, though another value was waiting", () => {
    const nightly = check("c2", predictedCopy(FILE, text(...base), text(...having("workers 8"))));
    const made = plan([...quietHistory, nightly], [predictedCopy(FILE, text(...base), text(...having("workers 16")))]);
    expect([changed(made.changes), made.waiting]).toEqual([["-workers 4", "+workers 16"], []]);
  });

  test("a hand edit that the branch overwrites with a third value is in both lists", () => {
    const made = plan(quietHistory, [predictedCopy(FILE, text(...having("port 8080")), text(...having("port 443")))]);
    expect(changed(made.changes)).toEqual(["-port 8080", "+port 443"]);
    expect(changed(made.overwrites)).toEqual(["-port 8080", "+port 443"]);
  });

  test("a file that the branch moves is all the branch's, whatever was pending in the old one", () => {
    const nightly = check("c1", predictedCopy(FILE, text(...having("port 8080")), text(...base)));
    const moved = on({ web1: predictedCopy("/etc/app/main.conf", "", text(...base)) }, { hints: edited });
    const made = plan([...quietHistory, nightly], [moved]);
    expect([changed(made.changes).length, made.waiting, made.overwrites]).toEqual([base.length, [], []]);
  });

  test("a hand edit that the branch takes up is not overwritten", () => {
    const host = text(...having("port 8080"));
    const made = plan(quietHistory, [predictedCopy(FILE, host, text(...having("port 8080", "timeout 60")))]);
    expect([changed(made.changes), made.overwrites]).toEqual([["-timeout 30", "+timeout 60"], []]);
  });

  test("whichever lines are edited, waiting or the branch's, each is listed once and rightly", () => {
    const roles = fc.array(fc.constantFrom("same", "edit", "waiting", "branch"), { minLength: 3, maxLength: 10 });
    fc.assert(
      fc.property(roles, fc.boolean(), (given, isStamped) => {
        const file = (day, ...having) =>
          text(
            ...(isStamped ? [stamp(day)] : []),
            ...given.map((role, at) => `key${at} = ${having.includes(role) ? role : "old"}`),
          );
        const history = [apply(copy(FILE, "", file(0))), apply(copy(FILE, file(0), file(1)))];
        const nightly = check("c2", predictedCopy(FILE, file(1, "edit"), file(2, "waiting")));
        const made = plan([...history, nightly], [predictedCopy(FILE, file(1, "edit"), file(3, "waiting", "branch"))]);
        const lines = (role, from, to) =>
          given.flatMap((each, at) => (each === role ? [`-key${at} = ${from}`, `+key${at} = ${to}`] : []));
        expect(changed(made.changes).sort()).toEqual(lines("branch", "old", "branch").sort());
        expect(changed(made.waiting).sort()).toEqual(lines("waiting", "old", "waiting").sort());
        expect(changed(made.overwrites).sort()).toEqual(lines("edit", "edit", "old").sort());
        expect(made.noiseAdded).toEqual([]);
      }),
      { seed: 16, numRuns: 60 },
    );
  });
});

test("hosts are grouped by their diff, whatever their names and context", () => {
  const file = (host, limit, ...more) => text(`ip ${host.at(-1)}`, `limit ${limit}`, ...more);
  const hosts = (make) => on(Object.fromEntries(["web1", "web2", "web3"].map((host) => [host, make(host)])));
  const made = plan(
    [apply(hosts((host) => copy(FILE, "", file(host, 1))))],
    [hosts((host) => predictedCopy(FILE, file(host, 1), file(host, host === "web3" ? 3 : 2, `name ${host}`)))],
  );
  expect(made.changes.map(({ hosts }) => hosts)).toEqual([["web1", "web2"], ["web3"]]);
});

test("hosts that each lose their own time stamp share one entry", () => {
  const file = (day, host) => text(stamp(day, host === "web1" ? 7 : 9), ...base);
  const hosts = (make) => on(Object.fromEntries(["web1", "web2"].map((host) => [host, make(host)])));
  const history = [0, 1, 2].map((day) =>
    apply(hosts((host) => copy(FILE, day ? file(day - 1, host) : "", file(day, host)))),
  );
  const made = plan(history, [hosts((host) => predictedCopy(FILE, file(2, host), text(...base)))]);
  expect(made.changes.map(({ hosts }) => hosts)).toEqual([["web1", "web2"]]);
});

test("a new task's line is the branch's beyond doubt, though another line of its file has a hand edit", () => {
  const found = text(...having("root yes"));
  const drifted = predictedCopy(FILE, found, text(...base));
  const line = (value) => edit("lineinfile", { path: FILE, line: value }, found, text(...having("root yes", value)));
  for (const history of [quietHistory, [...quietHistory, check("c1", drifted)]]) {
    expect(plan(history, [drifted, line("timeout 60")]).changes).toMatchObject([{ doubtful: false }]);
    expect(plan(history, [drifted, line("timeout 60")]).overwrites).toHaveLength(1);
  }
});

test("a new task stays in doubt where the lines of its file's hand edit are not known", () => {
  const unshown = apply(copy(FILE, "", "a 1\n", { diff: [] }));
  const line = edit("lineinfile", { path: FILE, regexp: "^a", line: "a 5" }, "a 2\n", "a 5\n");
  expect(plan([unshown], [on({ web1: line }, { name: "Set a", at: "other.yml:3" })]).changes).toMatchObject([
    { doubtful: true },
  ]);
});

test("hand edits that look like a removed stamp are each shown", () => {
  const file = (day) => text(`# ${stamp(day).slice(11)}`, ...base);
  const hosts = (make) => on(Object.fromEntries(["web1", "web2"].map((host) => [host, make(host)])));
  const history = [0, 1, 2].map((day) => apply(hosts(() => copy(FILE, day ? file(day - 1) : "", file(day)))));
  const edits = { web1: "# ask ops before edit", web2: "# PermitRootLogin no" };
  const made = plan(history, [hosts((host) => predictedCopy(FILE, file(2) + text(edits[host]), text(...base)))]);
  expect(made.overwrites.map(({ hosts }) => hosts)).toEqual([["web1"], ["web2"]]);
});

test("what is waiting on other hosts is not the branch's on one that the last check missed", () => {
  const both = (make) => on({ web1: make(), web2: make() });
  const made = plan(
    [
      apply(both(() => copy(FILE, "", text(...base)))),
      check("c2", predictedCopy(FILE, text(...base), text(...having("workers 8")))),
    ],
    [both(() => predictedCopy(FILE, text(...base), text(...having("workers 8", "timeout 60"))))],
  );
  expect(made.changes).toMatchObject([
    { hosts: ["web1", "web2"], lines: [`@@ ${FILE}:5 @@`, " c", " root no", "-timeout 30", "+timeout 60"] },
  ]);
  expect(made).toMatchObject({ waiting: [{ hosts: ["web1", "web2"] }], behind: ["web2"] });
});

describe("noise", () => {
  const withLine = (line) => [predictedCopy(FILE, text(...base), text(line, ...base))];

  test("a new stamp is found from one check, and a date that an author wrote is none", () => {
    expect(causes(plan(quietHistory, withLine(stamp(2))).noiseAdded)).toEqual(["volatile-content"]);
    const dated = withLine("# Raised on 2026-01-03");
    expect(plan(quietHistory, dated).doubts.times).toEqual(["2026-01-03"]);
    expect(plan(quietHistory, dated, { again: dated, written: ["2026-01-03"] }).noiseAdded).toEqual([]);
    expect(plan(quietHistory, dated, { again: dated }).noiseAdded).toHaveLength(1);
  });

  test("dice and an unsorted set take a second check", () => {
    const first = plan(quietHistory, withLine("id 8731"));
    expect([first.noiseAdded, first.doubts.recheck]).toEqual([[], true]);
    const twice = (one, other) => causes(plan(quietHistory, withLine(one), { again: withLine(other) }).noiseAdded);
    expect(twice("id 8731", "id 129")).toEqual(["volatile-content"]);
    expect(twice("allow a, b, c", "allow c, a, b")).toEqual(["unstable-order"]);
    expect(twice("id 8731", "id 8731")).toEqual([]);
  });

  test("a stamp or dice that one apply brought are not the branch's", () => {
    const made = plan(stampedHistory.slice(0, 1), [predictedCopy(FILE, stamped(0), stamped(1))]);
    expect([made.changes, made.noiseAdded, made.noisyTasks, made.doubts.recheck]).toEqual([[], [], 1, false]);
    const rolled = (id) => [predictedCopy(FILE, "id 8731\n", `id ${id}\n`)];
    const dice = plan([apply(copy(FILE, "", "id 8731\n"))], rolled(1290), { again: rolled(5512) });
    expect([dice.changes, dice.noiseAdded]).toEqual([[], []]);
  });

  test("a stamp that is waiting is not the branch's, and one in place of a fixed text is", () => {
    const made = plan([...quietHistory, check("c2", ...withLine(stamp(2)))], withLine(stamp(3)));
    expect([made.changes, made.noiseAdded]).toEqual([[], []]);
    const once = [apply(copy(FILE, "", text("# Rendered by Ansible")))];
    const replaced = plan(once, [predictedCopy(FILE, text("# Rendered by Ansible"), text(stamp(1)))]);
    expect(causes(replaced.noiseAdded)).toEqual(["volatile-content"]);
  });

  test("a second stamp in a file that has one is new", () => {
    const made = plan(stampedHistory, [predictedCopy(FILE, stamped(1), stamped(2, [...base, `built ${dayOf(2)}`]))]);
    expect(made.noiseAdded[0].reason).toContain("built");
  });

  test("so is one in a comment, where the first is a bare comment", () => {
    const bare = (day, ...more) => text(`# ${dayOf(day)}`, ...base, ...more);
    const history = [apply(copy(FILE, "", bare(0))), apply(copy(FILE, bare(0), bare(1)))];
    const made = plan(history, [predictedCopy(FILE, bare(1), bare(2, `# built on ${dayOf(2)}`))]);
    expect(made.noiseAdded[0].reason).toContain("built");
  });

  const restart = module("service", { name: "app", state: "restarted" }, true);
  const wouldRun = (cmd, args) =>
    command(cmd, false, { skipped: true, start: null, msg: "Command would have run if not in check mode" }, args);
  const quiet = copy(FILE, text(...base), text(...base));

  test.each([
    ["a restart", restart, {}, ["forced-restart"]],
    ["a restart in a handler", restart, { handler: true }, []],
    ["a command", wouldRun("app reindex"), {}, ["unguarded-command"]],
    ["a command that reads", wouldRun("app --version"), { changedWhen: ["False"] }, []],
    ["a command after a probe", wouldRun("app init"), { when: ["not marker.stat.exists"] }, []],
    ["a touch", module("file", { path: "/run/app", state: "touch" }, true), {}, ["touch"]],
    [
      "changed_when: true",
      module("file", { path: "/srv", state: "directory" }, true),
      { changedWhen: ["True"] },
      ["always-changed"],
    ],
    [
      "an edit that cannot find its line",
      { ...edit("lineinfile", { path: "/etc/x", line: "a\nb" }, "", "a\nb\n"), msg: "line added" },
      {},
      ["appending-edit"],
    ],
  ])("a new task: %s", (_, result, hints, expected) => {
    expect(causes(plan(quietHistory, [quiet, on({ web1: result }, { hints })]).noiseAdded)).toEqual(expected);
  });

  test("a restart and a command that were there before are not the branch's, also after a single apply", () => {
    const made = plan([apply(restart, command("app reindex"))], [restart, wouldRun("app reindex")]);
    expect([made.noiseAdded, made.noiseFixed, made.changes]).toEqual([[], [], []]);
    expect(made.restarts).toMatchObject([{ service: "app", because: "noise" }]);
    expect(made.unseen).toMatchObject([{ kind: "blind", brought: false }]);
  });

  test("a noisy task that gains a handler is the branch's noise, and one whose handler is renamed is not", () => {
    const notifying = (result, ...notify) => on({ web1: result }, { hints: { notify } });
    const historyWith = (...notify) =>
      [0, 1].map((day) => apply(notifying(copy(FILE, day ? stamped(0) : "", stamped(day)), ...notify)));
    const stillStamped = predictedCopy(FILE, stamped(1), stamped(2));
    expect(plan(historyWith(), [notifying(stillStamped, "Reload")]).noiseAdded).toMatchObject([
      { cause: "volatile-content", reason: expect.stringContaining("set off `Reload` each time") },
    ]);
    expect(plan(historyWith("reload"), [notifying(stillStamped, "Reload")]).noiseAdded).toEqual([]);
    const mended = predictedCopy(FILE, stamped(1), text(...base));
    expect(plan(historyWith(), [notifying(mended, "Reload")]).noiseAdded).toEqual([]);
  });

  test("a command that the check skips names the handlers that it would set off", () => {
    const skippedOne = on({ web1: wouldRun("app reindex") }, { hints: { notify: ["Restart app"] } });
    expect(plan(quietHistory, [quiet, skippedOne]).unseen).toMatchObject([
      { kind: "blind", reason: expect.stringContaining("would also set off `Restart app`") },
    ]);
  });

  test("a command that loses its changed_when is the branch's", () => {
    const history = [apply(on({ web1: command("app --version", false) }, { hints: { changedWhen: ["False"] } }))];
    expect(causes(plan(history, [wouldRun("app --version")]).noiseAdded)).toEqual(["unguarded-command"]);
  });

  test("a stamp that goes and a guard that comes are fixes, and silence is not", () => {
    const noisy = (day) => [
      copy(FILE, day ? stamped(day - 1) : "", stamped(day)),
      command("app --version"),
      command("echo 1 > /etc/flag"),
    ];
    const silent = (cmd) => on({ web1: wouldRun(cmd) }, { hints: { changedWhen: ["False"] } });
    const made = plan(
      [apply(...noisy(0)), apply(...noisy(1))],
      [predictedCopy(FILE, stamped(1), text(...base)), silent("app --version"), silent("echo 1 > /etc/flag")],
    );
    expect(causes(made.noiseFixed)).toEqual(["volatile-content", "unguarded-command"]);
    expect(made.silenced).toMatchObject([{ task: "Task 3" }]);
    expect(made.noiseAdded).toEqual([]);
  });

  test("a stamp that happens to be the same is no fix, and an edited task that is ok is one", () => {
    expect(plan(stampedHistory, [copy(FILE, stamped(1), stamped(1))]).noiseFixed).toEqual([]);
    const touch = (args, changes) => module("file", { path: "/run/app", state: "touch", ...args }, changes);
    const kept = on(
      { web1: touch({ access_time: "preserve", modification_time: "preserve" }, false) },
      { hints: edited },
    );
    expect(causes(plan([apply(touch({}, true)), apply(touch({}, true))], [kept]).noiseFixed)).toEqual(["touch"]);
  });
});

test("hosts that failed or were not reached are named, and a playbook without runs has no baseline", () => {
  const failure = { action: "copy", failed: true, msg: "No such folder" };
  const made = plan(
    [],
    [on({ web1: predictedCopy(FILE, "a\n", "b\n"), web2: failure, web3: { action: "copy", unreachable: true } })],
  );
  expect(made).toMatchObject({ baseline: null, unreachable: ["web3"], unseen: [{ kind: "failed", hosts: ["web2"] }] });
  expect(changed(made.changes)).toEqual(["-a", "+b"]);
});

describe("what a branch changes is not hidden", () => {
  const withMode = (result, mode) => ({ ...result, invocation: { module_args: { dest: FILE, mode } } });

  test("by a stamp, when it is the file's mode", () => {
    const opened = (day) => withMode(predictedCopy(FILE, stamped(1), stamped(day)), "0666");
    expect(changed(plan(stampedHistory, [opened(2)]).changes)).toEqual(["-mode: 0644", "+mode: 0666"]);
    const merged = plan([...stampedHistory, check("c2", opened(2))], [opened(3)]);
    expect([merged.changes, changed(merged.waiting)]).toEqual([[], ["-mode: 0644", "+mode: 0666"]]);
  });

  test("by a waiting change, when it is a stamp that goes", () => {
    const nightly = check("c2", predictedCopy(FILE, stamped(1), stamped(2, having("workers 8"))));
    const made = plan([...stampedHistory, nightly], [predictedCopy(FILE, stamped(1), text(...having("workers 8")))]);
    expect([changed(made.changes), changed(made.waiting)]).toEqual([[`-${stamp(1)}`], ["-workers 4", "+workers 8"]]);
  });

  test("in a handler", () => {
    const handler = (result, hints) => on({ web1: result }, { hints: { handler: true, ...hints } });
    const made = plan(
      [apply(copy(FILE, "", "a\n"), handler(copy("/etc/b", "", "x\n")))],
      [predictedCopy(FILE, "a\n", "b\n"), handler(predictedCopy("/etc/b", "x\n", "y\n"), edited)],
    );
    expect(changed(made.changes)).toEqual(["-a", "+b", "-x", "+y"]);
  });

  test("without a word, in a file that changes on every run and shows no diff", () => {
    const unshown = (day) => ({ ...copy(FILE, stamped(day - 1), stamped(day)), diff: [] });
    const predicted = module("copy", { dest: FILE, mode: "0644" }, true);
    const history = [1, 2, 3].map((day) => apply(unshown(day)));
    expect(plan(history, [predicted]).unseen).toMatchObject([{ kind: "maybe-blind", brought: false }]);
    expect(plan(history, [on({ web1: predicted }, { hints: edited })]).changes).toHaveLength(1);
  });
});

describe("hand edits", () => {
  const onlyOk = [quietHistory[1]];
  const host = text(...having("root yes"));

  test("in a file whose lines no run had shown are told from the branch's by the last check", () => {
    const branch = [predictedCopy(FILE, host, text(...having("timeout 60")))];
    const made = plan([...onlyOk, check("c1", predictedCopy(FILE, host, text(...base)))], branch);
    expect(made.changes).toMatchObject([{ doubtful: false }]);
    expect([changed(made.changes), changed(made.overwrites)]).toEqual([
      ["-timeout 30", "+timeout 60"],
      ["-root yes", "+root no"],
    ]);
    expect(plan(onlyOk, branch)).toMatchObject({ changes: [{ doubtful: true }], overwrites: [{}] });
  });

  test("are told from a waiting change where only checks have run", () => {
    const nightly = (day, found, wanted) => predictedCopy(FILE, stamped(-3, found), stamped(day, wanted));
    const both = (day) => nightly(day, having("root yes"), having("workers 8"));
    const made = plan([check("c1", nightly(0, base, base)), check("c2", both(1))], [both(2)]);
    expect([changed(made.overwrites), changed(made.waiting)]).toEqual([
      ["-root yes", "+root no"],
      ["-workers 4", "+workers 8"],
    ]);
  });
});

describe("noise that main has is not the branch's", () => {
  test("on a new host, or where the file was deleted", () => {
    const fresh = predictedCopy(FILE, "", stamped(2));
    expect(plan(stampedHistory, [fresh]).noiseAdded).toEqual([]);
    expect(plan(stampedHistory, [on({ web2: fresh })]).noiseAdded).toEqual([]);
    const both = on({ web1: predictedCopy(FILE, stamped(0), stamped(2)), web2: fresh });
    expect(plan(stampedHistory.slice(0, 1), [both]).noiseAdded).toEqual([]);
    expect(plan(quietHistory, [fresh]).noiseAdded).toHaveLength(1);
  });

  test("where only checks have seen an edit with a stamp", () => {
    const stamping = (day) =>
      edit("lineinfile", { path: FILE, regexp: "^#", line: stamp(day) }, stamped(-9), stamped(day));
    for (const days of [[0], [0, 1], [0, 1, 2]]) {
      const history = days.map((day) => check(`c${day}`, stamping(day)));
      expect(plan(history, [stamping(days.length)])).toMatchObject({ noiseAdded: [], changes: [] });
    }
  });

  test("where dice have been seen by one apply and one check", () => {
    const rolled = (id) => predictedCopy(FILE, "id 8731\n", `id ${id}\n`);
    const history = [apply(copy(FILE, "", "id 8731\n")), check("c2", rolled(4410))];
    expect(plan(history, [rolled(1290)], { again: [rolled(5512)] }).noiseAdded).toEqual([]);
  });
});

test("a new edit of a file that another task writes whole is a conflict, unless that task only creates it", () => {
  // An ok result has the arguments of `file`, whose `force` is another one.
  const owner = { ...quietHistory[1].tasks[0], invocation: { module_args: { dest: FILE, force: false } } };
  const editOf = (path) =>
    edit("lineinfile", { path, line: "timeout 60" }, text(...base), text(...having("timeout 60")));
  expect(plan(quietHistory, [owner, editOf(FILE)]).noiseAdded).toMatchObject([
    { cause: "conflicting-tasks", reason: expect.stringContaining("would undo each other") },
  ]);
  expect(plan(quietHistory, [owner, editOf("/etc/other")]).noiseAdded).toEqual([]);
  const seed = module("copy", { dest: FILE, force: false }, false, { dest: FILE });
  expect(plan([apply(seed)], [seed, editOf(FILE)]).noiseAdded).toEqual([]);
  const waiting = [...quietHistory, check("c1", owner, editOf(FILE))];
  expect(plan(waiting, [owner, editOf(FILE)]).noiseAdded).toEqual([]);
});

test("a new mode or owner is a conflict where another task asks for the one that the file has", () => {
  const holding = (args) => ({ ...quietHistory[1].tasks[0], invocation: { module_args: { dest: FILE, ...args } } });
  const setting = (name, before, after) =>
    module("file", { path: FILE, [name]: after }, true, {
      path: FILE,
      diff: { before: { path: FILE, [name]: before }, after: { path: FILE, [name]: after } },
    });
  const reasons = (...tasks) => plan(quietHistory, tasks).noiseAdded.map(({ reason }) => reason);
  const [chmod, chown] = [setting("mode", "0644", "0600"), setting("owner", 0, 33)];
  expect(reasons(holding({ mode: "0644" }), chmod)).toEqual([expect.stringContaining("sets the mode of")]);
  expect(reasons(holding({ owner: "root" }), chown)).toEqual([expect.stringContaining("sets the owner of")]);
  expect(reasons(holding({ mode: "0644", owner: null }), chown)).toEqual([]);
  for (const mode of [null, "o-w"]) expect(reasons(holding({ mode }), chmod)).toEqual([]);
});

describe("two tasks that cannot both have their way", () => {
  const NEW = "/etc/new.conf";
  const [kept] = quietHistory[1].tasks;
  const removal = (path, exists) =>
    module("file", { path, state: "absent" }, exists, {
      path,
      diff: exists ? { before: { path, state: "file" }, after: { path, state: "absent" } } : {},
    });
  const adding = (path, before, line) => edit("lineinfile", { path, line }, before, before + text(line));
  const probe = on({ web1: module("stat", { path: "/opt/app" }, false) }, { hints: { register: "app" } });
  const probed = (result) => on({ web1: result }, { hints: { when: ["not app.stat.exists"] } });
  const whole = text(...base);
  const seeding = module("copy", { dest: NEW, force: "no" }, true, { diff: [{ before: "", after: "a\n" }] });
  const forced = module("copy", { dest: NEW, force: 1 }, true, { diff: [{ before: "", after: "a\n" }] });

  test.each([
    ["a line for a file with `force: 1`", [kept, forced, adding(NEW, "", "b")], "writes the whole of"],
    ["a second owner of a file", [kept, predictedCopy(FILE, whole, "other\n")], "writes the whole of"],
    [
      "two owners of a file that is there",
      [kept, predictedCopy(NEW, "old\n", "a\n"), predictedCopy(NEW, "old\n", "b\n")],
      "writes the whole of",
    ],
    [
      "a new file, and a line for it",
      [kept, predictedCopy(NEW, "", "a\n"), adding(NEW, "", "b")],
      "writes the whole of",
    ],
    ["the removal of a managed file", [kept, removal(FILE, true)], "creates"],
    ["a file that is made and removed", [kept, predictedCopy(NEW, "", "a\n"), removal(NEW, false)], "removes"],
  ])("are a conflict: %s", (_, tasks, does) => {
    expect(plan(quietHistory, tasks).noiseAdded).toMatchObject([
      { cause: "conflicting-tasks", reason: expect.stringContaining(`\` ${does} \``) },
    ]);
  });

  test.each([
    ["both write the same", [kept, predictedCopy(NEW, "old\n", "a\n"), predictedCopy(NEW, "old\n", "a\n")]],
    ["`dest` may be a folder", [kept, predictedCopy("/etc/app.d", "", "a\n"), predictedCopy("/etc/app.d", "", "b\n")]],
    ["the new file is only seeded", [kept, seeding, adding(NEW, "", "b")]],
    ["the new file has the line", [kept, predictedCopy(NEW, "", "a\nb\n"), adding(NEW, "", "b")]],
    ["a probe guards the making", [kept, probe, probed(predictedCopy(NEW, "", "a\n")), removal(NEW, false)]],
    [
      "a probe guards the first content",
      [kept, probe, probed(predictedCopy(NEW, "old\n", "a\n")), predictedCopy(NEW, "old\n", "b\n")],
    ],
    ["the removal replaces the owner", [removal(FILE, true)]],
  ])("are not found where %s", (_, tasks) => {
    expect(plan(quietHistory, tasks).noiseAdded).toEqual([]);
  });

  test("are found where the owner has a time stamp, and so is never ok", () => {
    const tasks = [predictedCopy(FILE, stamped(1), stamped(2)), adding(FILE, stamped(1), "limit 5")];
    expect(causes(plan(stampedHistory, tasks).noiseAdded)).toEqual(["conflicting-tasks"]);
  });
});

test("a file that is named by the clock or by chance is noise, unless the checkout has that name", () => {
  const making = (name) => [quietHistory[1].tasks[0], predictedCopy(`/var/backups/${name}`, "", "a\n")];
  const today = dayOf(quietHistory.length).slice(0, 10);
  const dated = plan(quietHistory, making(`app-${today}`));
  expect([causes(dated.noiseAdded), dated.doubts.times]).toEqual([["volatile-content"], [today]]);
  expect(plan(quietHistory, making(`app-${today}`), { written: [today] }).noiseAdded).toEqual([]);
  expect(plan(quietHistory, making("app-2019-05-01")).noiseAdded).toEqual([]);
  expect(causes(plan(quietHistory, making("app-71"), { again: making("app-38") }).noiseAdded)).toEqual([
    "volatile-content",
  ]);
  expect(plan(quietHistory, making("app-71"), { again: making("app-71") }).noiseAdded).toEqual([]);
});

test("a file that a check would put into a folder is named by its source", () => {
  const into = module("copy", { src: "files/a.conf", dest: "/etc/app.d/" }, true, {
    diff: [{ before: "", after: "a\n" }],
  });
  expect(JSON.stringify(plan(quietHistory, [quietHistory[1].tasks[0], into]).changes)).toContain("/etc/app.d/a.conf");
});

test("a stamp in a file that is written only once is no noise", () => {
  const once = module("copy", { dest: "/etc/born", force: false }, true, { diff: [{ before: "", after: stamped(2) }] });
  expect(plan(quietHistory, [quietHistory[1].tasks[0], once])).toMatchObject({ noiseAdded: [], changes: [{}] });
});

describe.each([
  ["raw", { action: "raw", changed: false, skipped: true }],
  ["script", { action: "script", changed: false, skipped: true, msg: "Check mode is not supported for this task." }],
  ["no_log", { action: "command", changed: false, skipped: true, censored: "hidden" }],
])("a command that a check skips without saying what it is: %s", (_, result) => {
  const [quiet] = quietHistory[1].tasks;

  test("is added noise and a blind spot", () => {
    const made = plan(quietHistory, [quiet, result]);
    expect(made).toMatchObject({ noiseAdded: [{ cause: "unguarded-command" }], unseen: [{ brought: true }] });
  });

  test("is neither when it has only a new name and place", () => {
    const moved = on({ web1: result }, { name: "Renamed", at: "other.yml:3" });
    const made = plan([check("c0", quiet, result)], [quiet, moved]);
    expect(made).toMatchObject({ noiseAdded: [], removed: [], unseen: [{ brought: false }] });
  });
});

test("a task that a variable turns on is the branch's beyond doubt", () => {
  const gated = (result) => on({ web1: result }, { hints: { when: ["wanted"] } });
  const restart = module("service", { name: "app", state: "restarted" }, true);
  const history = [check("c1", gated(skipped("copy")), gated(skipped("service")))];
  const made = plan(history, [gated(predictedCopy(FILE, "", "a\n")), gated(restart)]);
  expect(made).toMatchObject({ changes: [{ doubtful: false }], noiseAdded: [{ cause: "forced-restart" }] });
});

test("a stamp and a restart that one apply has shown can be fixed", () => {
  const restart = module("service", { name: "app", state: "restarted" }, true);
  const handler = on({ web1: restart }, { hints: { handler: true }, at: "handlers/main.yml:1" });
  const made = plan(
    [apply(copy(FILE, "", stamped(0)), restart)],
    [predictedCopy(FILE, stamped(0), text(...base)), handler],
  );
  expect(causes(made.noiseFixed)).toEqual(["volatile-content", "forced-restart"]);
});

test("a handler that runs without the plugin took for a task is not fixed", () => {
  const restart = module("service", { name: "app", state: "restarted" }, true);
  const history = [1, 2, 3].map((day) => ({ tasks: [copy(FILE, stamped(day - 2), stamped(day - 1)), restart] }));
  const made = plan(history, [
    predictedCopy(FILE, stamped(2), stamped(3)),
    on({ web1: restart }, { hints: { handler: true } }),
  ]);
  expect(made.noiseFixed).toEqual([]);
});
