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

  test("the mode comes from the job's own record, before or after its pages", () => {
    const job = (id: number, job_type: string) => ({ id, type: "job", job_type, summary_fields: {} });
    const modeOf = (...parts: (object | string)[]) =>
      onlyRun(parts.map((part) => (typeof part === "string" ? part : JSON.stringify(part))).join("\n")).hints.mode;
    expect(modeOf(job(7, "check"), page(events))).toBe("check");
    expect(modeOf(page(events), { count: 2, results: [job(6, "check"), job(7, "run")] })).toBe("apply");
    for (const prefix of ["", "12:00:01 | "]) {
      const indented = `${JSON.stringify(job(7, "check"), null, 2)}\n${page(events)}`;
      expect(modeOf(indented.replace(/^/gm, prefix))).toBe("check");
    }
    expect(modeOf(job(8, "check"), page(events))).toBeUndefined();
  });

  test("a page of loop items alone is an incomplete run of that task", () => {
    const item = (counter: number, host: string, outcome: string, changed: boolean) => ({
      ...{ job: 7, counter, event: `runner_item_on_${outcome}`, created: "2026-01-01T00:00:00Z" },
      event_data: { play_uuid: "p", task_uuid: "t", task: "Users", task_action: "user", host, res: { changed } },
    });
    const items = [item(5, "a", "ok", true), item(6, "b", "failed", false), item(7, "a", "ok", false)];
    const run = onlyRun(page([...items, item(8, "c", "ok", false)]));
    expect([run.complete, run.plays[0]?.tasks.map(({ name }) => name)]).toEqual([false, ["Users"]]);
    expect(run.plays[0]?.tasks[0]?.results).toMatchObject([
      {
        host: "a",
        status: "changed",
        data: { action: "user", results: [{ changed: true }, { changed: false }, { skipped: true }] },
      },
      { host: "b", status: "failed" },
      { host: "c", status: "skipped" },
    ]);
  });

  test("two jobs are two runs", () => {
    const later = page(events.map((event) => ({ ...event, job: 8 }))).replaceAll("T15:", "T16:");
    expect(read(page(events) + later).runs).toHaveLength(2);
  });
});

test.each(["2.0.0", undefined])("a navigator artifact of version %s gives its outcomes, mode and recap", (version) => {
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
      version,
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
