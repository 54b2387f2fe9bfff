// What does a command's work and also looks first: a module that comes with Ansible, or `creates`.
import type { JsonObject } from "@driftsift/ansible";
import type { PlainCall } from "./plain-script.ts";

export interface ModuleCall {
  /** In `ansible.builtin`. */
  readonly module: string;
  readonly args: JsonObject;
}

/** The arguments above that hold a path on the host. A link's `src` is its text, and may be relative. */
export const pathArguments = ({ module }: ModuleCall) => (module === "copy" ? ["src", "dest"] : ["path"]);

/** Touching one of these is how a program is told to reload, or that something has just been done. */
export const isSignalFile = (path: string) =>
  /(restart|reload|heartbeat|trigger|last[-_.]?(run|deploy|success))[^/]*$|\.wsgi$|\/wsgi\.py$/i.test(path);

interface Options {
  readonly flags: string;
  readonly values: Readonly<Record<string, string | undefined>>;
  readonly operands: readonly string[];
}

const longOptions: Readonly<Record<string, string>> = {
  "--parents": "-p",
  "--recursive": "-R",
  "--force": "-f",
  "--symbolic": "-s",
  "--yes": "-y",
  "--verbose": "-v",
};

/** Null if it has an option that is in neither list. */
function optionsOf(words: readonly string[], flagLetters: string, valueLetters = ""): Options | null {
  const rest = words.map((word) => longOptions[word] ?? word);
  const options = { flags: "", values: {} as Record<string, string | undefined>, operands: [] as string[] };
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, flags = "", letter, value] =
      new RegExp(`^-([${flagLetters}v]*)(?:([${valueLetters}])(.*))?$`).exec(word) ?? [];
    if (!word.startsWith("-")) options.operands.push(word);
    else if (!flags && !letter) return null;
    options.flags += flags;
    if (letter) options.values[letter] = value || rest.shift();
  }
  return options;
}

const file = (args: JsonObject): ModuleCall => ({ module: "file", args });
const modeOf = (mode: string) => (/^[0-7]{3}$/.test(mode) ? `0${mode}` : mode);
const recursion = (flags: string) => (flags.includes("R") ? { state: "directory", recurse: true, follow: false } : {});

/** The module would give a mode or an owner to the parents that it creates too, so those are a second step. */
function directories(paths: readonly string[], { m: mode, o: owner, g: group }: Options["values"]): ModuleCall[] {
  const attributes = { ...(mode && { mode: modeOf(mode) }), ...(owner && { owner }), ...(group && { group }) };
  return paths.flatMap((path) => [
    file({ path, state: "directory" }),
    ...(Object.keys(attributes).length > 0 ? [file({ path, state: "directory", ...attributes })] : []),
  ]);
}

function attribute(words: readonly string[], argsOf: (value: string) => JsonObject | null): ModuleCall[] | null {
  const options = optionsOf(words, "R");
  const [value = "", ...paths] = options?.operands ?? [];
  const args = argsOf(value);
  return options && args && paths.map((path) => file({ path, ...args, ...recursion(options.flags) }));
}

function packages(words: readonly string[]): ModuleCall[] | null {
  const [verb, ...name] = optionsOf(words, "yq")?.operands ?? [];
  if (verb === "update" && name.length === 0) return [{ module: "apt", args: { update_cache: true } }];
  // `install` also upgrades a package that is there.
  const state = verb === "install" ? "latest" : verb === "remove" ? "absent" : null;
  return state && name.length > 0 ? [{ module: "apt", args: { name, state } }] : null;
}

const unitStates: Readonly<Record<string, JsonObject>> = {
  start: { state: "started" },
  stop: { state: "stopped" },
  enable: { enabled: true },
  disable: { enabled: false },
  "enable --now": { enabled: true, state: "started" },
  "disable --now": { enabled: false, state: "stopped" },
  mask: { masked: true },
};

