import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { cleanEnvironment, cli, scratchFolder, startServerProcess } from "../../../../scripts/server-process.mjs";
import { clientOf, overHttp } from "./client.ts";
import { daysAgo, scriptedRun } from "./fleet.ts";

export function folderForTest(): string {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A real server that ends with the test. */
export async function serverForTest(options: Parameters<typeof startServerProcess>[0] = {}) {
  const server = await startServerProcess(options);
  onTestFinished(async () => void (await server.stop("SIGKILL")));
  return { ...server, admin: clientOf(overHttp(server.url)).withToken(server.adminToken) };
}

export const command = (env: Record<string, string>, ...args: string[]) =>
  promisify(execFile)(process.execPath, [cli, ...args], { env: { ...cleanEnvironment(), ...env } });

/** A run of many hosts, each with an edit of its own, so that it takes a while and takes room. */
export function wideRun(number: number, hosts: number) {
  const found = Array.from({ length: hosts }, (_, host) => [`host${host}`, `workers 4\nlog_level ${number}-${host}\n`]);
  return scriptedRun({ at: new Date(+daysAgo(1) + number * 60_000), found: Object.fromEntries(found), noisy: true })
    .text;
}
