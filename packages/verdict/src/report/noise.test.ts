import { describe, expect, test } from "vitest";
import { replay } from "../testing/histories.ts";
import { command, copy, ending, type Story, skipped, tell, times } from "../testing/story.ts";

describe("the report on a recorded fleet", () => {
  const runs = replay("fixtures/histories/web-fleet");
  const { noise, tasks } = runs[6]?.judgement ?? { noise: [], tasks: [] };
  const named = (name: string) => noise.find(({ taskKey }) => tasks.find(({ key }) => key === taskKey)?.name === name);

  test("puts first the tasks that restart or fire a handler, and names the volatile line", () => {
    expect(noise.slice(0, 2)).toEqual([named("Restart the worker"), named("web : Render the site")]);
    expect(noise[1]?.cost.summary).toMatch(
      /^Fires `web : Purge the page cache` on 3 hosts every run, and takes [\d.]+ s\.$/,
    );
    expect(noise[1]?.advice.offendingLine).toMatch(/^# Generated /);
  });

  test("names the other side of a conflict", () => {
    expect(named("Write app.conf")?.advice.otherTask).toMatchObject({
      name: "Turn on debug logging",
      playbook: "site.yml",
    });
  });

  test("tells always from sometimes", () => {
    expect(named("web : Render the upstream list")?.frequency).toBe("sometimes");
    expect(named("Restart the worker")?.frequency).toBe("always");
  });

  test("says since which run a task is fixed", () => {
    const fixed = runs.at(-1)?.judgement.noise.filter(({ status }) => status === "fixed");
    expect(fixed).toMatchObject([{ cause: "unguarded-command", since: { run: "12.json.gz" } }]);
  });
});

describe("changed_when: false", () => {
  const snippetFor = (cmd: string) => ending(times(2, () => command(cmd))).noise[0]?.advice.snippet;

  test.each([
    "cat /etc/os-release | grep ID",
    "appctl --version",
    "systemctl is-active nginx 2>/dev/null",
    "sudo git rev-parse HEAD",
  ])("is offered for %s", (cmd) => expect(snippetFor(cmd)).toContain("changed_when: false"));

  test.each([
    "cat /a > /b",
    "appctl warm-cache | tail -n 1",
    "echo $(reboot)",
    "date -s 10:00",
    "nginx -s reload",
    "ls; rm x",
  ])("is not offered for %s", (cmd) => expect(snippetFor(cmd)).not.toContain("changed_when: false"));
});

describe("a noisy task that turns quiet", () => {
  const anchor = { name: "Anchor", at: "site.yml:2", on: { web1: copy("/x", "x", "x") } };
  const noisy = (cmd: string) => times(2, () => ({ tasks: [anchor, command(cmd)] }));
  const statusAfter = (story: Story) => ending(story).noise[0]?.status;

  test("is fixed if it only read", () => {
    expect(statusAfter([...noisy("uptime"), { commit: "c2", tasks: [anchor, command("uptime", false)] }])).toBe(
      "fixed",
    );
  });

  test("is silenced if it still writes", () => {
    const last = ending([
      ...noisy("date > /stamp"),
      { commit: "c2", tasks: [anchor, command("date > /stamp", false)] },
    ]);
    expect(last.noise[0]?.status).toBe("silenced");
    expect(last.silenced).toHaveLength(1);
    expect(last.changes).toEqual([]);
  });

  test("is not observed if it is skipped", () => {
    expect(statusAfter([...noisy("uptime"), { tasks: [anchor, skipped("shell")] }])).toBe("not-observed");
  });

  test("is removed if it leaves the playbook", () => {
    const without = tell([...noisy("uptime"), ...times(3, () => ({ commit: "c2", tasks: [anchor] }))]).slice(2);
    expect(without.map(({ noise }) => noise[0]?.status)).toEqual(["not-observed", "not-observed", "removed"]);
  });

  test("stays noisy through a check, which cannot run it", () => {
    const blind = command("uptime", false, {
      skipped: true,
      start: null,
      msg: "Command would have run if not in check mode",
    });
    expect(statusAfter([...noisy("uptime"), { mode: "check", tasks: [anchor, blind] }])).toBe("noisy");
  });
});

test("a write that reports ok is silenced, and its diff is the evidence", () => {
  const { silenced } = ending([copy("/a", "1\n", "2\n", { changed: false })]);
  expect(silenced[0]?.units[0]).toMatchObject({
    verdict: null,
    diffs: [{ kind: "text", before: "1\n", after: "2\n" }],
  });
});
