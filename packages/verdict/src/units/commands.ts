import type { JsonObject } from "@driftsift/ansible";
import { lineHash } from "../text/hash.ts";
import { stringOf, textOf } from "./json.ts";
import type { Unit } from "./unit.ts";

export function commandOf(data: JsonObject, args: JsonObject | null): string | null {
  const given = data.cmd ?? data.command ?? args?._raw_params ?? args?.cmd ?? args?.argv ?? args?.script;
  return Array.isArray(given) ? given.map(textOf).join(" ") : stringOf(given);
}

/** A hash of what a command printed, where it ran. */
export function outputOf({ module, data, tell }: Unit): string | undefined {
  if (module.family !== "command" || tell === "check" || !data.start) return undefined;
  return lineHash(`${data.rc} ${stringOf(data.stdout)?.slice(0, 2000) ?? ""}`);
}

const longestCommand = 20_000;

/** Each simple command of a pipeline or list, as words. Quoted text stays one word. */
function stagesOf(command: string): string[][] {
  const stages: string[][] = [[]];
  const text = command.slice(0, longestCommand).replace(/\d?>&\d|[\d&]?>>? ?\/dev\/null/g, " ");
  for (const [word] of text.matchAll(/(?:"[^"]*"|'[^']*'|[^\s|;&>"'])+|>>?|[|;&\n]+/g)) {
    if (/^[|;&\n]/.test(word)) stages.push([]);
    else stages.at(-1)?.push(word.replace(/^(["'])(.*)\1$/s, "$2"));
  }
  return stages
    .map((words) =>
      words.slice(
        Math.max(
          0,
          words.findIndex((word) => !/^(sudo|env|\w+=.*)$/s.test(word)),
        ),
      ),
    )
    .filter((words) => words.length > 0);
}

const programOf = (words: readonly string[]) => words[0]?.slice(words[0].lastIndexOf("/") + 1) ?? "";

const reader =
  /^(cat|head|tail|[ez]?grep|wc|cut|tr|uniq|jq|ls|stat|test|\[|id|whoami|uname|uptime|df|du|free|ps|pgrep|which|getent|readlink|realpath|echo|printf|printenv|pwd|true|false|cd|set|diff|cmp|lsblk|blkid|findmnt|lsmod|lscpu|nproc|lsb_release|dpkg-query|getenforce|ss|netstat|dig|(md5|sha\d+)sum|(Get|Test|Select|Where|Measure)-\w+)$/;
const readingVerb = /^(version|status|show|list|get|info|inspect|describe|is-active|is-enabled|rev-parse|ps)$/;
const writer =
  /^(rm|rmdir|mv|cp|ln|mkdir|touch|tee|chmod|chown|chgrp|truncate|install|dd|useradd|usermod|(Set|New|Remove|Add)-\w+)$/;
const editsInPlace = (words: readonly string[]) =>
  /^(sed|perl)$/.test(programOf(words)) && words.some((word) => /^(-[a-zA-Z]{0,3}i|--in-place)/.test(word));

function stageReads(words: readonly string[]): boolean {
  const [, first, second] = words;
  const program = programOf(words);
  if (words.some((word) => word.startsWith(">") || /\$\(|`/.test(word)) || writer.test(program)) return false;
  if (reader.test(program)) return true;
  if (/^(date|hostname)$/.test(program)) return words.slice(1).every((word) => /^(\+|-[ufI]$)/.test(word));
  if (/^(rpm|dpkg|nginx|sshd)$/.test(program) && /^-(q\w*|l|s|t|T|v|V)$/.test(first ?? "")) {
    return first !== "-s" || program === "dpkg";
  }
  if (program === "command") return first === "-v";
  if (/^(--version|-version|--help)$/.test(first ?? "")) return second === undefined;
  return readingVerb.test(first ?? "") && !/^(go|npm|yarn)$/.test(program);
}

/** True only when every part is known to read. An unknown program may write. */
export function onlyReads(command: string): boolean {
  const stages = stagesOf(command);
  return command.length <= longestCommand && stages.length > 0 && stages.every(stageReads);
}

export function plainlyWrites(command: string): boolean {
  return stagesOf(command).some(
    (words) => writer.test(programOf(words)) || editsInPlace(words) || words.some((word) => /^>>?$/.test(word)),
  );
}

export interface PathWrite {
  readonly path: string;
  readonly effect: "content" | "attributes" | "removal";
}

/** The files that a command plainly writes. Naming a file is not enough: `nginx -t -c FILE` only reads it. */
export function pathsWritten(command: string): PathWrite[] {
  if (!command.includes("/")) return [];
  const writes = stagesOf(command).flatMap((words): PathWrite[] => {
    const program = programOf(words);
    const as = (effect: PathWrite["effect"], paths: readonly string[]) => paths.map((path) => ({ path, effect }));
    const redirected = as(
      "content",
      words.filter((_, at) => /^>>?$/.test(words[at - 1] ?? "")),
    );
    if (program === "rm") return as("removal", words.slice(1));
    if (/^(chmod|chown|chgrp|touch|mkdir)$/.test(program)) return as("attributes", words.slice(1));
    if (program === "ln") return as("attributes", words.slice(-1));
    const output = { curl: /^(-[a-zA-Z]*o|--output)$/, wget: /^-[a-zA-Z]*O$/ };
    if (program === "curl" || program === "wget") {
      const named = words.filter((_, at) => output[program].test(words[at - 1] ?? ""));
      return [...as("content", named), ...redirected];
    }
    if (program === "tee" || program === "truncate") return as("content", words.slice(1));
    return editsInPlace(words) || /^(cp|mv|install)$/.test(program) ? as("content", words.slice(-1)) : redirected;
  });
  return writes.filter(({ path }) => path.startsWith("/") && path.length < 1000).slice(0, 20);
}

/** The services that a command plainly stops. */
export function servicesStopped(command: string): string[] {
  if (!command.includes("stop")) return [];
  const names = stagesOf(command).flatMap((words) => {
    const at = words.indexOf("stop");
    if (at < 0) return [];
    if (/^(systemctl|supervisorctl)$/.test(programOf(words))) return words.slice(at + 1);
    if (programOf(words) === "service") return words.slice(1, at);
    return words[0]?.startsWith("/etc/init.d/") ? [programOf(words)] : [];
  });
  return names.slice(0, 20).map((name) => name.slice(0, 300).replace(/\.service$/, ""));
}
