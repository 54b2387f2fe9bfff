import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Debian keeps PostgreSQL's server programs off the PATH. */
function postgresFolders() {
  const base = "/usr/lib/postgresql";
  return existsSync(base) ? readdirSync(base).map((version) => join(base, version, "bin")) : [];
}

/** @param {string} program */
export function findProgram(program) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...postgresFolders()];
  return folders.map((folder) => join(folder, program)).find(existsSync);
}

/**
 * Ends the process unless every program is there.
 * @param {Record<string, string>} programs How to get each.
 * @param {string} [shortcut] How to get them all.
 */
export function requirePrograms(programs, shortcut) {
  const missing = Object.entries(programs).filter(([program]) => !findProgram(program));
  if (!missing.length) return;
  console.error("These programs are needed, and are not on the PATH:\n");
  for (const [program, remedy] of missing) console.error(`  ${program.padEnd(18)}${remedy}`);
  if (shortcut) console.error(`\n${shortcut}`);
  process.exit(1);
}
