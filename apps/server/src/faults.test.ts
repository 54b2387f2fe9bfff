import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { describe, expect, it } from "vitest";
import type { Client } from "./testing/client.ts";
import { daysAgo } from "./testing/fleet.ts";
import { madeRun } from "./testing/made-run.ts";
import { command, folderForTest, serverForTest, wideRun } from "./testing/processes.ts";
import { input } from "./testing/recorded.ts";

/** Every stored run has all of its results and verdicts. Answers their ids. */
async function wholeRuns(admin: Client, hosts: number): Promise<string[]> {
  const runs = await admin.all("/projects/p/runs");
  for (const { id, results, changed } of runs) {
    expect([results, changed]).toEqual([2 * hosts, 2 * hosts]);
    expect((await admin.get(`/runs/${id}/results/${results - 1}`)).evidence.reason).toBeTruthy();
    expect(Object.keys((await admin.get(`/runs/${id}/raw`)).plays[0].tasks[1].hosts)).toHaveLength(hosts);
  }
  return runs.map(({ id }) => id);
}

/** Sends half of an upload and leaves the rest to the caller. */
async function beginUpload(server: { url: string; adminToken: string }, body: Buffer) {
  const socket = connect(Number(new URL(server.url).port), "127.0.0.1");
  await once(socket, "connect");
  socket.write(
    `POST /api/v1/projects/p/runs HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer ${server.adminToken}\r\nContent-Length: ${body.length}\r\n\r\n`,
  );
  socket.write(body.subarray(0, body.length >> 1));
  return { socket, finish: () => socket.write(body.subarray(body.length >> 1)) };
}

const uploadsActive = (server: { url: string; adminToken: string }) =>
  expect.poll(
    async () => {
      const metrics = await fetch(`${server.url}/metrics`, {
        headers: { authorization: `Bearer ${server.adminToken}` },
      });
      return Number(/upload_queue\{state="active"\} (\d+)/.exec(await metrics.text())?.[1]);
    },
    { timeout: 20_000 },
  );

it("keeps every acknowledged run whole, and no half run, through kill -9", async () => {
  const dataDir = folderForTest();
  const acknowledged: string[] = [];
  let number = 0;
  for (const share of [0.3, 0.6, 0.9]) {
    const { admin, stop } = await serverForTest({ dataDir });
    acknowledged.push((await admin.upload("p", wideRun(number++, 400))).id);
    const began = Date.now();
    acknowledged.push((await admin.upload("p", wideRun(number++, 400))).id);
    const interrupted = admin.upload("p", wideRun(number++, 400)).then(
      ({ id }) => acknowledged.push(id),
      () => {},
    );
    await sleep((Date.now() - began) * share);
    await stop("SIGKILL");
    await interrupted;
  }
  const { admin } = await serverForTest({ dataDir });
  expect(await wholeRuns(admin, 400)).toEqual(expect.arrayContaining(acknowledged));
}, 180_000);

it("refuses an upload when the disk is full, stays readable, and takes it once there is room", async () => {
  const dataDir = folderForTest();
  // A limit on the size of files fails a write as a full disk does, and needs no privileges.
  const cramped = await serverForTest({ dataDir, wrapper: ["bash", "-c", 'ulimit -f 1500; exec "$@"', "bash"] });
  let number = 0;
  let answer = await cramped.admin.call("POST", "/projects/p/runs", wideRun(number, 300));
  while (answer.status === 201 && number < 50)
    answer = await cramped.admin.call("POST", "/projects/p/runs", wideRun(++number, 300));
  expect(answer).toMatchObject({ status: 507, body: { detail: expect.stringMatching(/disk is full/) } });
  expect((await fetch(`${cramped.url}/readyz`)).status).toBe(503);
  expect(await wholeRuns(cramped.admin, 300)).toHaveLength(number);
  await cramped.stop();
  const { admin } = await serverForTest({ dataDir });
  expect((await admin.upload("p", wideRun(number, 300))).duplicate).toBe(false);
  expect(await wholeRuns(admin, 300)).toHaveLength(number + 1);
}, 120_000);

