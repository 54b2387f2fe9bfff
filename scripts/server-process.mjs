// The built server as a process of its own, for the tests, the benchmarks and the other scripts.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./ready.mjs";

export const cli = join(root, "dist/cli.js");
export const adminToken = "admin-token-for-tests";

export const scratchFolder = () => mkdtempSync(join(tmpdir(), "driftsift-test-"));

/** The developer's own settings must not reach a test's server. */
export const cleanEnvironment = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(DRIFTSIFT_|HOST$|PORT$)/.test(name)));

/**
 * Starts it on a free port.
 * @param {object} [options]
 * @param {Record<string, string>} [options.env]
 * @param {string[]} [options.args]
 * @param {string} [options.dataDir] One that is given is left in place when the server stops.
 * @param {string[]} [options.wrapper] A command to start the server under.
 */
export async function startServerProcess({ env = {}, args = [], wrapper = [], ...options } = {}) {
  const dataDir = options.dataDir ?? scratchFolder();
  const [command = "", ...words] = [...wrapper, process.execPath, cli, "serve", ...args];
  const child = spawn(command, words, {
    env: { ...cleanEnvironment(), PORT: "0", DRIFTSIFT_DATA_DIR: dataDir, DRIFTSIFT_ADMIN_TOKEN: adminToken, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const kill = () => child.kill();
  process.once("exit", kill);
  const exited = once(child, "close").finally(() => process.off("exit", kill));
  let output = "";
  child.stderr.on("data", (chunk) => {
    output += chunk;
  });
  /** @type {string} */
  const greeting = await new Promise((resolve, reject) => {
    child.stdout.on("data", (chunk) => {
      output += chunk;
      resolve(String(chunk));
    });
    exited.then(([status]) => reject(new Error(`The server ended with status ${status}:\n${output}`)));
  });

  return {
    url: /listening on (\S+)/.exec(greeting)?.[1] ?? "",
    setupLink: /\S+\/join#\S+/.exec(greeting)?.[0] ?? "",
    adminToken,
    dataDir,
    pid: child.pid ?? 0,
    output: () => output,
    /**
     * @param {NodeJS.Signals} signal
     * @returns {Promise<number | null>} The exit status.
     */
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      const [status] = await exited;
      if (!options.dataDir) rmSync(dataDir, { recursive: true, force: true });
      return status;
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof startServerProcess>>} ServerProcess */
