// The modules that come with Ansible, do a command's work, and look first.
import type { JsonObject } from "@driftsift/ansible";
import { type Options, optionsOf } from "./options.ts";
import { lineAddedOnce, type PlainCall, plainCalls, programOf } from "./plain-script.ts";
import { isSignalFile } from "./purposes.ts";
import { substitutionOf } from "./sed.ts";

export interface ModuleCall {
  /** In `ansible.builtin`. */
  readonly module: string;
  readonly args: JsonObject;
}

/** The arguments that hold a path on the host. A link's `src` is its text, and may be relative. */
export const pathArguments = ({ module }: ModuleCall) => (module === "file" ? ["path"] : ["path", "src", "dest"]);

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

const copyOf = ([src, dest, ...more]: readonly string[], attributes: JsonObject): ModuleCall[] | null =>
  src && dest && more.length === 0 ? [{ module: "copy", args: { src, dest, remote_src: true, ...attributes } }] : null;

const extraction = (src: string | undefined, dest: string | undefined): ModuleCall[] | null =>
  src && dest ? [{ module: "unarchive", args: { src, dest, remote_src: true } }] : null;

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
    if (!options) return null;
    const { m = "755", o: owner, g: group } = options.values;
    if (options.flags.includes("d")) return directories(options.operands, { ...options.values, m });
    return copyOf(options.operands, { mode: modeOf(m), ...(owner && { owner }), ...(group && { group }) });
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
  cp: (words) => copyOf(optionsOf(words, "fp")?.operands ?? [], { mode: "preserve" }),
  tar([first = "", ...words]) {
    const options = optionsOf([first.replace(/^-?/, "-"), ...words], "xzjJ", "fC");
    return options?.flags.includes("x") && options.operands.length === 0
      ? extraction(options.values.f, options.values.C)
      : null;
  },
  unzip(words) {
    const options = optionsOf(words, "oq", "d");
    return options?.flags.includes("o") && options.operands.length === 1
      ? extraction(options.operands[0], options.values.d)
      : null;
  },
  sed(words) {
    // Letters behind `-i` are a backup's suffix.
    const options = words.includes("-i")
      ? optionsOf(
          words.filter((word) => word !== "-i"),
          "Ere",
        )
      : null;
    const [script = "", ...paths] = options?.operands ?? [];
    const substitution = options && substitutionOf(script, /[Er]/.test(options.flags));
    return substitution && paths.map((path) => ({ module: "replace", args: { path, ...substitution } }));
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

function moduleCallsFor(call: PlainCall): ModuleCall[] | null {
  const [program, words, dest] = [programOf(call), call.words.slice(1), call.output];
  if (dest === undefined) return (Object.hasOwn(programs, program) && programs[program]?.(words)) || null;
  // Shells differ in what `echo` makes of options and backslashes, and the kernel's files cannot be replaced.
  const isPlainText = program === "echo" && !/^-|\\/.test(words.join(" ")) && !/^\/(proc|sys|dev)\//.test(dest);
  return isPlainText ? [{ module: "copy", args: { content: `${words.join(" ")}\n`, dest, follow: true } }] : null;
}

/** Null unless one module can do all of it. */
export function equivalentOf(script: string): ModuleCall[] | null {
  const added = lineAddedOnce(script);
  if (added) return [{ module: "lineinfile", args: { path: added.path, line: added.line, create: true } }];
  const each = (plainCalls(script) ?? []).map(moduleCallsFor);
  const all = each.flatMap((steps) => steps ?? []);
  const isWhole = each.every((steps) => steps?.length) && new Set(all.map(({ module }) => module)).size === 1;
  return isWhole ? all : null;
}
