// Commands that work on files. `rm` is missing on purpose: `state: absent` also removes what `rm` refuses to, such as a
// folder without `-r`, or `/` where a variable is empty.
import type { JsonObject } from "@driftsift/ansible";
import { type ModuleCall, type Translations, variableMark } from "./module-call.ts";
import { type Options, optionsOf } from "./options.ts";
import { isSignalFile } from "./purposes.ts";
import { substitutionOf } from "./sed.ts";

const file = (args: JsonObject): ModuleCall => ({ module: "file", args });
const modeOf = (mode: string) => (/^[0-7]{3}$/.test(mode) ? `0${mode}` : mode);
const lastPart = (path: string) => path.replace(/\/+$/, "").split("/").at(-1) ?? "";

/** The kernel's files and devices cannot be replaced or compared. */
export const isSpecialFile = (path: string) => /^\/(proc|sys|dev)\//.test(path);

const setgid = "A mode in digits clears a folder's setgid bit in the module, and not in the command.";
/** Only a folder that its owner can enter is of any use. */
const mayBeForFolder = (mode: string) => /^0?[1357][0-7]{2}$/.test(mode) || mode.includes(variableMark);

/** The module would give a mode or an owner to the parents that it creates too, so those are a second step. */
function directories(
  paths: readonly string[],
  { m: mode, o: owner, g: group }: Options["values"],
  dependsOnHost?: string,
): ModuleCall[] {
  const attributes = { ...(mode && { mode: modeOf(mode) }), ...(owner && { owner }), ...(group && { group }) };
  return paths.flatMap((path) => [
    file({ path, state: "directory" }),
    ...(Object.keys(attributes).length > 0
      ? [{ ...file({ path, state: "directory", ...attributes }), dependsOnHost }]
      : []),
  ]);
}

function attribute(words: readonly string[], argsOf: (value: string) => JsonObject | null): ModuleCall[] | null {
  const options = optionsOf(words, "R");
  const [value = "", ...paths] = options?.operands ?? [];
  const args = argsOf(value);
  if (!options || !args) return null;
  if (options.flags.includes("R"))
    return paths.map((path) => ({
      ...file({ path, ...args, recurse: true }),
      differs: "With `recurse`, the module creates a folder that is missing, where the command fails.",
    }));
  const dependsOnHost = args.mode && mayBeForFolder(value) ? setgid : undefined;
  return paths.map((path) => ({ ...file({ path, ...args }), dependsOnHost }));
}

function copyOf(operands: readonly string[], args: JsonObject, caveats: Partial<ModuleCall>): ModuleCall[] | null {
  const [src, dest, ...more] = operands;
  if (!src || !dest || more.length > 0 || operands.some(isSpecialFile)) return null;
  return [{ module: "copy", args: { src, dest, remote_src: true, ...args }, ...caveats }];
}

const extraction = (src: string | undefined, dest: string | undefined): ModuleCall[] | null =>
  src && dest && src !== "-" ? [{ module: "unarchive", args: { src, dest, remote_src: true } }] : null;

export const fileCommands: Translations = {
  mkdir(words) {
    const options = optionsOf(words, "p", "m");
    const dependsOnHost = "The command leaves the mode of a folder that is there, and the module sets it.";
    return options?.flags.includes("p") ? directories(options.operands, options.values, dependsOnHost) : null;
  },
  install(words) {
    const options = optionsOf(words, "d", "mog");
    if (!options) return null;
    const { m = "755", o: owner, g: group } = options.values;
    if (options.flags.includes("d")) return directories(options.operands, { ...options.values, m }, setgid);
    const differs =
      "`install` makes a new file, and the module keeps the old one's owner. Use `copy`, with an `owner` and a `group`.";
    return copyOf(
      options.operands,
      { mode: modeOf(m), ...(owner && group && { owner, group }) },
      owner && group ? {} : { differs },
    );
  },
  touch(words) {
    const paths = optionsOf(words, "")?.operands ?? [];
    return paths.map((path) => ({
      ...file({ path, state: "touch", access_time: "preserve", modification_time: "preserve" }),
      differs: isSignalFile(path) ? "Something may watch this file's time. If so, touch it in a handler." : undefined,
      warning: "The file's times no longer move.",
    }));
  },
  chmod: (words) => attribute(words, (mode) => ({ mode: modeOf(mode) })),
  chgrp: (words) => attribute(words, (group) => ({ group })),
  chown: (words) =>
    attribute(words, (value) => {
      const [owner, group] = value.split(":");
      // `app:` means the user's own group, whatever that is, and `app.www` may be a user and a group.
      return group === "" || /^[^:]*\.[^:]*$/.test(value) ? null : { ...(owner && { owner }), ...(group && { group }) };
    }),
  ln(words) {
    const options = optionsOf(words, "sfnT");
    const [src, target, ...more] = options?.operands ?? [];
    if (!options?.flags.includes("s") || !options.flags.includes("f") || !src || !target || more.length > 0)
      return null;
    const isFolder = target.endsWith("/");
    // A variable may hold a whole path.
    if (isFolder && /^\.*$|\uE001/.test(lastPart(src))) return null;
    const path = isFolder ? target + lastPart(src) : target;
    const namesTheLink = /[nT]/.test(options.flags) || lastPart(path) === lastPart(src);
    const dependsOnHost =
      "If the target is a folder, or a link to one, the command puts the link into it, and the module replaces it.";
    return [
      { ...file({ path, src, state: "link", force: true, follow: false }), ...(!namesTheLink && { dependsOnHost }) },
    ];
  },
  cp(words) {
    const options = optionsOf(words, "fp");
    const caveats = options?.flags.includes("p")
      ? { differs: "`cp -p` also copies the owner and the times. Use `copy`, with an `owner` and a `group`." }
      : { dependsOnHost: "`cp` leaves the mode of a file that is there, and the module copies the source's." };
    return copyOf(options?.operands ?? [], { mode: "preserve", follow: true }, caveats);
  },
  tar([first = "", ...words]) {
    const options = optionsOf([first.replace(/^-?/, "-"), ...words], "xzjJ", "fC");
    return options?.flags.includes("x") && options.operands.length === 0
      ? extraction(options.values.f, options.values.C ?? ".")
      : null;
  },
  unzip(words) {
    const options = optionsOf(words, "oq", "d");
    return options?.flags.includes("o") && options.operands.length === 1
      ? extraction(options.operands[0], options.values.d ?? ".")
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
    // Behind a second `-e` stands a script, and not a file.
    if (!options || /e.*e/.test(options.flags)) return null;
    const substitution = substitutionOf(script, /[Er]/.test(options.flags));
    const warning =
      "If the path is a symbolic link, the module edits what it points to, where `sed -i` replaced the link.";
    return substitution && paths.map((path) => ({ module: "replace", args: { path, ...substitution }, warning }));
  },
};
