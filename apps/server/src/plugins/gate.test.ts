import { beforeAll, describe, expect, it } from "vitest";
import { useApp } from "../testing/app.ts";
import { type Client, fromDashboard, invite } from "../testing/client.ts";
import { databases } from "../testing/databases.ts";
import { daysAgo, scriptedRun } from "../testing/fleet.ts";
import { edit, startStory } from "../testing/story.ts";

const outsiders = ["other admin", "other token"];
const people = ["viewer", "reviewer", "admin", "other admin"];
const readers = ["viewer", "reviewer", "admin", "read token", "review token"];
const reviewers = ["reviewer", "admin", "review token"];
const signedIn = [...readers, "upload token", ...outsiders];
const everyone = [...signedIn, "nobody"];

/** Who may call each route, beside the admin token. Written by hand, so that it checks the contract and does not echo it. */
const table: Record<string, string[]> = {
  "POST /projects/{project}/runs": ["reviewer", "admin", "upload token"],
  "GET /projects/{project}/runs": readers,
  "POST /projects/{project}/plans": ["reviewer", "admin", "upload token"],
  "GET /projects/{project}/plans": readers,
  "GET /projects/{project}/plans/{id}": readers,
  "DELETE /projects/{project}/plans/{id}": ["admin"],
  "GET /projects/{project}/git-status": readers,
  "GET /projects/{project}/differences": readers,
  "GET /runs/{id}": readers,
  "GET /runs/{id}/raw": readers,
  "GET /runs/{id}/changes": readers,
  "GET /runs/{id}/changes/groups": readers,
  "GET /runs/{id}/changes/blind-spots": readers,
  "GET /runs/{id}/evidence/{line}": readers,
  "GET /runs/{id}/results": readers,
  "GET /runs/{id}/results/{position}": readers,
  "GET /runs/{id}/compare/{otherId}": readers,
  "GET /projects/{project}": readers,
  "GET /projects/{project}/overview": readers,
  "GET /projects/{project}/revision": readers,
  "GET /projects/{project}/facets": readers,
  "GET /projects/{project}/search": readers,
  "GET /projects/{project}/summary": readers,
  "GET /projects/{project}/summary/markdown": readers,
  "GET /projects/{project}/noise": readers,
  "GET /projects/{project}/noise/export": readers,
  "GET /projects/{project}/tasks/{id}": readers,
  "GET /projects/{project}/tasks/{id}/grid": readers,
  "GET /projects/{project}/hosts": readers,
  "GET /projects/{project}/hosts/{id}": readers,
  "GET /projects/{project}/hosts/{id}/runs": readers,
  "GET /projects/{project}/findings": readers,
  "GET /projects/{project}/members": readers,
  "GET /projects/{project}/findings/export": readers,
  "GET /findings/{id}": readers,
  "GET /findings/{id}/revert": readers,
  "GET /findings/{id}/outline": readers,
  "PATCH /findings/{id}": reviewers,
  "POST /findings/{id}/comments": reviewers,
  "PATCH /projects/{project}/findings": reviewers,
  "POST /projects/{project}/findings/undo": reviewers,
  "PATCH /projects/{project}/hosts/{id}": reviewers,
  "PATCH /projects/{project}/streams/{id}": reviewers,
  "GET /projects/{project}/environments": readers,
  "PATCH /projects/{project}/environments/{name}": ["admin"],
  "PATCH /projects/{project}": ["admin"],
  "POST /projects/{project}/redact": ["admin"],
  "POST /projects/{project}/redact/preview": ["admin"],
  "POST /projects/{project}/prune": ["admin"],
  "PATCH /projects/{project}/members/{id}": ["admin"],
  "DELETE /projects/{project}/members/{id}": ["admin"],
  "GET /projects/{project}/invitations": ["admin"],
  "POST /projects/{project}/invitations": ["admin"],
  "DELETE /projects/{project}/invitations/{id}": ["admin"],
  "GET /projects/{project}/tokens": ["admin"],
  "POST /projects/{project}/tokens": ["admin"],
  "DELETE /projects/{project}/tokens/{id}": ["admin"],
  "GET /projects/{project}/audit": ["admin"],
  "GET /projects/{project}/audit/export": ["admin"],
  "GET /projects/{project}/channels": ["admin"],
  "POST /projects/{project}/channels": ["admin"],
  "PATCH /projects/{project}/channels/{id}": ["admin"],
  "DELETE /projects/{project}/channels/{id}": ["admin"],
  "POST /projects/{project}/channels/{id}/test": ["admin"],
  "GET /projects/{project}/deliveries": ["admin"],
  "POST /projects": [],
  "GET /users": [],
  "PATCH /users/{id}": [],
  "GET /users/{id}/tokens": [],
  "GET /audit": [],
  "GET /audit/export": [],
  "DELETE /sessions": [],
  "GET /projects": signedIn,
  "GET /causes": signedIn,
  "GET /rules": signedIn,
  "POST /session/password": people,
  "POST /sso/connect": people,
  "GET /session": everyone,
  "POST /session": everyone,
  "POST /join/inspect": everyone,
  "POST /join": everyone,
  "GET /sso/start": everyone,
  "GET /sso/callback": everyone,
  "GET /callback/driftsift.py": everyone,
  "GET /cli/driftsift.mjs": everyone,
  "GET /openapi.json": everyone,
  // Last, since they end what the other rows use.
  "DELETE /runs/{id}": ["admin"],
  "DELETE /session": people,
};

