// Makes fixtures/databases/<newest migration>.db.gz with the built product. Run it once for each new storage format.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "./ready.mjs";

const format = basename(readdirSync(join(root, "migrations")).sort().at(-1) ?? "", ".mjs");
const folder = mkdtempSync(join(tmpdir(), "driftsift-fixture-"));
const env = {
  PORT: "0",
  DRIFTSIFT_DATA_DIR: join(folder, "data"),
  DRIFTSIFT_SECRET_KEY: "fixture",
  DRIFTSIFT_LOG_LEVEL: "error",
};
const cli = join(root, "dist/cli.js");
const server = spawn(process.execPath, [cli, "serve"], { env, stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => {
  server.kill();
  rmSync(folder, { recursive: true, force: true });
});
const [, origin, link] = /(\S+)\/join#(\S+)/.exec(String(await once(server.stdout, "data"))) ?? [];

let cookie = "";
/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function call(method, path, body) {
  const headers = { "x-requested-with": "driftsift", cookie };
  const response = await fetch(`${origin}/api/v1${path}`, {
    method,
    headers,
    body: Buffer.isBuffer(body) ? body : JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
  cookie ||= response.headers.getSetCookie()[0]?.split(";")[0] ?? "";
  return JSON.parse(await response.text());
}

const admin = await call("POST", "/join", {
  token: link,
  email: "admin@example.org",
  name: "Admin",
  password: "fixture password",
});
const history = join(root, "fixtures/histories/nightly-check");
const runIds = [];
for (const { file, params } of JSON.parse(readFileSync(join(history, "history.json"), "utf8")).runs.slice(0, 12)) {
  runIds.push(
    (await call("POST", `/projects/infra/runs?${new URLSearchParams(params)}`, readFileSync(join(history, file))))
      .runs[0].id,
  );
}

/** @type {{ items: { id: string, task: string }[] }} */
const { items } = await call("GET", "/projects/infra/findings?kind=drift");
const finding = (/** @type {string} */ task) => `/findings/${items.find((item) => item.task.includes(task))?.id}`;
await call("PATCH", finding("Forbid root login"), {
  state: "muted",
  reason: "Agreed for the migration",
  assignee: admin.id,
});
await call("POST", `${finding("Forbid root login")}/comments`, { text: "Ends with the migration" });
await call("PATCH", finding("Tune the kernel"), { state: "closed", verdict: "intended" });
await call("PATCH", "/projects/infra", { quietDays: 30, redactionPatterns: ["corp-\\d+"] });
await call("POST", "/projects/infra/channels", {
  kind: "slack",
  name: "Chat",
  events: ["assignment"],
  url: "http://127.0.0.1:9/hook",
});
const { token } = await call("POST", "/projects/infra/tokens", { name: "ci", scope: "upload" });

const kept = [
  ...["", "/runs", "/findings", "/members", "/channels"].map((list) => `/projects/infra${list}`),
  finding("Forbid root login"),
];
/** @type {Record<string, unknown>} */
const answers = {};
for (const path of [...kept, `/runs/${runIds.at(-1)}/raw`]) answers[path] = await call("GET", path);

execFileSync(process.execPath, [cli, "backup", join(folder, "backup")], { env, stdio: "ignore" });
const stem = join(root, "fixtures/databases", format);
writeFileSync(`${stem}.db.gz`, gzipSync(readFileSync(join(folder, "backup/driftsift.db"))), { flag: "wx" });
writeFileSync(`${stem}.json.gz`, gzipSync(JSON.stringify({ token, answers }).replaceAll(origin ?? "", "")));
process.exit();
