import type { Json, JsonObject } from "@driftsift/ansible";
import { digestOf } from "../text/hash.ts";

/** What a task asks for, as `name: value` lines. */
export interface Asked {
  readonly lines: string;
  /** How many arguments the module has, which a new Ansible release may change; or `echoed`. */
  readonly shape: number;
}

/** The shape of what a result says of itself when it has no `invocation`: a part of the request at most. */
export const echoed = -1;

/** These say how to do the job, not what the host should become. */
const means =
  /^(_|login_|url_(user|pass)|update_cache_retr|ssh_key_comment$)|(_time_format|timeout|retries)$|^(backup|validate|validate_certs|unsafe_writes|encoding|sleep|http_agent|use_proxy|use_netrc|io_buffer_size|decrypt|dpkg_options|auto_install_module_deps|cache_valid_time|tmp_dest|provider)$/;
const isMeans = new Map<string, boolean>();

const echoes = ["name", "state", "enabled", "shell", "home", "comment", "groups", "version", "url", "query"];
const temporary = /[^\s"'=]{0,300}\/(?:ansible-(?:tmp|local|moduletmp)-|ansible[._][\w-]{6,})[^\s"']*/g;
const longestValue = 240;
const mostLines = 200;

/** Every argument that is set and asks for a state, apart from those that `except` matches. */
export function askedByArguments(args: JsonObject, except?: RegExp): Asked {
  let lines = "";
  let shape = 0;
  for (const name in args) {
    shape++;
    const value = args[name];
    if (value === null || except?.test(name) || saysHow(name)) continue;
    if (value !== false || name === "enabled" || name === "value") lines += line(name, value);
  }
  return { lines, shape };
}

export function askedByEcho(data: JsonObject): Asked | null {
  const lines = picked(data, echoes);
  return lines ? { lines, shape: echoed } : null;
}

function saysHow(name: string): boolean {
  let answer = isMeans.get(name);
  if (answer === undefined) {
    answer = means.test(name);
    if (isMeans.size < 5000) isMeans.set(name, answer);
  }
  return answer;
}

export function picked(source: JsonObject | null, names: readonly string[]): string {
  let lines = "";
  if (source) for (const name of names) lines += line(name, source[name]);
  return lines;
}

export function line(name: string, value: Json | undefined): string {
  if (value === null || value === undefined || value === "") return "";
  // YAML reads an unquoted 0440 as a number.
  if (name === "mode" && typeof value === "number" && value <= 0o7777)
    return single(name, value.toString(8).padStart(4, "0"));
  if (typeof value !== "object") {
    const text = String(value);
    if (text.includes("\n"))
      return bounded(
        name,
        text.split("\n").map((part) => single(name, part)),
      );
    return single(name, text);
  }
  if (Array.isArray(value))
    return bounded(
      name,
      value.map((entry) => line(name, entry)),
    );
  return bounded(
    name,
    Object.entries(value).map(([key, entry]) => line(`${name}.${key}`, entry === "" ? '""' : entry)),
  );
}

function single(name: string, value: string): string {
  const text = value.length < 4000 && value.includes("/ansible") ? value.replace(temporary, "(temporary)") : value;
  return `${name}: ${text.length > longestValue ? `${text.slice(0, 200).toWellFormed()}… ${digestOf(text)}` : text}\n`;
}

function bounded(name: string, lines: readonly string[]): string {
  const all = lines.join("");
  return lines.length > mostLines || all.length > 8000 ? `${name}: (long) ${digestOf(all)}\n` : all;
}

/** Ansible masked a value, or put the path of a temporary copy in its place, so equal lines may be different requests. */
export const hidesValues = (lines: string) =>
  /_NO_LOG_|\$REDACTED\$|\*{8}|^(requirements: |deb: \(temporary\))/m.test(lines);

export const nameOfLine = (text: string) => text.slice(0, text.indexOf(": "));

export function valuesIn(lines: string | undefined, name: string): string[] {
  const prefix = `${name}: `;
  if (!lines?.includes(prefix)) return [];
  return lines
    .split("\n")
    .filter((text) => text.startsWith(prefix))
    .map((text) => text.slice(prefix.length));
}
