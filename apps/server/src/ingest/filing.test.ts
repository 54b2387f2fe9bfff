import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { newProjectName } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { copied, type MadeTask, madeRun } from "../testing/made-run.ts";
import { watchOutbox } from "../testing/outbox.ts";
import { hour, minute } from "../time.ts";

const writes = (name: string, file?: string, finds?: string): MadeTask => [
  "Write the configuration",
  () => copied(`/etc/${name}.conf`, "a\n", finds),
  file,
];

describe.each(databases)("where a run is filed, on %s", (kind) => {
  const server = useApp(kind);

  function newProject() {
    const name = newProjectName();
    let start = Date.now() - 30 * hour;
    async function send(plan: Partial<Parameters<typeof madeRun>[0]>, params: Record<string, string> = {}) {
      start += minute;
      const text = madeRun({ start, hosts: ["web1"], tasks: [writes("app")], ...plan });
      const query = new URLSearchParams({ mode: "apply", ...params });
      const { runs, warnings } = await server.admin.ok("POST", `/projects/${name}/runs?${query}`, text);
      return { ...(await server.admin.get(`/runs/${runs[0].id}`)), warnings };
    }
    return { name, send, drift: () => server.admin.all(`/projects/${name}/findings?kind=drift`) };
  }

  describe("playbooks of one name", () => {
    it("are told apart by their folders, wherever the checkout lies", async () => {
      const { send } = newProject();
      const site = (job: number, app: string, finds?: string) =>
        send({ file: `/builds/${job}/${app}/site.yml`, tasks: [writes(app, undefined, finds)] });
      expect(await site(1, "nginx")).toMatchObject({ playbook: "site.yml", warnings: [] });
      expect(await site(2, "redis")).toMatchObject({
        playbook: "redis/site.yml",
        warnings: [expect.stringMatching(/another playbook/)],
      });
      expect(await site(3, "nginx", "b\n")).toMatchObject({ playbook: "site.yml", verdicts: { drift: 1 } });
      expect(await site(4, "redis", "b\n")).toMatchObject({
        playbook: "redis/site.yml",
        verdicts: { drift: 1 },
        warnings: [],
      });
    });

    it("are told apart by what follows a shared import", async () => {
      const { send } = newProject();
      const names = [];
      for (const app of ["web", "db", "web", "db"])
        names.push(
          (await send({ tasks: [writes("base", "/infra/common.yml"), writes(app, `/infra/${app}.yml`)] })).playbook,
        );
      expect(names).toEqual(["common.yml", "db.yml", "common.yml", "db.yml"]);
    });

    it("are one playbook through a moved checkout, an edit, a new import and a failure", async () => {
      const { send } = newProject();
      const [a, b, c] = ["a", "b", "c"].map((name) => writes(name));
      const sent = [
        await send({ file: "/home/ann/infra/site.yml", tasks: [a, b] }, { commit: "1" }),
        await send({ file: "/tmp/job81/site.yml", tasks: [c, a, b] }, { commit: "2" }),
        await send(
          { file: "/tmp/job82/site.yml", tasks: [c, a, b, writes("d", "/tmp/job82/more.yml")] },
          { commit: "3" },
        ),
        await send(
          { file: "/tmp/job83/site.yml", tasks: [[c[0], () => ({ action: "copy", failed: true })]] },
          { commit: "3" },
        ),
      ];
      expect(sent.map(({ playbook }) => playbook)).toEqual(sent.map(() => "site.yml"));
    });

    it("leave the name with the stream that had it before traits were kept", async () => {
      const { send } = newProject();
      await send({ file: "/infra/nginx/site.yml", tasks: [writes("nginx")] }, { playbook: "site.yml" });
      expect((await send({ file: "/infra/redis/site.yml", tasks: [writes("redis")] })).playbook).toBe("redis/site.yml");
      expect((await send({ file: "/infra/nginx/site.yml", tasks: [writes("nginx")] })).playbook).toBe("site.yml");
    });
  });

  describe("branches", () => {
    it.each([
      [["main", "v1.2"], "main", false],
      [["main", "refs/tags/spring"], "main", false],
      [["main", "hotfix/tls"], "main", false],
      [["hotfix/tls", "hotfix/tls", "hotfix/tls"], "main", false],
      [["v1.1", "v1.2"], "master", false],
      [["develop", "bob-trial"], "develop", false],
      [["refs/heads/main"], "origin/main", false],
      [["main", "hotfix/tls"], "hotfix/tls", false],
      [["main", "hotfix/tls", "main"], "hotfix/tls", true],
      [["main", "v1.2"], "allow-root", true],
      [["live", "live", "live"], "main", true],
    ])("after applies from %j, a check on %s is a preview: %s", async (applied, branch, preview) => {
      const { send, drift } = newProject();
      for (const each of applied) await send({}, { branch: each });
      expect((await send({ tasks: [writes("app", undefined, "b\n")] }, { mode: "check", branch })).preview).toBe(
        preview,
      );
      expect(await drift()).toHaveLength(preview ? 0 : 1);
    });

    it("can be set, which makes a stored preview count and announces its drift", async () => {
      const { name, send, drift } = newProject();
      const sent = await watchOutbox(server, name);
      const path = `/projects/${name}/environments`;
      await send({}, { branch: "main" });
      await send({ tasks: [writes("app", undefined, "b\n")] }, { mode: "check", branch: "release/7" });
      expect(await server.admin.all(path)).toEqual([{ name: "default", branches: ["main"], learnt: true }]);
      expect([await drift(), await sent()]).toEqual([[], []]);

      expect(await server.admin.ok("PATCH", `${path}/default`, { branches: ["release/*"] })).toMatchObject({
        learnt: false,
      });
      expect([await drift(), await sent()]).toMatchObject([[{ hosts: ["web1"] }], [{ events: ["drift"] }]]);
      expect((await send({}, { mode: "check", branch: "main" })).preview).toBe(true);
      expect(await server.admin.ok("PATCH", `${path}/default`, { branches: null })).toMatchObject({
        branches: ["main"],
      });
      expect((await server.admin.call("PATCH", `${path}/default`, { branches: [] })).status).toBe(400);
      expect((await server.admin.call("PATCH", `${path}/absent`, { branches: null })).status).toBe(404);
    });
  });

  it("keeps a task's history and its finding when the root becomes known", async () => {
    const runAt = (file: string, hour: number, finds = "a\n") =>
      madeRun({
        start: Date.now() - (9 - hour) * 3_600_000,
        hosts: ["web1"],
        file,
        tasks: [["Copy", () => copied("/etc/a", "a\n", finds)]],
      });
    const project = newProjectName();
    const file = "/srv/job/ansible/site.yml";
    await server.admin.upload(project, runAt(file, 0), { mode: "apply" });
    await server.admin.upload(project, runAt(file, 1, "edited\n"), { mode: "check" });
    const [before] = await server.admin.all(`/projects/${project}/findings`);
    await server.admin.upload(project, runAt(file, 2, "edited\n"), { mode: "check", checkout: "/srv/job" });
    expect(await server.admin.all(`/projects/${project}/findings`)).toMatchObject([
      { id: before.id, kind: "drift", playbook: before.playbook, source: "ansible/site.yml:5" },
    ]);
  });

  it("places a run from the future at its upload, so that the next can reopen a finding", async () => {
    const { send, drift } = newProject();
    await send({});
    await send({ tasks: [writes("app", undefined, "b\n")] });
    const ahead = await send({ start: Date.now() + 9 * hour });
    expect(ahead.warnings).toEqual([expect.stringMatching(/9 hours ahead/)]);
    await server.admin.ok("PATCH", `/findings/${(await drift())[0].id}`, { state: "closed" });
    await send({ start: Date.now(), tasks: [writes("app", undefined, "c\n")] });
    expect(await drift()).toMatchObject([{ state: "open" }]);
  });

  it("gives localhost the name in `host`, and says when there is no such host", async () => {
    const { name, send } = newProject();
    expect((await send({ hosts: ["localhost"] }, { host: "web7" })).warnings).toEqual([]);
    expect((await send({ hosts: ["web8"] }, { host: "web8.example.org" })).warnings).toEqual([]);
    expect((await send({ hosts: ["db1"] }, { host: "web9" })).warnings).toEqual([
      expect.stringMatching(/`host` was ignored/),
    ]);
    const hosts = await server.admin.all(`/projects/${name}/hosts?sort=name`);
    expect(hosts.map((host) => host.name)).toEqual(["db1", "web7", "web8"]);
  });

  describe("a form", () => {
    const text = madeRun({ start: Date.now() - hour, hosts: ["web1"], tasks: [writes("app")] });
    async function post(fields: Record<string, string | Blob>, { query = "", change = (body: Buffer) => body } = {}) {
      const form = new FormData();
      for (const [name, value] of Object.entries(fields)) form.set(name, value);
      const encoded = new Response(form);
      const headers = { "content-type": encoded.headers.get("content-type") };
      const body = change(Buffer.from(await encoded.arrayBuffer()));
      return server.admin.call("POST", `/projects/${newProjectName()}/runs${query}`, body, headers);
    }

    it.each([
      ["a file", new Blob([text]), undefined],
      ["a gzipped file", new Blob([gzipSync(text)]), undefined],
      ["a plain field", text, undefined],
      ["a file in a gzipped form", new Blob([text]), gzipSync],
    ])("has the run as %s, and parameters that give way to the query's", async (_, file, change) => {
      const { body } = await post(
        { mode: "check", file, environment: "prod", commit: "a", brunch: "x" },
        { query: "?commit=b", change },
      );
      expect(body.warnings).toEqual([expect.stringMatching(/name: brunch/)]);
      expect(await server.admin.get(`/runs/${body.runs[0].id}`)).toMatchObject({
        environment: "prod",
        mode: "check",
        commit: "b",
      });
    });

    it("is refused by name when it is wrong", async () => {
      const file = new Blob([text]);
      const answers = [
        await post({ file, mode: "dry" }),
        await post({ mode: "check" }),
        await post({ file }, { change: (body) => body.subarray(0, -80) }),
      ];
      expect(answers.map(({ status, body }) => [status, body.detail])).toEqual(
        [/`mode` in the form/, /holds no file/, /cut off/].map((detail) => [400, expect.stringMatching(detail)]),
      );
    });
  });
});
