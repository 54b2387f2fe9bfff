// The modules that come with Ansible, do a command's work, and look first.
import type { JsonObject } from "@driftsift/ansible";
import { fileCommands, isSpecialFile } from "./file-equivalents.ts";
import { type ModuleCall, type Translations, variableMark } from "./module-call.ts";
import { optionsOf } from "./options.ts";
import { lineAddedOnce, type PlainCall, plainCalls, programOf } from "./plain-script.ts";
import { settingCommands } from "./setting-equivalents.ts";

/** No version, release, file or pattern, and no sign at the end that turns the verb round. */
const isPackageName = (word: string) => /^[\w\uE001][\w.+:\uE001-]*$/.test(word) && !/(-|\.deb)$/.test(word);

function packages(words: readonly string[]): ModuleCall[] | null {
  const { flags = "", operands: [verb, ...name] = [] } = optionsOf(words, "yq") ?? {};
  if (verb === "update" && name.length === 0) return [{ module: "apt", args: { update_cache: true } }];
  // `install` also upgrades a package that is there.
  const state = verb === "install" ? "latest" : verb === "remove" ? "absent" : null;
  if (!state || name.length === 0 || !name.every(isPackageName)) return null;
  const differs = "Without `-y` the command stops where other packages would come or go, and the module does not.";
  return [{ module: "apt", args: { name, state }, ...(!flags.includes("y") && { differs }) }];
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

const programs: Translations = {
  ...fileCommands,
  ...settingCommands,
  service([name = "", verb = "", ...more]) {
    const state = /^(start|stop)$/.test(verb) && more.length === 0 ? unitStates[verb] : undefined;
    return state ? [{ module: "service", args: { name, ...state } }] : null;
  },
  "apt-get": packages,
  apt: packages,
  systemctl(words) {
    if (words.join(" ") === "daemon-reload")
      return [{ module: "systemd", args: { daemon_reload: true }, neverChanges: true }];
    const now = words.includes("--now") ? " --now" : "";
    const [verb, ...units] = words.filter((word) => word !== "--now");
    const state = unitStates[`${verb}${now}`];
    if (!state || units.some((unit) => /^-|[/*?[]/.test(unit))) return null;
    return units.map((name) => ({ module: "systemd", args: { name, ...state } }));
  },
  usermod(words) {
    const options = optionsOf(words, "a", "G");
    const [name] = options?.operands ?? [];
    const groups = options?.flags.includes("a") ? options.values.G : undefined;
    return name && groups ? [{ module: "user", args: { name, groups, append: true, create_home: false } }] : null;
  },
};

const throughShell = "The shell may take quotes or spaces out of a variable's value, and the module does not.";
const partOfLine = "`grep` also finds the text inside another line, such as a comment, and the module does not.";

function moduleCallsFor(call: PlainCall): ModuleCall[] | null {
  const [program, words, dest] = [programOf(call), call.words.slice(1), call.output];
  if (dest === undefined) return (Object.hasOwn(programs, program) && programs[program]?.(words)) || null;
  const text = words.join(" ");
  // Shells differ in what `echo` makes of options and backslashes.
  if (program !== "echo" || /^-|\\/.test(text) || isSpecialFile(dest)) return null;
  const dependsOnHost = text.includes(variableMark) ? throughShell : undefined;
  return [{ module: "copy", args: { content: `${text}\n`, dest, follow: true }, dependsOnHost }];
}

/** A file that is written and then given a mode or an owner is one `copy`. */
function withAttributesFolded(steps: readonly ModuleCall[]): ModuleCall[] {
  const folded: ModuleCall[] = [];
  for (const step of steps) {
    const { path, ...attributes } = step.args;
    const at = folded.findLastIndex(({ args }) => "content" in args && args.dest === path);
    const written = folded[at];
    // A symbolic mode builds on the one before it, so it cannot take that one's place.
    const replaces = !written?.args.mode || !attributes.mode || /^\d+$/.test(String(attributes.mode));
    const setsAttributes = step.module === "file" && !attributes.state && !attributes.recurse;
    // A step in between could read the file as it was.
    const followsWrite = folded.slice(at).every(({ args }) => "content" in args);
    if (written && followsWrite && setsAttributes && replaces)
      folded[at] = { ...written, args: { ...written.args, ...attributes } };
    else folded.push(step);
  }
  return folded;
}

/** Null unless one module can do all of it. */
export function equivalentOf(script: string): ModuleCall[] | null {
  const added = lineAddedOnce(script);
  if (added) {
    const { path, line, isWholeLine } = added;
    const dependsOnHost = line.includes(variableMark) ? throughShell : isWholeLine ? undefined : partOfLine;
    return [{ module: "lineinfile", args: { path, line, create: true }, dependsOnHost }];
  }
  const each = (plainCalls(script) ?? []).map(moduleCallsFor);
  const all = withAttributesFolded(each.flatMap((steps) => steps ?? []));
  const isWhole = each.every((steps) => steps?.length) && new Set(all.map(({ module }) => module)).size === 1;
  return isWhole ? all : null;
}
