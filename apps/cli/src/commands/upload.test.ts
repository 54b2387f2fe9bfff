import { once } from "node:events";
import { copyFileSync, readFileSync, utimesSync } from "node:fs";
import { createServer, type RequestListener, request } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { sharedServer } from "../testing/project.ts";
import { fromRoot, historyRuns, input, Workspace } from "../testing/workspace.ts";

const connect = sharedServer();
const history = fromRoot("fixtures/histories/web-fleet");

/** Stands where a proxy would. */
async function front(workspace: Workspace, listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  workspace.env.DRIFTSIFT_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test("a folder gets the verdicts that analyze gives, and muted drift fails no gate", async () => {
  const workspace = new Workspace();
  const { api, name } = await connect(workspace);
  const flags = [history, "--fail-on", "drift", "--format", "json"];
  const [uploaded, analyzed] = [await workspace.cli("upload", ...flags), await workspace.cli("analyze", ...flags)];
  expect([uploaded.status, analyzed.status, uploaded.stderr]).toEqual([10, 10, expect.stringContaining("14/14 files")]);
  const verdicts = ({ stdout }: { stdout: string }) =>
    JSON.parse(stdout).runs.map(({ file, changes }: { file: string; changes: Record<string, string>[] }) => [
      file,
      changes.map(({ host, task, verdict, cause }) => [host, task, verdict, cause]),
    ]);
  expect(verdicts(uploaded)).toEqual(verdicts(analyzed));

  for (const { id } of (await api(`/projects/${name}/findings?kind=drift`)).items) {
    await api(`/findings/${id}`, { state: "muted", reason: "Known" }, "PATCH");
  }
  expect(await workspace.cli("upload", ...flags)).toMatchObject({ status: 0 });
});

test("a backlog goes oldest first, whatever its files are called, and a preview is said to be one", async () => {
  const workspace = new Workspace();
  const { runs } = await connect(workspace);
  const [first, second, third] = historyRuns("web-fleet", 1, 2, 3);
  await workspace.cli("upload", second, third, first, "--branch", "main", "--mode", "apply");
  const uploaded = (await runs()).map(({ uploadedAt }) => uploadedAt);
  expect(uploaded).toEqual(uploaded.toSorted().reverse());
  const check = await workspace.cli("upload", ...historyRuns("web-fleet", 4), "--branch", "topic", "--mode", "check");
  expect(check.stdout).toContain("This is a preview");
});

test("standard input is uploaded with the job's details, and flags win", async () => {
  const workspace = new Workspace();
  const { runs } = await connect(workspace);
  Object.assign(workspace.env, {
    GITLAB_CI: "true",
    CI_COMMIT_SHA: "abc123",
    CI_COMMIT_REF_NAME: "main",
    CI_JOB_URL: "https://ci.example.org/7",
  });
  const flags = ["--branch", "a&b", "--environment", "staging", "--mode", "check"];
  expect(await workspace.startCli(["upload", "-", ...flags], readFileSync(input("clean.json"))).done).toMatchObject({
    status: 0,
  });
  expect(await runs()).toMatchObject([
    { commit: "abc123", branch: "a&b", ciUrl: "https://ci.example.org/7", environment: "staging", mode: "check" },
  ]);
});

test("an unreadable file or a wrong token is an error, and an incomplete run passes no gate", async () => {
  const workspace = new Workspace();
  const { runs } = await connect(workspace);
  const mixed = await workspace.cli("upload", input("cut-off.json"), input("clean.json"));
  expect([mixed.status, mixed.stderr, (await runs()).length]).toEqual([1, expect.stringContaining("cut off"), 1]);
  expect(await workspace.cli("upload", input("killed.jsonl"), "--fail-on", "drift")).toMatchObject({ status: 11 });
  expect(await workspace.cli("upload", input("clean.json"), "--token", "wrong")).toMatchObject({ status: 1 });
  expect(workspace.spooled()).toEqual([]);
});

test("waits as long as Retry-After asks", async () => {
  const workspace = new Workspace();
  const { runs } = await connect(workspace);
  const behind = workspace.env.DRIFTSIFT_URL;
  const times: number[] = [];
  await front(workspace, (incoming, answer) => {
    if (times.push(Date.now()) === 1) return void answer.writeHead(503, { "retry-after": "2" }).end();
    const { method, headers } = incoming;
    incoming.pipe(
      request(`${behind}${incoming.url}`, { method, headers }, (reply) =>
        reply.pipe(answer.writeHead(reply.statusCode ?? 500)),
      ),
    );
  });
  expect(await workspace.cli("upload", input("clean.json"))).toMatchObject({ status: 0 });
  expect(Number(times[1]) - Number(times[0])).toBeGreaterThanOrEqual(1990);
  expect(await runs()).toHaveLength(1);
});

test.each<[string, RequestListener]>([
  ["never answers", () => {}],
  ["answers with a sign-in page", (_, answer) => answer.end("<html>Sign in</html>")],
])("spools a run if the address %s, for that server alone and until it expires", async (_, listener) => {
  const workspace = new Workspace();
  const { runs } = await connect(workspace);
  const real = String(workspace.env.DRIFTSIFT_URL);
  await front(workspace, listener);
  copyFileSync(input("clean.json"), workspace.path("run.gz"));
  expect(await workspace.cli("upload", "run.gz", "--timeout", "1")).toMatchObject({ status: 0 });

  await workspace.cli("upload", "--url", real);
  expect([await runs(), workspace.spooled().length]).toEqual([[], 2]);
  for (const file of workspace.spooled()) utimesSync(file, 0, 0);
  expect((await workspace.cli("upload", "--url", real)).stderr).toContain("expired");
  expect(workspace.spooled()).toEqual([]);
});
