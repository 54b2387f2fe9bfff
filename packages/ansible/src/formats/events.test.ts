import { describe, expect, test } from "vitest";
import { placedResults, playbookOf } from "../index.ts";
import { countsOf, onlyRun, read, sampleText } from "../testing/samples.ts";

const eventsOf = (name: string) =>
  sampleText(name)
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));
const lines = (events: object[]) => events.map((event) => JSON.stringify(event)).join("\n");

describe("jsonl", () => {
  const events = eventsOf("clean.jsonl");
  const whole = onlyRun(lines(events));

  test("is the same run as the json callback's document", () => {
    const tasks = events
      .filter(({ _event }) => _event === "v2_playbook_on_task_start")
      .map(({ task }) => {
        const own = events.filter((event) => event.task?.id === task.id);
        return { task: own.at(-1).task, hosts: Object.assign({}, ...own.map(({ hosts }) => hosts)) };
      });
    const run = onlyRun(JSON.stringify({ plays: [{ play: events[0].play, tasks }], stats: events.at(-1).stats }));
    expect([run.identity, countsOf(run)]).toEqual([whole.identity, countsOf(whole)]);
  });

  test("may be indented", () => {
    expect(onlyRun(events.map((event) => JSON.stringify(event, null, 2)).join("\n"))).toEqual(whole);
  });

  test("a second playbook of the same command belongs to the run", () => {
    const second = lines(events).replaceAll("-0000000000", "-0000000001");
    expect(countsOf(onlyRun(`${lines(events)}\n${second}`)).results).toBe(16);
  });

  test("a lost change makes the run incomplete", () => {
    expect(onlyRun(lines(events.toSpliced(2, 1))).complete).toBe(false);
  });
});

describe("AWX pages", () => {
  const events = eventsOf("runner-events.jsonl").map(({ runner_ident: _, pid: __, ...event }) => ({
    ...event,
    job: 7,
  }));
  const page = (results: object[]) => JSON.stringify({ count: events.length, next: null, results });
  const whole = onlyRun(sampleText("runner-events.jsonl"));

  test("may be glued together, overlap, and come in any order", () => {
    const pages = [page(events.slice(15)), page(events.slice(0, 9).reverse()), page(events.slice(5, 15))];
    for (const text of [pages.join(""), pages.join("\n"), `[${pages}]`]) expect(onlyRun(text)).toEqual(whole);
    expect(onlyRun(`Fetched:\n${JSON.stringify(events, null, 2)}`)).toEqual(whole);
    expect([playbookOf(whole), whole.startedAt]).toEqual(["site.yml", "2026-12-25T15:01:36.380Z"]);
  });

  test("a missing page makes the run incomplete", () => {
    const { runs, warnings } = read(page(events.slice(0, 9)) + page(events.slice(15)));
    expect(runs).toMatchObject([{ identity: whole.identity, complete: false }]);
    expect(warnings.join()).toMatch(/every page/);
  });

  test("times that were rewritten in another notation are not guessed at", () => {
    const { runs, warnings } = read(page(events).replaceAll("2026-12-25T", "01/02/2026 "));
    expect([runs[0]?.startedAt, warnings.join()]).toEqual([null, expect.stringContaining("ISO 8601")]);
  });

  test("two jobs are two runs", () => {
    const later = page(events.map((event) => ({ ...event, job: 8 }))).replaceAll("T15:", "T16:");
    expect(read(page(events) + later).runs).toHaveLength(2);
  });
});

test("a navigator artifact gives its outcomes, mode and recap", () => {
  const task = (host: string, __result: string, res?: object) => ({
    ...{ task: "Copy", task_uuid: "t", task_action: "copy", role: "web", start: "2026-01-01T00:00:00.5" },
    ...{ host, __result, res },
  });
  const tasks = [
    task("a", "Ok", { changed: true }),
    task("b", "Ignored", {}),
    task("c", "Skipped"),
    task("d", "In progress"),
  ];
  const run = onlyRun(
    JSON.stringify({
      version: "2.0.0",
      plays: [{ playbook: "/project/site.yml", play: "Site", play_uuid: "p", tasks }],
      settings_entries: { "ansible-navigator": { ansible: { cmdline: "--diff --check" } } },
      stdout: ["PLAY RECAP ***", "\x1b[0;33ma\x1b[0m     : ok=1    changed=1    failed=0"],
    }),
  );
  expect(placedResults(run).map(({ task, result }) => [task.name, result.status, result.data.action])).toEqual([
    ["web : Copy", "changed", "copy"],
    ["web : Copy", "failed", "copy"],
    ["web : Copy", "skipped", "copy"],
  ]);
  expect(run).toMatchObject({ complete: true, hints: { mode: "check" }, stats: { a: { ok: 1, failures: 0 } } });
});
