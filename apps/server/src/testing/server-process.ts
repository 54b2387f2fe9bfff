import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const packageRoot = fileURLToPath(new URL("../../../..", import.meta.url));
export const cli = join(packageRoot, "dist/cli.js");
export const adminToken = "admin-token-for-tests";

export const scratchFolder = () => mkdtempSync(join(tmpdir(), "driftsift-test-"));

/** The developer's own settings must not reach a test's server. */
export const cleanEnvironment = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(DRIFTSIFT_|HOST$|PORT$)/.test(name)));

interface Options {
  env?: Record<string, string>;
  args?: string[];
  /** One that is given is left in place when the server stops. */
  dataDir?: string;
  /** A command to start the server under. */
  wrapper?: string[];
}

/** Starts the built product on a free port. */
export async function startServerProcess({ env = {}, args = [], wrapper = [], ...options }: Options = {}) {
  const dataDir = options.dataDir ?? scratchFolder();
  const [command = "", ...words] = [...wrapper, process.execPath, cli, "serve", ...args];
  const child = spawn(command, words, {
    env: { ...cleanEnvironment(), PORT: "0", DRIFTSIFT_DATA_DIR: dataDir, DRIFTSIFT_ADMIN_TOKEN: adminToken, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(child, "close");
  let output = "";
  child.stderr.on("data", (chunk) => {
    output += chunk;
  });
  const greeting = await new Promise<string>((resolve, reject) => {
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
    /** Answers the exit status. */
    async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
      child.kill(signal);
      const [status] = await exited;
      if (!options.dataDir) rmSync(dataDir, { recursive: true, force: true });
      return status;
    },
  };
}

export type ServerProcess = Awaited<ReturnType<typeof startServerProcess>>;
