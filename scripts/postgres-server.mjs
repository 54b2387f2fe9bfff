import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram } from "./programs.mjs";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  if (process.getuid?.() !== 0) return undefined;
  const idOf = (/** @type {string} */ flag) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: idOf("-u"), gid: idOf("-g") };
}

/** Starts a server of its own, in a scratch folder. */
export async function startPostgres({ durable = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "driftsift-postgres-"));
  const owner = unprivileged();
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const port = await freePort();
  const run = (/** @type {string} */ program, /** @type {string[]} */ ...args) =>
    execFileSync(findProgram(program) ?? program, args, {
      ...owner,
      cwd: folder,
      stdio: "pipe",
      env: { PGDATA: join(folder, "data") },
    });
  const options = `-p ${port} -k ${folder} -h 127.0.0.1 -c max_connections=300 -c fsync=${durable ? "on" : "off"}`;
  const start = () => run("pg_ctl", "start", "--wait", "--log", join(folder, "log"), "--options", options);
  /** As a crash would. */
  const crash = () => run("pg_ctl", "stop", "--wait", "--mode", "immediate");

  run("initdb", "--username", "driftsift", "--auth", "trust", "--encoding", "UTF8", "--locale", "C", "--no-sync");
  start();
  return {
    url: `postgres://driftsift@127.0.0.1:${port}`,
    start,
    crash,
    stop() {
      crash();
      rmSync(folder, { recursive: true });
    },
  };
}