const programs: Readonly<Record<string, (words: readonly string[]) => ModuleCall[] | null>> = {
  mkdir(words) {
    const options = optionsOf(words, "p", "m");
    return options?.flags.includes("p") ? directories(options.operands, options.values) : null;
  },
  install(words) {
    const options = optionsOf(words, "d", "mog");
    return options?.flags.includes("d") ? directories(options.operands, { m: "755", ...options.values }) : null;
  },
  touch(words) {
    const paths = optionsOf(words, "")?.operands;
    if (!paths || paths.some(isSignalFile)) return null;
    return paths.map((path) => file({ path, state: "touch", access_time: "preserve", modification_time: "preserve" }));
  },
  chmod: (words) => attribute(words, (mode) => ({ mode: modeOf(mode) })),
  chgrp: (words) => attribute(words, (group) => ({ group })),
  chown: (words) =>
    attribute(words, (value) => {
      const [owner, group] = value.split(":");
      // `app:` means the user's own group, whatever that is.
      return group === "" ? null : { ...(owner && { owner }), ...(group && { group }) };
    }),
  ln(words) {
    const options = optionsOf(words, "sfnT");
    const [src, path, ...more] = options?.operands ?? [];
    const isLink = options?.flags.includes("s") && options.flags.includes("f");
    if (!isLink || !src || !path || more.length > 0 || path.endsWith("/")) return null;
    return [file({ path, src, state: "link", force: true, follow: false })];
  },
  rm(words) {
    const options = optionsOf(words, "frR");
    return options?.flags.includes("f") ? options.operands.map((path) => file({ path, state: "absent" })) : null;
  },
  cp(words) {
    const [src, dest, ...more] = optionsOf(words, "fp")?.operands ?? [];
    return src && dest && more.length === 0
      ? [{ module: "copy", args: { src, dest, remote_src: true, mode: "preserve" } }]
      : null;
  },
  "apt-get": packages,
  apt: packages,
  systemctl(words) {
    const now = words.includes("--now") ? " --now" : "";
    const [verb, ...units] = words.filter((word) => word !== "--now");
    const state = unitStates[`${verb}${now}`];
    if (!state || units.some((unit) => unit.startsWith("-"))) return null;
    return units.map((name) => ({ module: "systemd", args: { name, ...state } }));
  },
  usermod(words) {
    const options = optionsOf(words, "a", "G");
    const [name] = options?.operands ?? [];
    const groups = options?.flags.includes("a") ? options.values.G : undefined;
    return name && groups ? [{ module: "user", args: { name, groups, append: true } }] : null;
  },
};

const programOf = ({ words: [path = ""] }: PlainCall) => path.replace(/^(\/usr)?\/s?bin\//, "");

function moduleCallsFor(call: PlainCall): ModuleCall[] | null {
  const [program, words, dest] = [programOf(call), call.words.slice(1), call.output];
  if (dest === undefined) return (Object.hasOwn(programs, program) && programs[program]?.(words)) || null;
  // Shells differ in what `echo` makes of options and backslashes, and the kernel's files cannot be replaced.
  const isPlainText = program === "echo" && !/^-|\\/.test(words.join(" ")) && !/^\/(proc|sys|dev)\//.test(dest);
  return isPlainText ? [{ module: "copy", args: { content: `${words.join(" ")}\n`, dest, follow: true } }] : null;
}

/** Null unless one module can do all of it. */
export function equivalentOf(calls: readonly PlainCall[]): ModuleCall[] | null {
  const each = calls.map(moduleCallsFor);
  const all = each.flatMap((steps) => steps ?? []);
  const isWhole = each.every((steps) => steps?.length) && new Set(all.map(({ module }) => module)).size === 1;
  return isWhole ? all : null;
}

/**
 * The path that shows a command's work to be done for good. That holds for a folder, and for what is random by design,
 * such as a key. It does not hold for a file that is made from something else, which may change.
 */
export function pathCreatedBy(call: PlainCall): string | undefined {
  const words = call.words.slice(1);
  const line = `${programOf(call)} ${words.join(" ")}`;
  const after = (option: string) => (words.includes(option) ? words[words.indexOf(option) + 1] : undefined);
  if (/^openssl (genrsa|genpkey|dhparam|rand|ecparam .*-genkey|req .*-newkey) /.test(`${line} `))
    return after("-out") ?? call.output;
  if (/^ssh-keygen .*-t /.test(line)) return after("-f");
  if (/^(python[\d.]* -m venv|virtualenv) [^-]\S*$/.test(line)) return `${words.at(-1)}/pyvenv.cfg`;
  if (/^git init( --bare| -q| --quiet)* [^-]\S*$/.test(line))
    return `${words.at(-1)}${words.includes("--bare") ? "" : "/.git"}/HEAD`;
  const folders = programOf(call) === "mkdir" ? optionsOf(words, "p", "m")?.operands : undefined;
  return folders?.length === 1 ? folders[0] : undefined;
}

/** The service that a command restarts or reloads. */
export function serviceRestartedBy(call: PlainCall): string | undefined {
  const line = `${programOf(call)} ${call.words.slice(1).join(" ")}`;
  const verb = "(?:restart|reload|reload-or-restart|force-reload)";
  const forms = [
    `^(?:systemctl|supervisorctl) ${verb} (\\S+)$`,
    `^(?:service |/etc/init\\.d/)(\\S+) ${verb}$`,
    "^(nginx) -s reload$",
  ];
  return forms.map((form) => new RegExp(form).exec(line)?.[1]).find(Boolean);
}
