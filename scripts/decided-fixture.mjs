// Has a release write the databases in fixtures/databases/decided: drift, decisions on it, and then retention.
//   node scripts/decided-fixture.mjs BUILT_CHECKOUT NAME [STORY]
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { startPostgres } from "./postgres-server.mjs";
import { findProgram } from "./programs.mjs";
import { root } from "./ready.mjs";

const [checkout = "", name = "", story = "decided-story.mjs"] = process.argv.slice(2);
const { decisions, storyRun, settings } = await import(`./${story}`);
/** @type {typeof import("./server-process.mjs")} */
const release = await import(pathToFileURL(resolve(checkout, "scripts/server-process.mjs")).href);
const env = { DRIFTSIFT_SECRET_KEY: "fixture", DRIFTSIFT_LOG_LEVEL: "error" };

/**
 * @param {string} ending
 * @param {string | Buffer} content
 */
const save = (ending, content) =>
  writeFileSync(join(root, "fixtures/databases/decided", `${name}.${ending}.gz`), gzipSync(content), { flag: "wx" });

/**
 * Plays the story in two projects, and answers their findings.
 * @param {import("./server-process.mjs").ServerProcess} server
 */
async function play({ url, setupLink }) {
  let cookie = "";
  /** @type {(method: string, path: string, body?: object | string) => Promise<any>} */
  const call = async (method, path, body) => {
    const headers = { "x-requested-with": "driftsift", cookie };
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers,
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(await response.text());
    cookie ||= response.headers.getSetCookie()[0]?.split(";")[0] ?? "";
    return response.json();
  };
  const account = { email: "admin@example.org", name: "Admin", password: "fixture password" };
  const admin = await call("POST", "/join", { token: setupLink.split("#")[1], ...account });

  const findings = [];
  for (const project of ["kept", "pruned"]) {
    /** @type {(daysAgo: number, state: "clean" | "drifted") => Promise<unknown>} */
    const upload = (daysAgo, state) => {
      const path = `/projects/${project}/runs?commit=aaaaaaa&mode=${state === "clean" ? "apply" : "check"}`;
      return call("POST", path, storyRun(new Date(Date.now() - daysAgo * 86_400_000), state));
    };
    for (const daysAgo of [64, 63]) await upload(daysAgo, "clean");
    if (settings) await call("PATCH", `/projects/${project}`, settings);
    await upload(62, "drifted");
    for (const { id, task } of (await call("GET", `/projects/${project}/findings?kind=drift`)).items) {
      await call("PATCH", `/findings/${id}`, { ...Object(decisions)[task], assignee: admin.id });
      await call("POST", `/findings/${id}/comments`, { text: `About ${task}` });
    }
    await upload(61, "drifted");
    if (project === "pruned") await call("POST", `/projects/${project}/prune`, { keepDetailsDays: 30, confirm: true });
    for (const { id } of (await call("GET", `/projects/${project}/findings`)).items) {
      const { task, kind, state, assignee, timeline } = await call("GET", `/findings/${id}`);
      findings.push({ id, project, task, kind, state, assignee, timeline });
    }
  }
  return JSON.stringify(findings);
}

const onSqlite = await release.startServerProcess({ env });
save("sqlite.json", await play(onSqlite));
const backup = join(onSqlite.dataDir, "backup");
execFileSync(process.execPath, [release.cli, "backup", backup], {
  env: { ...env, DRIFTSIFT_DATA_DIR: onSqlite.dataDir },
});
save("db", readFileSync(join(backup, "driftsift.db")));
await onSqlite.stop();

const postgres = await startPostgres();
const database = `${postgres.url}/postgres`;
const onPostgres = await release.startServerProcess({ env: { ...env, DRIFTSIFT_DATABASE_URL: database } });
save("postgres.json", await play(onPostgres));
await onPostgres.stop();
const dump = execFileSync(findProgram("pg_dump") ?? "pg_dump", ["--inserts", "--no-owner", database]).toString();
// Lines that only psql understands.
save("sql", dump.replace(/^\\(un)?restrict .*$/gm, ""));
postgres.stop();