describe.each(databases)("the gate on %s", (kind) => {
  const server = useApp(kind);
  const callers: Record<string, Client> = {};
  const ids: Record<string, string> = {};
  let project: string;
  let other: string;

  beforeAll(async () => {
    const { admin } = server;
    const story = await startStory(admin);
    ({ project } = story);
    other = (await startStory(admin)).project;
    ids.runs = (await story.check({ a: edit })).id;
    ({ id: ids.findings, taskId: ids.tasks } = await story.finding());
    ids.hosts = (await admin.all(`/projects/${project}/hosts`))[0].id;
    ids.streams = (await admin.get(`/projects/${project}/overview`)).streams[0].id;
    const token = async (name: string, scope: string) =>
      admin.withToken((await admin.ok("POST", `/projects/${name}/tokens`, { name: scope, scope })).token);
    for (const role of ["viewer", "reviewer", "admin"]) callers[role] = await invite(admin, project, role);
    for (const scope of ["upload", "read", "review"]) callers[`${scope} token`] = await token(project, scope);
    callers["other admin"] = await invite(admin, other, "admin");
    callers["other token"] = await token(other, "review");
    callers.nobody = admin.as(fromDashboard);
  });

  it("has every route in its table", async () => {
    const { paths } = await server.admin.get("/openapi.json");
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace("/api/v1", "")}`),
    );
    expect(routes.sort()).toEqual([...Object.keys(table), "GET /healthz", "GET /readyz", "GET /metrics"].sort());
  });

  it("lets an upload token read the changes of its own uploads, and nothing else of them", async () => {
    const uploader = callers["upload token"];
    const { id } = await uploader.upload(project, scriptedRun({ at: daysAgo(1), found: { a: edit } }).text);
    const statuses = ["/changes", "/changes/groups", "", "/results", "/raw"].map(
      async (rest) => (await uploader.call("GET", `/runs/${id}${rest}`)).status,
    );
    expect(await Promise.all(statuses)).toEqual([200, 200, 403, 403, 403]);
    expect(await uploader.all("/projects")).toEqual([]);
  });

  it("answers an outsider the same whether or not the thing exists", async () => {
    const outsider = callers["other admin"];
    for (const [real, absent] of [
      [`/projects/${project}`, "/projects/absent"],
      [`/runs/${ids.runs}`, "/runs/absent"],
      [`/findings/${ids.findings}`, "/findings/absent"],
    ]) {
      expect((await outsider.call("GET", real)).text).toBe((await outsider.call("GET", absent)).text);
    }
    expect((await outsider.all("/projects")).map(({ name }) => name)).toEqual([other]);
    expect((await outsider.call("POST", "/projects/absent/runs", "{}")).status).toBe(404);
  });

  it("does not let one project's path reach another's things", async () => {
    const outsider = callers["other admin"];
    const [own] = await outsider.all(`/projects/${other}/runs`);
    const token = await server.admin.ok("POST", `/projects/${project}/tokens`, { name: "spare", scope: "read" });
    const attempts = [
      outsider.call("GET", `/runs/${own.id}/compare/${ids.runs}`),
      outsider.call("GET", `/projects/${other}/tasks/${ids.tasks}`),
      outsider.call("GET", `/projects/${other}/hosts/${ids.hosts}/runs`),
      outsider.call("PATCH", `/projects/${other}/streams/${ids.streams}`, { retired: true }),
      outsider.call("DELETE", `/projects/${other}/tokens/${token.id}`),
      outsider.call("PATCH", `/projects/${other}/members/${callers.viewer.user.id}`, { role: "admin" }),
      outsider.call("PATCH", `/projects/${other}/findings`, {
        findings: [{ id: ids.findings }],
        edit: { state: "closed" },
      }),
    ];
    expect((await Promise.all(attempts)).map(({ status }) => status)).toEqual(attempts.map(() => 404));
  });

  it.each(Object.entries(table))("%s", async (route, allowed) => {
    const [method, pattern] = route.split(" ");
    const path = pattern
      .replace("{project}", project)
      .replace(/(\w+)\/\{id\}/, (_, resource) => `${resource}/${ids[resource] ?? "999999"}`)
      .replace("{otherId}", ids.runs)
      .replace(/\{(position|line)\}/, "0");
    const inProject = /\{project\}|^\/(runs|findings)\//.test(pattern);
    const refusal = (who: string) => (who === "nobody" ? 401 : inProject && outsiders.includes(who) ? 404 : 403);
    // Past the gate, a missing body or row is refused too, but in other words.
    const outcome = async (who: string) => {
      const { status, body } = await callers[who].call(method, path);
      expect(status).toBeLessThan(500);
      return status === 401 || status === 403 || /no such (project|run|finding),/.test(body?.detail ?? "")
        ? status
        : "passed";
    };
    for (const who of [...everyone.filter((each) => !allowed.includes(each)), ...allowed]) {
      const expected = allowed.includes(who) ? "passed" : refusal(who);
      expect([who, await outcome(who)]).toEqual([who, expected]);
    }
  });
});
