import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { input } from "../testing/recorded.ts";

describe.each(databases)("uploads on %s", (kind) => {
  const server = useApp(kind, { DRIFTSIFT_MAX_UPLOAD_MB: "1", DRIFTSIFT_MAX_DEPTH: "40", DRIFTSIFT_MAX_RESULTS: "50" });
  const post = (body, query = "", headers = {}, project = newProjectName()) =>
    server.admin.call("POST", `/projects/${project}/runs${query}`, body, headers);
  const clean = { hosts: 2, results: 8, changed: 5 };

  it("stores a run once, whatever form it comes in again", async () => {
    const project = newProjectName();
    const first = await post(input("clean.json"), "", {}, project);
    expect(first.status).toBe(201);
    expect(first.body).toMatchObject({ runs: [{ ...clean, duplicate: false }], warnings: [] });
    const again = await post(
      gzipSync(input("clean.json").toString().replaceAll("\n", "\r\n")),
      "?environment=other",
      {},
      project,
    );
    expect(again.status).toBe(200);
    expect(again.body.runs).toEqual([{ ...first.body.runs[0], duplicate: true }]);
    expect(again.body.warnings[0]).toMatch(/another environment/);
    expect(await server.admin.all(`/projects/${project}/runs`)).toHaveLength(1);
  });

  it("keeps a run that comes with a misspelt parameter, and names the parameter", async () => {
    const { status, body } = await post(input("clean.json"), "?enviroment=production&mode=apply");
    expect(status).toBe(201);
    expect(body.warnings).toEqual([expect.stringMatching(/name: enviroment\. .* environment,/)]);
  });

  it.each([
    {},
    { "content-type": "application/json" },
    { "content-type": "application/x-www-form-urlencoded" },
    { "content-type": "text/plain; charset=utf-16" },
    { "content-type": "not a type" },
  ])("takes the body as it is under %o", async (headers) => {
    expect((await post(input("github-actions.log"), "", headers)).body.runs).toMatchObject([clean]);
  });

  it("takes gzip by header, and names an encoding that it does not know", async () => {
    expect((await post(gzipSync(input("clean.json")), "", { "content-encoding": "gzip" })).body.runs).toMatchObject([
      clean,
    ]);
    expect(await post("x", "", { "content-encoding": "zstd" })).toMatchObject({
      status: 415,
      body: { detail: expect.stringMatching(/gzip/) },
    });
  });

  it("records what the uploader declares, and takes an empty value as none", async () => {
    const query =
      "?playbook=web.yml&environment=prod&mode=check&commit=abc123&branch=&ci_url=https://ci:hunter2@ci.example.org/7";
    const { body } = await post(input("clean.json"), query);
    expect(await server.admin.get(`/runs/${body.runs[0].id}`)).toMatchObject({
      ...{ playbook: "web.yml", environment: "prod", mode: "check", modeInferred: false },
      ...{ commit: "abc123", branch: null, ciUrl: "https://ci.example.org/7" },
    });
  });

  it.each([
    ["?mode=dry", /`mode`.*check.*apply/],
    ["?ci_url=javascript:alert(1)", /`ci_url`.*http/],
    ["?playbook=a%00b", /`playbook`.*NUL/],
  ])("names what is wrong with %s", async (query, detail) => {
    expect(await post(input("clean.json"), query)).toMatchObject({
      status: 400,
      body: { detail: expect.stringMatching(detail) },
    });
  });

  const nested = input("clean.json")
    .toString()
    .replace('"changed": true', `"changed": true, "deep": ${"[".repeat(60)}${"]".repeat(60)}`);
  const wide = JSON.parse(input("clean.json").toString());
  wide.plays[0].tasks = Array.from({ length: 30 }, (_, n) => ({
    ...wide.plays[0].tasks[0],
    task: { id: `t${n}`, name: `t${n}` },
  }));

  it.each([
    ["the default callback", input("default-callback.log"), 422, /ANSIBLE_STDOUT_CALLBACK/],
    ["nothing", "", 422, /empty/],
    ["half a document", input("cut-off.json"), 422, /cut/],
    ["other JSON", '{"hello": "world"}', 422, /ANSIBLE_STDOUT_CALLBACK/],
    ["too many bytes", Buffer.alloc(2 ** 20 + 1, " "), 413, /DRIFTSIFT_MAX_UPLOAD_MB/],
    ["a small gzip of too many bytes", gzipSync(Buffer.alloc(50 * 2 ** 20, " ")), 413, /DRIFTSIFT_MAX_UPLOAD_MB/],
    ["too much nesting", nested, 413, /DRIFTSIFT_MAX_DEPTH/],
    ["too many results", JSON.stringify(wide), 413, /DRIFTSIFT_MAX_RESULTS/],
  ])("refuses %s by name, and stores nothing", async (_, body, status, detail) => {
    const project = newProjectName();
    const response = await post(body, "", {}, project);
    expect(response).toMatchObject({ status, body: { status, detail: expect.stringMatching(detail) } });
    expect(response.headers["content-type"]).toMatch(/^application\/problem\+json/);
    expect((await server.admin.call("GET", `/projects/${project}`)).status).toBe(404);
  });

  it("replaces a cut-off run with the whole of it, and never the other way round", async () => {
    const project = newProjectName();
    const whole = input("clean.jsonl");
    const part = whole.subarray(0, whole.length >> 1);
    const cut = await server.admin.upload(project, part, { environment: "prod", commit: "abc" });
    expect(await server.admin.get(`/runs/${cut.id}`)).toMatchObject({ complete: false, caveats: ["incomplete"] });
    expect(await server.admin.upload(project, whole)).toMatchObject({ ...clean, id: cut.id, duplicate: false });
    expect(await server.admin.upload(project, part)).toMatchObject({ ...clean, duplicate: true });
    expect(await server.admin.all(`/projects/${project}/runs`)).toMatchObject([
      { complete: true, environment: "prod", commit: "abc" },
    ]);
  });

  it("answers each of several runs in one file", async () => {
    const { body } = await post(input("appended.log"));
    expect(body.runs).toMatchObject([clean, clean]);
    expect(body.runs[0].id).not.toBe(body.runs[1].id);
  });

  it("never shows a run without hosts as clean", async () => {
    const run = await server.admin.upload(newProjectName(), input("no-hosts.log"));
    expect((await server.admin.get(`/runs/${run.id}`)).caveats).toContain("no-hosts");
  });

  it("keeps NUL, broken bytes and __proto__, and gives back a document that it reads as the same run", async () => {
    const project = newProjectName();
    const run = await server.admin.upload(project, input("odd-values.json"));
    const raw = await server.admin.call("GET", `/runs/${run.id}/raw`);
    expect(raw.text).toContain('"__proto__":{"x":1}');
    expect(raw.body.plays[0].tasks[1].hosts.one.stdout).toBe("a\u0000b\udcff\u001b[31mc");
    expect((await server.admin.call("GET", `/runs/${run.id}/results/3`)).text).toContain('"__proto__":{"x":1}');
    expect(await server.admin.upload(project, raw.text)).toMatchObject({ id: run.id, duplicate: true });
  });
});
