// ARA's server with its default settings: one gunicorn worker, SQLite, and one request for each result.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";
import { requirePrograms } from "../scripts/programs.mjs";
import { timed } from "./figures.mjs";
import { newFolder } from "./server.mjs";

/** @param {string} folder */
async function startAra(folder) {
  const env = { PATH: "/usr/bin:/bin", HOME: folder, ARA_BASE_DIR: folder, ARA_LOG_LEVEL: "ERROR" };
  execFileSync("ara-manage", ["migrate"], { env, stdio: "ignore" });
  const child = spawn("gunicorn", ["--workers", "1", "--bind", "127.0.0.1:0", "ara.server.wsgi"], {
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  while (!/Listening at: \S+ /.test(log)) log += await once(child.stderr, "data");
  child.stderr.resume();
  return { url: /Listening at: (\S+)/.exec(log)?.[1], stop: () => child.kill() };
}

/** @param {Buffer} run */
export async function measureAra(run) {
  requirePrograms({ "ara-manage": "apt-get install ara-server", gunicorn: "apt-get install gunicorn" });
  const folder = newFolder();
  const ara = await startAra(folder);
  const size = () => statSync(join(folder, "ansible.sqlite")).size;
  /**
   * @param {string} resource
   * @param {object} body
   * @returns {Promise<number>} Its id.
   */
  async function create(resource, body) {
    const response = await fetch(`${ara.url}/api/v1/${resource}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`ARA refused ${resource}: ${await response.text()}`);
    return JSON.parse(await response.text()).id;
  }

  try {
    const [{ play: heading, tasks }] = JSON.parse(run.toString()).plays;
    const playbook = await create("playbooks", { ansible_version: "2.14", status: "running", path: "site.yml" });
    const file = await create("files", { playbook, path: "site.yml", content: "---" });
    const play = await create("plays", { playbook, name: heading.name, uuid: heading.id, status: "running" });
    const hostIds = new Map();
    for (const name of Object.keys(tasks[0].hosts)) hostIds.set(name, await create("hosts", { playbook, name }));
    const before = size();
    let results = 0;
    const took = await timed(async () => {
      for (const {
        task: { name, duration },
        hosts,
      } of tasks) {
        const task = await create("tasks", {
          playbook,
          play,
          file,
          name,
          action: "task",
          lineno: 1,
          handler: false,
          status: "running",
        });
        for (const [host, content] of Object.entries(hosts)) {
          const times = { started: duration.start, ended: duration.end };
          await create("results", {
            playbook,
            play,
            task,
            host: hostIds.get(host),
            content,
            status: "ok",
            changed: content.changed,
            ...times,
          });
          results += 1;
        }
      }
    });
    return { perSecond: (1000 * results) / took, bytesEach: (size() - before) / results };
  } finally {
    ara.stop();
  }
}
