import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const fromRoot = (path: string) => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));

export const historyRuns = (name: string, ...numbers: number[]) =>
  numbers.map((number) => fromRoot(`fixtures/histories/${name}/${String(number).padStart(2, "0")}.json.gz`));

export const input = (name: string) => fromRoot(`fixtures/inputs/${name}.gz`);

export const PLAYBOOK = ["ansible-playbook", "site.yml", "--diff"];

/** A scratch checkout with a local fleet. Each host keeps its files under `fleet/<host>`. */
export class Workspace {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), "driftsift-cli-")));
  /** Nothing of the developer's, or of the CI system that runs these tests. */
  readonly env: Record<string, string | undefined> = {
    PATH: process.env.PATH,
    LANG: "C.UTF-8",
    HOME: this.folder,
    ANSIBLE_REMOTE_TMP: this.path("tmp"),
    DRIFTSIFT_SPOOL_DIR: this.path("spool"),
  };

  constructor(hosts = ["web1"]) {
    onTestFinished(() => rmSync(this.folder, { recursive: true, force: true }));
    for (const host of hosts) mkdirSync(this.path(`fleet/${host}`), { recursive: true });
    this.write(
      "ansible.cfg",
      "[defaults]\ninventory = hosts.ini\ngathering = explicit\n[connection]\npipelining = true\n",
    );
    const variables = [
      "ansible_connection=local",
      'ansible_python_interpreter="{{ ansible_playbook_python }}"',
      'root="{{ playbook_dir }}/fleet/{{ inventory_hostname }}"',
    ];
    this.write("hosts.ini", [...hosts, "[all:vars]", ...variables, ""].join("\n"));
  }

  path(name: string) {
    return join(this.folder, name);
  }

  write(name: string, text: string) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
  }

  read(name: string) {
    return readFileSync(this.path(name), "utf8");
  }

  /** Writes site.yml with one task a line, the first on line 3. */
  tasks(...tasks: string[]) {
    this.write("site.yml", `- hosts: all\n  tasks:\n${tasks.map((task) => `    - ${task}\n`).join("")}`);
  }

  spooled() {
    return existsSync(this.path("spool"))
      ? readdirSync(this.path("spool")).map((name) => this.path(`spool/${name}`))
      : [];
  }

  /** In a process group of its own, as a terminal or a CI runner would start it. */
  start([program = "", ...args]: string[], stdin?: Buffer) {
    const child = spawn(program, args, { cwd: this.folder, env: this.env, detached: true });
    child.stdin.end(stdin);
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (chunk) => {
        output[name] += chunk;
      });
    }
    return { pid: Number(child.pid), output, done: once(child, "close").then(([status]) => ({ status, ...output })) };
  }

  shell(command: string) {
    return this.start(["sh", "-c", command]).done;
  }

  startCli(args: string[], stdin?: Buffer) {
    return this.start([process.execPath, fromRoot("dist/cli.js"), ...args], stdin);
  }

  cli(...args: string[]) {
    return this.startCli(args).done;
  }
}
