import type { JsonObject } from "@driftsift/ansible";
import { clip } from "../text/wording.ts";
import type { Diffs } from "./diffs.ts";
import { stringOf, textOf } from "./json.ts";
import type { Module } from "./modules.ts";
import { bareName, packagesOf } from "./packages.ts";

export interface Target {
  /** As a person would name it. */
  readonly name: string;
  /** `kind:name` of each thing it manages. Tasks of any module and playbook meet at these. */
  readonly addresses: readonly string[];
  /** The part of it that the task owns: a line's pattern, an option, a block's marker. */
  readonly slot: string | null;
}

const slotArguments = ["section", "option", "regexp", "search_string", "marker", "name", "key", "domain", "limit_item"];
const nameArguments = ["name", "key", "db", "user", "repo", "id", "url", "username", "role", "port"];
/** Two things of one name are different things where these differ. */
const scopeArguments = [
  "kind",
  "namespace",
  "db",
  "login_db",
  "sysctl_file",
  "virtualenv",
  "scope",
  "xpath",
  "parents",
];

function joined(source: JsonObject | null, names: readonly string[]): string | null {
  let text = "";
  if (source) for (const name of names) if (source[name]) text += `${name}=${textOf(source[name])} `;
  return text ? clip(text, 300) : null;
}

function file(path: string, slot: string | null): Target {
  const name = clip(path.length > 1 && path.endsWith("/") ? path.slice(0, -1) : path, 1000);
  return { name, addresses: [`file:${name}`], slot };
}

export function targetOf(module: Module, data: JsonObject, args: JsonObject | null, diffs: Diffs): Target | null {
  const { family } = module;
  if (family === "command" || family === "stateless" || family === "probe") return null;
  const header = diffs.texts.length === 1 ? diffs.texts[0]?.path : null;
  if (family === "edit") {
    const slot = joined(args, slotArguments) ?? joined(args, ["line"]);
    const path = module.name === "cron" ? crontab(args, header) : (pathIn(args) ?? header ?? stringOf(data.keyfile));
    return path ? file(path, slot) : null;
  }
  if (family === "whole") {
    const path = stringOf(data.dest) ?? header ?? pathIn(args);
    return path ? file(path, null) : null;
  }
  const source = args ?? data;
  if (family === "package") {
    const names = packagesOf(source).slice(0, 200).map(bareName);
    const kind = /^(pipx?|npm|yarn|gem)$/.test(module.name) ? module.name + textOf(source.virtualenv ?? "") : "package";
    if (names.length === 0) return null;
    return { name: clip(names.join(", "), 200), addresses: names.map((name) => `${kind}:${name}`), slot: null };
  }
  const path = family === "service" ? null : (pathIn(source) ?? (family === "path" ? pathIn(data) : null));
  if (path && module.name !== "mount") return file(path, family === "path" ? null : joined(args, ["xpath", "name"]));
  const given = path ?? nameArguments.map((key) => source[key]).find((value) => value && typeof value !== "object");
  if (!given) return null;
  const name = clip(family === "service" ? textOf(given).replace(/\.service$/, "") : textOf(given), 300);
  const kind = family === "service" ? family : module.name;
  return { name, addresses: [`${kind}:${name}`], slot: family === "service" ? null : joined(args, scopeArguments) };
}

function pathIn(source: JsonObject | null): string | null {
  return source && (stringOf(source.path) ?? stringOf(source.dest));
}

function crontab(args: JsonObject | null, header: string | null | undefined): string | null {
  if (!args) return header ?? null;
  const name = stringOf(args.cron_file);
  if (name) return name.startsWith("/") ? name : `/etc/cron.d/${name}`;
  return args.user ? `crontab for user "${textOf(args.user)}"` : "crontab";
}
