// Installs and builds, unless that was done for the files as they are now. It imports no dependency: there may be none yet.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a command in the checkout, and ends this process if it fails.
 * @param {string} command
 * @param {string[]} args
 */
export function run(command, ...args) {
  // On Windows npm and npx are batch files.
  const shell = process.platform === "win32" && command.startsWith("np");
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: "inherit", shell });
  if (status === 0) return;
  console.error(`\n${[command, ...args].join(" ")} failed${error ? `: ${error.message}` : "."}`);
  process.exit(status ?? 1);
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  const entries = readdirSync(join(root, path), { withFileTypes: true });
  return entries
    .filter(({ name }) => name !== "node_modules" && name !== "__pycache__")
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(join(path, entry.name)) : [join(path, entry.name)]))
    .sort();
}

/**
 * @param {string} stamp Where the digest of the inputs is noted.
 * @param {() => string[]} inputs
 */
function step(stamp, inputs) {
  const file = join(root, stamp);
  function digest() {
    // better-sqlite3 is compiled for one major version of Node.
    const hash = createHash("sha256").update(process.versions.modules);
    for (const input of inputs()) hash.update(input).update(readFileSync(join(root, input)));
    return hash.digest("hex");
  }
  return {
    isDone: () => existsSync(file) && readFileSync(file, "utf8") === digest(),
    markDone: () => writeFileSync(file, digest()),
    markUndone: () => rmSync(file, { force: true }),
  };
}

const manifests = () => ["package.json", "package-lock.json"];
export const install = step("node_modules/.driftsift-installed", manifests);
export const build = step("dist/.built", () => [
  ...manifests(),
  "scripts/bundles.mjs",
  ...["apps", "packages"].flatMap(filesUnder),
]);

export function getReady() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19) || major === 21 || (major === 22 && minor < 12)) {
    console.error(`driftsift needs Node 20.19, 22.12 or later, and this is ${process.version}.`);
    process.exit(1);
  }
  if (!install.isDone()) {
    console.error("Installing dependencies. Where SQLite has to be compiled, this takes up to ten minutes.");
    // With NODE_ENV=production, npm would leave out the tools that the build needs.
    run("npm", "ci", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error");
    install.markDone();
  }
  if (!build.isDone()) {
    console.error("Building.");
    run(process.execPath, "scripts/build.mjs");
  }
}
