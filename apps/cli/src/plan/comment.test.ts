import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import gfm from "remark-gfm";
import { afterEach, describe, expect, test, vi } from "vitest";
import { startForge } from "../testing/forge.ts";
import { keepComment } from "./comment.ts";
import { planMarkdown } from "./markdown.ts";
import { planReport } from "./report.ts";

const nobody = { hosts: [], hostCount: 0 };
const entry = { task: "Configure", source: "site.yml:3", hosts: ["web1"], hostCount: 1 };
const diff = {
  ...entry,
  lines: ["-a", "+b"],
  linesLeftOut: 0,
  reason: null,
  doubtful: false,
  since: null,
  findings: [],
};

function reportOf(lists: object) {
  const none = Object.fromEntries(
    "changes restarts overwrites waiting removed noiseAdded noiseFixed silenced unseen"
      .split(" ")
      .map((name) => [name, []]),
  );
  const counts = { hosts: 1, changedHosts: 1, changes: 1, overwrites: 0, noiseAdded: 0, noiseFixed: 0, noisyTasks: 0 };
  const about = {
    url: "https://d.example.org/plans/1",
    playbook: "site.yml",
    environment: "default",
    baseline: {},
    complete: true,
  };
  return planReport({ ...about, ...none, counts, unreachable: nobody, notChecked: nobody, ...lists }, [], undefined);
}

function warnings() {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  return () => write.mock.calls.join("");
}
afterEach(() => vi.restoreAllMocks());

describe.each(["github", "gitlab"] as const)("on %s", (name) => {
  test("each playbook keeps one comment, on whatever page it is, and nobody else's is taken over", async () => {
    const forge = await startForge(name);
    const person = { id: 2, type: "User" };
    for (let id = 1; id <= 230; id++) forge.comments.push({ id, body: "Looks good", by: person });
    await keepComment("site.yml", () => "first", forge.env);
    const pasted = forge.comments[230].body;
    forge.comments[0].body = pasted;
    await keepComment("db.yml", () => "other", forge.env);
    await keepComment("site.yml", () => "second", forge.env);
    expect(forge.comments.slice(230).map(({ body }) => body.split("\n")[1])).toEqual(["second", "other"]);
    expect(forge.comments[0].body).toBe(pasted);
  });

  test("a plan of any size fits, and keeps the hand edit that it would overwrite", async () => {
    const forge = await startForge(name);
    const long = { ...diff, lines: Array.from({ length: 300 }, (_, at) => `+${at} ${"ü".repeat(100)}`) };
    const findings = [{ id: "f", url: "https://d.example.org/review?finding=f", state: "open" }];
    const report = reportOf({ changes: Array(500).fill(long), overwrites: [{ ...diff, findings }] });
    await keepComment("site.yml", (bytes) => planMarkdown(report, bytes), forge.env);
    expect(forge.comments[0].body).toContain("finding=f");
    expect(forge.comments[0].body).toMatch(/```diff\n\+0 ü/);
  });

  test("a rate limit is waited for, and a comment that got no answer is not made twice", async () => {
    const forge = await startForge(name);
    const limit =
      name === "github"
        ? {
            status: 403,
            headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": Math.floor(Date.now() / 1000) + 1 },
          }
        : { status: 429, headers: { "retry-after": "1" } };
    const troubles = [limit, { status: 502, afterWork: true }];
    forge.trouble = (method) => (method === "POST" ? troubles.shift() : undefined);
    await keepComment("site.yml", () => "plan", forge.env);
    expect([forge.comments.length, troubles]).toEqual([1, []]);
  });

  test("a token that may not comment, and a limit that lasts, give warnings", async () => {
    const forge = await startForge(name);
    const warned = warnings();
    forge.trouble = (method) => (method === "POST" ? { status: 403, message: "Forbidden" } : undefined);
    await keepComment("site.yml", () => "plan", forge.env);
    expect(warned()).toMatch(name === "github" ? /403.*pull-requests: write/ : /403.*scope `api`/);
    forge.trouble = () => ({ status: 429, headers: { "retry-after": "3600" } });
    await keepComment("site.yml", () => "plan", forge.env);
    expect(warned()).toContain("used up for 3600 s");
    expect(warned()).not.toContain("job-token");
  });
});

test("users' text stays text", () => {
  const text = "@team #12 [x](https://evil.example) <img src=x> `a` **b** | \n/close\n``` </details>";
  const hostile = {
    ...diff,
    task: text,
    source: text,
    hosts: [text],
    reason: text,
    lines: [`+${text}`, " ```", "+````"],
  };
  const markdown = planMarkdown(reportOf({ playbook: text, changes: [hostile], waiting: [hostile] }), 60_000);
  const html = renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [gfm], skipHtml: true }, markdown));
  expect(html.match(/<a href="[^"]*"/g)).toEqual(['<a href="https://d.example.org/plans/1"']);
  expect(html.match(/<pre>/g)).toHaveLength(2);
  expect(html.replace(/<pre>.*?<\/pre>/gs, "")).not.toMatch(/@team|#12|<strong>b/);
  expect(html.match(/&lt;img src=x&gt;/g)).toHaveLength(11);
  expect(markdown).not.toMatch(/^\s*\//m);
});