it("outlives a worker that dies, and stores nothing of its run", async () => {
  const { admin } = await serverForTest({ env: { DRIFTSIFT_WORKER_MEMORY_MB: "80", DRIFTSIFT_WORKERS: "1" } });
  await admin.upload("p", wideRun(0, 5));
  const answer = await admin.call("POST", "/projects/p/runs", wideRun(1, 20_000));
  expect(answer).toMatchObject({ status: 507, body: { detail: expect.stringMatching(/DRIFTSIFT_WORKER_MEMORY_MB/) } });
  await admin.upload("p", wideRun(2, 5));
  expect(await wholeRuns(admin, 5)).toHaveLength(2);
}, 120_000);

it("stores nothing from a client that hangs up, and turns away what it has no room for", async () => {
  const server = await serverForTest({
    env: { DRIFTSIFT_WORKERS: "1", DRIFTSIFT_MAX_UPLOAD_MB: "1", DRIFTSIFT_UPLOAD_QUEUE: "0" },
  });
  const padded = Buffer.concat([input("clean.json"), Buffer.alloc(1_000_000, " ")]);
  const stalled = [await beginUpload(server, padded), await beginUpload(server, padded)];
  await uploadsActive(server).toBe(2);
  expect(await server.admin.call("POST", "/projects/p/runs", padded)).toMatchObject({
    status: 503,
    headers: { "retry-after": "2" },
  });
  for (const { socket } of stalled) socket.destroy();
  await uploadsActive(server).toBe(0);
  expect(await server.admin.all("/projects")).toEqual([]);
  expect((await server.admin.call("POST", "/projects/p/runs", padded)).status).toBe(201);
});

it("answers small and large uploads while slow pipes wait, and takes a pipe's run when it comes", async () => {
  const server = await serverForTest({ env: { DRIFTSIFT_WORKERS: "2", DRIFTSIFT_MAX_UPLOAD_MB: "1" } });
  const headers = { authorization: `Bearer ${server.adminToken}` };
  const pipes = Array.from({ length: 48 }, (_, number) => {
    const pipe = request(`${server.url}/api/v1/projects/p/runs`, { method: "POST", headers }).on("error", () => {});
    pipe.write("[WARNING]: still running\n".repeat(number % 2 ? 1000 : 1));
    return pipe;
  });
  await uploadsActive(server).toBe(48);
  await server.admin.upload("p", wideRun(0, 1));
  await server.admin.upload("p", wideRun(1, 200));
  const [response] = await once(pipes[0].end(wideRun(2, 200)), "response");
  expect(response.statusCode).toBe(201);
  for (const pipe of pipes) pipe.destroy();
  await uploadsActive(server).toBe(0);
});

it("refuses a body that is too large while it is still being sent", async () => {
  const server = await serverForTest({ env: { DRIFTSIFT_MAX_UPLOAD_MB: "1" } });
  const { socket } = await beginUpload(server, Buffer.alloc(3 * 2 ** 20));
  expect(String(await once(socket, "data"))).toMatch(/^HTTP\/1.1 413/);
  socket.destroy();
  const chunked = new Blob([Buffer.alloc(3 * 2 ** 20)]).stream();
  const headers = { authorization: `Bearer ${server.adminToken}` };
  expect(
    (await fetch(`${server.url}/api/v1/projects/p/runs`, { method: "POST", headers, body: chunked, duplex: "half" }))
      .status,
  ).toBe(413);
});

it("takes eight uploaders at once, and logs no secret", async () => {
  const { admin, output } = await serverForTest({ env: { DRIFTSIFT_WORKERS: "4", DRIFTSIFT_LOG_LEVEL: "debug" } });
  const uploaders = Array.from({ length: 8 }, async (_, uploader) => {
    for (let turn = 0; turn < 3; turn++) await admin.upload("p", wideRun(turn * 8 + uploader, 20));
    await admin.upload(`secrets${uploader}`, input("secrets.json"));
    await admin.call("POST", "/projects/p/runs", input("secrets.json").subarray(0, 3000));
  });
  await Promise.all(uploaders);
  expect(await wholeRuns(admin, 20)).toHaveLength(24);
  expect(output()).not.toMatch(/Pl4nted|locked|admin-token-for-tests/);
}, 120_000);

