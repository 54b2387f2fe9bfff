import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";

type Environment = NodeJS.ProcessEnv;

/** The environment in which Ansible loads our plugin as well as the user's own. */
export function recordingEnvironment(program: string, pluginFolder: string, output: string): Environment {
  // Gathering facts on the control machine would copy the token into the run.
  const { DRIFTSIFT_TOKEN: _token, ...environment } = process.env;
  return {
    // ansible-core 2.21 leaves out a module's arguments without this.
    ANSIBLE_INJECT_INVOCATION: "1",
    ...environment,
    ...(basename(program) === "ansible" && { ANSIBLE_LOAD_CALLBACK_PLUGINS: "1" }),
    ANSIBLE_CALLBACK_PLUGINS: [pluginFolder, ...callbackFolders(environment, process.cwd())].join(":"),
    DRIFTSIFT_OUTPUT: output,
  };
}

/**
 * Where Ansible would look for callbacks. The variable that adds ours overrides ansible.cfg, so this is repeated in
 * it. Asking `ansible-config` would add most of a second to every run.
 */
export function callbackFolders(environment: Environment, cwd: string): string[] {
  if (environment.ANSIBLE_CALLBACK_PLUGINS) return [environment.ANSIBLE_CALLBACK_PLUGINS];
  const file = configFile(environment, cwd);
  const defaults = file ? defaultsSection(readFileSync(file, "utf8")) : new Map<string, string>();
  // Ansible expands these itself. Any other path is relative to the file.
  const fromFile = (path: string) => (/^(?:[~$]|\{\{)/.test(path) ? path : resolve(dirname(file ?? cwd), path));
  const configured = defaults.get("callback_plugins");
  if (configured) return configured.split(":").filter(Boolean).map(fromFile);
  const home = environment.ANSIBLE_HOME || fromFile(defaults.get("home") ?? "~/.ansible");
  return [join(home, "plugins/callback"), "/usr/share/ansible/plugins/callback"];
}

/** The inventories that Ansible reads without `-i`, as absolute paths. */
export function configuredInventory(environment: Environment, cwd: string): string[] {
  const file = environment.ANSIBLE_INVENTORY ? undefined : configFile(environment, cwd);
  const sources = file ? defaultsSection(readFileSync(file, "utf8")).get("inventory") : environment.ANSIBLE_INVENTORY;
  return (sources?.split(",") ?? []).map((source) => resolve(file ? dirname(file) : cwd, source.trim()));
}

function configFile(environment: Environment, cwd: string): string | undefined {
  const home = environment.HOME || homedir();
  const named = environment.ANSIBLE_CONFIG && resolve(cwd, environment.ANSIBLE_CONFIG.replace(/^~(?=\/|$)/, home));
  // Ansible ignores the file in a folder that anyone can write to.
  const isShared = (statSync(cwd).mode & 0o002) !== 0;
  return [
    named && join(named, "ansible.cfg"),
    named,
    !isShared && join(cwd, "ansible.cfg"),
    join(home, ".ansible.cfg"),
    "/etc/ansible/ansible.cfg",
  ]
    .filter((path) => typeof path === "string")
    .find((path) => existsSync(path) && statSync(path).isFile());
}

/** As Python's configparser reads it: `=` or `:`, any case of key, and comments after ` ;`. */
function defaultsSection(text: string): Map<string, string> {
  const settings = new Map<string, string>();
  let section: string | undefined;
  for (const line of text.split("\n").map((whole) => whole.replace(/(?:^|\s);.*/, "").trim())) {
    section = /^\[(.+)\]/.exec(line)?.[1] ?? section;
    const [, key, value = ""] = /^(\w+)\s*[=:]\s*(.*)$/.exec(line) ?? [];
    if (key && section === "defaults") settings.set(key.toLowerCase(), value.replace(/^(["'])(.*)\1$/, "$2"));
  }
  return settings;
}
