// What the callback plugin adds to a run, beside no callback and beside ARA's with its default settings.
//   node bench/plugin-overhead.mjs [ROUNDS]
// Needs ansible-playbook on PATH, and ARA in the same Python (Debian: python3-ara).
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "./figures.mjs";

const HOSTS = ["web1", "web2", "web3"];
const TASKS = 20;
const rounds = Number(process.argv[2] ?? 9);

const program = execFileSync("sh", ["-c", "command -v ansible-playbook"], { encoding: "utf8" }).trim();
const python = /^#! ?(\S+)/.exec(readFileSync(program, "utf8"))?.[1] ?? "python3";
const araPlugins = execFileSync(python, ["-m", "ara.setup.callback_plugins"], { encoding: "utf8" }).trim();

const folder = mkdtempSync(join(tmpdir(), "driftsift-bench-"));
mkdirSync(join(folder, "plugin"));
copyFileSync(new URL("../packages/callback/driftsift.py", import.meta.url), join(folder, "plugin/driftsift.py"));
const tasks = Array.from({ length: TASKS }, (_, n) =>
  n % 2
    ? { command: "uname" }
    : { lineinfile: { path: `${folder}/{{ inventory_hostname }}`, line: `n${n}`, create: true } },
);
const vars = { ansible_python_interpreter: python };
writeFileSync(join(folder, "site.yml"), JSON.stringify([{ hosts: "all", gather_facts: false, vars, tasks }]));

/** @type {Record<string, Record<string, string>>} */
const setups = {
  "no callback": {},
  driftsift: { ANSIBLE_CALLBACK_PLUGINS: join(folder, "plugin"), DRIFTSIFT_OUTPUT: join(folder, "run.jsonl") },
  ARA: { ANSIBLE_CALLBACK_PLUGINS: araPlugins },
};

/** @param {Record<string, string>} settings */
function measure(settings) {
  const env = { PATH: process.env.PATH, LANG: "C.UTF-8", HOME: folder, ANSIBLE_PIPELINING: "1", ...settings };
  const command = `ansible-playbook -i ${HOSTS}, -c local --diff site.yml > log 2>&1 && times`;
  const started = performance.now();
  const times = execFileSync("sh", ["-c", command], { cwd: folder, env, encoding: "utf8" });
  const wall = (performance.now() - started) / 1000;
  const cpu = [...times.matchAll(/(\d+)m([\d.]+)s/g)].reduce((sum, [, m, s]) => sum + Number(m) * 60 + Number(s), 0);
  return { wall, cpu };
}

try {
  const names = Object.keys(setups);
  // The first round converges the hosts and creates ARA's database. Each later one starts with another setup.
  const samples = Array.from({ length: rounds + 1 }, (_, round) => {
    const order = [...names.slice(round % names.length), ...names.slice(0, round % names.length)];
    return new Map(order.map((name) => [name, measure(setups[name] ?? {})]));
  }).slice(1);
  const recorded = readFileSync(join(folder, "run.jsonl"), "utf8").split('"event":"result"').length - 1;
  if (recorded !== (rounds + 1) * TASKS * HOSTS.length) throw new Error(`The plugin recorded ${recorded} results.`);

  /** @param {string} name @param {"wall" | "cpu"} clock */
  const cell = (name, clock) => {
    const seconds = (/** @type {string} */ setup) => samples.map((round) => round.get(setup)?.[clock] ?? Number.NaN);
    const base = seconds("no callback");
    const added = seconds(name).map((value, round) => (value / (base[round] ?? Number.NaN) - 1) * 100);
    const range = `${Math.min(...added).toFixed(1)} to ${Math.max(...added).toFixed(1)}`;
    return `${median(seconds(name)).toFixed(2)} s, ${median(added).toFixed(1)}% (${range})`;
  };
  console.log(`${TASKS * HOSTS.length} results, ${rounds} rounds: median time, and median added in a round (range)`);
  console.table(Object.fromEntries(names.map((name) => [name, { wall: cell(name, "wall"), cpu: cell(name, "cpu") }])));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
