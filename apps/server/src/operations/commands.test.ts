import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { type Client, fromDashboard, joinBy } from "../testing/client.ts";
import { newPostgresDatabase } from "../testing/databases.ts";
import { command, folderForTest, serverForTest } from "../testing/processes.ts";
import { history, input, uploadAll } from "../testing/recorded.ts";

const runs = history("tug-of-war");
const withoutOrigin = (value: unknown) => JSON.stringify(value).replace(/http:\/\/127.0.0.1:\d+/g, "");

async function everything(admin: Client) {
  const stored = await admin.all("/projects/p/runs");
  const details = stored.flatMap(({ id }) => [admin.all(`/runs/${id}/changes/groups`), admin.get(`/runs/${id}/raw`)]);
  const lists = ["findings", "noise", "hosts", "members"].map((list) => admin.all(`/projects/p/${list}`));
  return withoutOrigin([stored, await Promise.all([...details, ...lists])]);
}

it("backs up while serving, restores, copies into PostgreSQL, and backs that up again", async () => {
  const original = await serverForTest();
  await joinBy(original.admin, original.setupLink, "Admin");
  await uploadAll(original.admin, "p", runs.slice(0, 4));
  await original.admin.upload("p", input("odd-values.json"));
  const [finding] = await original.admin.all("/projects/p/findings?kind=drift");
  await original.admin.ok("PATCH", `/findings/${finding.id}`, { state: "muted", reason: "Known" });
  const expected = await everything(original.admin);

  const backup = join(folderForTest(), "backup");
  const backUp = (env, folder: string) => command(env, "backup", folder);
  await Promise.all([
    backUp({ DRIFTSIFT_DATA_DIR: original.dataDir }, backup),
    uploadAll(original.admin, "meanwhile", runs),
  ]);
  await expect(backUp({ DRIFTSIFT_DATA_DIR: original.dataDir }, backup)).rejects.toMatchObject({
    stderr: expect.stringMatching(/not empty/),
  });
  expect(readFileSync(join(backup, "secret.key"))).toEqual(readFileSync(join(original.dataDir, "secret.key")));
  const restored = await serverForTest({ dataDir: backup });
  expect(await everything(restored.admin)).toBe(expected);
  await restored.stop();

  const env = { DRIFTSIFT_DATA_DIR: backup, DRIFTSIFT_DATABASE_URL: await newPostgresDatabase() };
  expect(await command(env, "copy-database")).toMatchObject({
    stdout: expect.stringMatching(/verified/),
    stderr: expect.stringMatching(/100%/),
  });
  await expect(command(env, "copy-database")).rejects.toMatchObject({
    stderr: expect.stringMatching(/already has projects/),
  });
  const moved = await serverForTest({ dataDir: backup, env });
  expect(await everything(moved.admin)).toBe(expected);
  const [here, there] = await Promise.all(
    [original, moved].map(({ admin }) => uploadAll(admin, "p", runs.slice(4, 5))),
  );
  expect(there[0].verdicts).toEqual(here[0].verdicts);

  const second = join(folderForTest(), "backup");
  await backUp(env, second);
  expect(await everything((await serverForTest({ dataDir: second })).admin)).toBe(await everything(moved.admin));
}, 180_000);

it("lets a locked-out admin back in from the command line", async () => {
  const server = await serverForTest({ env: { DRIFTSIFT_SIGN_IN_ATTEMPTS: "1" } });
  const { user, get } = await joinBy(server.admin, server.setupLink, "Admin");
  const browser = server.admin.as(fromDashboard);
  const guess = async () => (await browser.call("POST", "/session", { email: user.email, password: "a guess" })).status;
  expect([await guess(), await guess()]).toEqual([401, 429]);
  const reset = (email: string) => command({ DRIFTSIFT_DATA_DIR: server.dataDir }, "reset-password", email);
  await expect(reset("nobody@example.org")).rejects.toMatchObject({ stderr: expect.stringContaining(user.email) });
  const token = /#(\S+)/.exec((await reset(user.email)).stdout)?.[1];
  await browser.ok("POST", "/join", { token, password: "a brand new password" });
  expect((await get("/session")).user).toBeNull();
  expect((await browser.ok("POST", "/session", { email: user.email, password: "a brand new password" })).admin).toBe(
    true,
  );
});

it("warns of a secret that is short enough to guess, without logging it", async () => {
  const server = await serverForTest({ env: { DRIFTSIFT_SECRET_KEY: "hunter2" } });
  await server.stop();
  expect(server.output().match(/\w+(?= is short)/g)).toEqual(["DRIFTSIFT_SECRET_KEY"]);
  expect(server.output()).not.toContain("hunter2");
});

it("loads the demo with its labelled drift, and serves metrics only for their token", async () => {
  const { admin, url } = await serverForTest({ args: ["--demo"], env: { DRIFTSIFT_METRICS_TOKEN: "scraper" } });
  const demo = await admin.all("/projects/demo/runs?playbook=web.yml");
  const labelled = history("web-fleet").map(
    ({ changes }) => changes.filter(({ verdict }) => verdict === "drift").length,
  );
  expect(demo.reverse().map(({ verdicts }) => verdicts.drift)).toEqual(labelled);
  expect((await admin.get("/projects/demo/overview")).streams.some(({ silent }) => silent)).toBe(false);

  await admin.upload("p", input("clean.json"));
  const scrape = (token: string) => fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
  expect((await scrape("wrong")).status).toBe(401);
  const metrics = await (await scrape("scraper")).text();
  expect(metrics).toContain('driftsift_uploads_total{status="201"} 1\n');
  expect(metrics).toContain(
    `driftsift_open_findings{project="demo",kind="drift"} ${(await admin.get("/projects/demo")).openDrift}\n`,
  );
  expect(metrics).toMatch(/driftsift_noisy_tasks\{project="demo"\} [1-9]/);
  expect(metrics).toMatch(
    /driftsift_stream_last_run_age_seconds\{project="demo",playbook="web.yml",environment="production"\} \d+/,
  );
}, 120_000);