it("finishes an upload in flight on SIGTERM, and has it after the restart", async () => {
  const dataDir = folderForTest();
  const server = await serverForTest({ dataDir });
  const { socket, finish } = await beginUpload(server, Buffer.from(wideRun(0, 50)));
  await uploadsActive(server).toBe(1);
  const stopped = server.stop("SIGTERM");
  await expect.poll(server.output, { timeout: 10_000 }).toMatch(/stopping/);
  await sleep(300);
  finish();
  expect(String(await once(socket, "data"))).toMatch(/^HTTP\/1.1 201/);
  expect(await stopped).toBe(0);
  expect(await wholeRuns((await serverForTest({ dataDir })).admin, 50)).toHaveLength(1);
});

it("refuses another secret key and a database from a newer release, and leaves the file untouched", async () => {
  const dataDir = folderForTest();
  await (await serverForTest({ dataDir })).stop();
  const file = join(dataDir, "driftsift.db");
  for (const name of ["driftsift.db", "secret.key"]) expect(statSync(join(dataDir, name)).mode & 0o777).toBe(0o600);
  const start = (env = {}) => command({ DRIFTSIFT_DATA_DIR: dataDir, PORT: "0", ...env }, "serve");
  await expect(start({ DRIFTSIFT_SECRET_KEY: "another" })).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/another secret key.*original key/),
  });

  new Database(file).exec("insert into migrations values ('9999-future', '')").close();
  const before = readFileSync(file);
  await expect(start()).rejects.toMatchObject({ code: 1, stderr: expect.stringMatching(/newer release/) });
  expect(readFileSync(file).equals(before)).toBe(true);
});

const smallDisk = (folder: string) => [
  "unshare",
  "-rm",
  "sh",
  "-c",
  'mount -t tmpfs -o size=12m none "$0" && exec "$@"',
  folder,
];
const canMount = spawnSync("unshare", [...smallDisk(tmpdir()).slice(1), "true"]).status === 0;

/** Each task's output takes about 190 KB, however it is packed. */
function bulkyRun(number: number, tasks: number) {
  const dump = () => ({ action: "command", stdout: Array.from(randomBytes(150_000)).join(" ") });
  const dumps = Array.from({ length: tasks }, (_, task) => [`Dump ${task}`, dump] as const);
  return madeRun({ start: +daysAgo(20) + number * 60_000, hosts: ["web1"], tasks: dumps });
}

/** Uploads to a server on a small disk until it refuses. */
async function filledServer(tasksInRun: number) {
  const dataDir = folderForTest();
  const { admin, url } = await serverForTest({ dataDir, wrapper: smallDisk(dataDir) });
  let runs = 0;
  let answer = await admin.call("POST", "/projects/p/runs", bulkyRun(runs, tasksInRun));
  while (answer.status === 201) answer = await admin.call("POST", "/projects/p/runs", bulkyRun(++runs, tasksInRun));
  expect(answer.status).toBe(507);
  return {
    admin,
    runs,
    readiness: async () => (await fetch(`${url}/readyz`)).status,
    prune: async () =>
      (await admin.ok("POST", "/projects/p/prune", { keepDetailsDays: 7, confirm: true })).details.runs,
  };
}

// Needs Linux with user namespaces. Elsewhere, the limit on file size above stands in for it.
describe.runIf(canMount)("on a disk that has filled up", { timeout: 180_000 }, () => {
  it("keeps room to prune, and is not ready until then", async () => {
    const { admin, runs, readiness, prune } = await filledServer(1);
    expect(await readiness()).toBe(503);
    expect((await admin.call("POST", "/projects/p/runs", wideRun(0, 1))).status).toBe(507);

    expect(await prune()).toBe(runs);
    await expect.poll(readiness, { timeout: 20_000 }).toBe(200);
    await admin.upload("p", bulkyRun(runs, 1));
  });

  it("keeps room to prune when one run is larger than the reserve", async () => {
    const { admin, runs, readiness, prune } = await filledServer(16);
    expect(runs).toBeGreaterThan(0);

    expect(await prune()).toBe(runs);
    await expect.poll(readiness, { timeout: 20_000 }).toBe(200);
    await admin.upload("p", bulkyRun(runs, 16));
  });
});
