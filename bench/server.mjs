import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { adminToken, startServerProcess } from "../scripts/server-process.mjs";

const authorization = `Bearer ${adminToken}`;
const scratch = mkdtempSync(join(tmpdir(), "driftsift-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const newFolder = () => mkdtempSync(join(scratch, "data-"));
/** Less the room that the server holds back for a full disk. */
export const bytesIn = (/** @type {string} */ folder) =>
  readdirSync(folder)
    .filter((file) => !file.endsWith(".reserve"))
    .reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);

/**
 * Starts the built product with its default settings, and so on SQLite unless `settings` says otherwise.
 * @param {Record<string, string>} settings
 */
export async function startServer(dataDir = newFolder(), settings = {}) {
  const env = { DRIFTSIFT_LOG_LEVEL: "error", DRIFTSIFT_REQUESTS_PER_MINUTE: "10000000", ...settings };
  const { url, pid, stop } = await startServerProcess({ dataDir, env });
  const api = `${url}/api/v1`;
  const memory = (/** @type {string} */ name) =>
    1024 * Number(new RegExp(`${name}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);

  /**
   * @param {string} path
   * @param {Buffer} [body]
   */
  async function call(path, body) {
    const response = await fetch(api + path, { method: body ? "POST" : "GET", body, headers: { authorization } });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return JSON.parse(await response.text());
  }

  return {
    api,
    dataDir,
    call,
    /** Milliseconds until the run is durable and judged. Sent by curl, so that this process stays free to measure. */
    async timeUpload(/** @type {Buffer} */ body) {
      const file = join(scratch, "run.json");
      writeFileSync(file, body);
      const flags = [
        "--silent",
        "--fail",
        "--output",
        "/dev/null",
        "--write-out",
        "%{time_total}",
        "--header",
        `Authorization: ${authorization}`,
      ];
      const { stdout } = await promisify(execFile)("curl", [
        ...flags,
        "--data-binary",
        `@${file}`,
        `${api}/projects/fleet/runs`,
      ]);
      return 1000 * Number(stdout);
    },
    residentBytes: () => memory("VmRSS"),
    peakBytes: () => memory("VmHWM"),
    stop,
  };
}
