// Commands that set one thing, whose modules are in a collection that the controller may not have.
import type { JsonObject } from "@driftsift/ansible";
import type { ModuleCall, Translations } from "./module-call.ts";

const collection = "community.general";
const general = (module: string, args: JsonObject): ModuleCall[] => [
  {
    module,
    collection,
    args,
    dependsOnHost: `The module is in \`${collection}\`, which may not be installed.`,
    warning: `The playbook now needs the collection \`${collection}\`.`,
  },
];

const areValues = (words: readonly string[], count: number) =>
  words.length === count && words.every((word) => /^[^-]/.test(word));

export const settingCommands: Translations = {
  git([verb, scope = "", ...rest]) {
    const [name = "", value = ""] = rest;
    const isSetting = verb === "config" && /^--(global|system)$/.test(scope) && areValues(rest, 2);
    return isSetting ? general("git_config", { name, value, scope: scope.slice(2) }) : null;
  },
  timedatectl: ([verb, ...rest]) =>
    verb === "set-timezone" && areValues(rest, 1) ? general("timezone", { name: rest[0] ?? "" }) : null,
  "update-alternatives"([verb, ...rest]) {
    const [name = "", path = ""] = rest;
    return verb === "--set" && areValues(rest, 2) ? general("alternatives", { name, path }) : null;
  },
  ufw([rule = "", ...words]) {
    if (rule === "default") {
      const [policy = "", direction = "incoming"] = words;
      return words.length === 1 || words.length === 2 ? general("ufw", { default: policy, direction }) : null;
    }
    const [what = "", ...more] = words[0] === "in" ? words.slice(1) : words;
    if (!/^(allow|deny|limit)$/.test(rule) || more.length > 0) return null;
    const [, port, proto] = /^([\d:,\uE001]+)(?:\/(tcp|udp))?$/.exec(what) ?? [];
    if (port) return general("ufw", { rule, port, ...(proto && { proto }) });
    // Profiles have capitals, and the names in /etc/services do not.
    if (/^[A-Z]/.test(what)) return general("ufw", { rule, name: what });
    return /^[a-z]+$/.test(what) ? general("ufw", { rule, port: what }) : null;
  },
};
