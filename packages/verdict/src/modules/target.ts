import type { JsonObject } from "@driftsift/ansible";
import { clip } from "../text/wording.ts";
import type { Diffs } from "./diffs.ts";
import { stringOf, textOf } from "./values.ts";

/** The thing that a task manages. */
export interface Target {
  /** As a person would name it. */
  readonly name: string;
  /** `kind:name` of each thing it manages. Tasks of any module and playbook meet at these. */
  readonly addresses: readonly string[];
  /** The part of it that the task owns: a line's pattern, an option, a block's marker. */
  readonly part: string | null;
}

export const isFile = (address: string | undefined) => address?.startsWith("file:") === true;
export const nameIn = (address: string) => address.slice(address.indexOf(":") + 1);

/** `name=value` for each of the named arguments that is set. */
export function partOf(args: JsonObject | null, names: readonly string[]): string | null {
  let text = "";
  if (args) for (const name of names) if (args[name]) text += `${name}=${textOf(args[name])} `;
  return text ? clip(text, 300) : null;
}

export function fileTarget(path: string | null | undefined, part: string | null = null): Target | null {
  if (!path) return null;
  const name = clip(path.length > 1 && path.endsWith("/") ? path.slice(0, -1) : path, 1000);
  return { name, addresses: [`file:${name}`], part };
}

export function namedTarget(kind: string, given: string | null, part: string | null = null): Target | null {
  if (!given) return null;
  const name = clip(given, 300);
  return { name, addresses: [`${kind}:${name}`], part };
}

export const pathIn = (source: JsonObject | null) => source && (stringOf(source.path) ?? stringOf(source.dest));

/** The file that the result's one diff is of. */
export const pathInDiff = ({ texts }: Diffs) => (texts.length === 1 ? (texts[0]?.path ?? null) : null);

const nameArguments = ["name", "key", "db", "user", "repo", "id", "url", "username", "role", "port"];

export function nameAmong(source: JsonObject): string | null {
  const given = nameArguments.map((key) => source[key]).find((value) => value && typeof value !== "object");
  return given ? textOf(given) : null;
}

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

/** By the names that most modules give their arguments. `kind` keeps one module's things apart from another's. */
export function usualTarget(kind: string, data: JsonObject, args: JsonObject | null): Target | null {
  const source = args ?? data;
  return (
    fileTarget(pathIn(source), partOf(args, ["xpath", "name"])) ??
    namedTarget(kind, nameAmong(source), partOf(args, scopeArguments))
  );
}

/** The address that stands for every thing of a kind, for a write that wipes them all. */
export const everyOne = (kind: string) => `every:${kind}`;
export const kindIn = (address: string) => address.slice(0, address.indexOf(":"));
