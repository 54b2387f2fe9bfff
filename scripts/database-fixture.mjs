// Makes fixtures/databases/<newest migration>.db.gz with the built product. Run it once for each new storage format.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "./ready.mjs";
import { cli, startServerProcess } from "./server-process.mjs";

const format = basename(readdirSync(join(root, "migrations")).sort().at(-1) ?? "", ".mjs");
const env = { DRIFTSIFT_SECRET_KEY: "fixture", DRIFTSIFT_LOG_LEVEL: "error" };
const server = await startServerProcess({ env });
const [origin, link] = server.setupLink.split("/join#");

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

const check = readFileSync(join(history, "13.json.gz"));
const { plan } = await call("POST", "/projects/infra/plans?branch=proposal", check);

const kept = [
  `/projects/infra/plans/${plan.id}`,
  ...["", "/runs", "/findings", "/members", "/channels"].map((list) => `/projects/infra${list}`),
  finding("Forbid root login"),
];
/** @type {Record<string, unknown>} */
const answers = {};
for (const path of [...kept, `/runs/${runIds.at(-1)}/raw`]) answers[path] = await call("GET", path);

const backup = join(server.dataDir, "backup");
execFileSync(process.execPath, [cli, "backup", backup], {
  env: { ...env, DRIFTSIFT_DATA_DIR: server.dataDir },
  stdio: "ignore",
});
const stem = join(root, "fixtures/databases", format);
writeFileSync(`${stem}.db.gz`, gzipSync(readFileSync(join(backup, "driftsift.db"))), { flag: "wx" });
writeFileSync(`${stem}.json.gz`, gzipSync(JSON.stringify({ token, answers }).replaceAll(origin ?? "", "")));
await server.stop();
