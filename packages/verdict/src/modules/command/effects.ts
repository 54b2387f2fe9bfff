// What a command line plainly does. A program that is not named here may do anything.
import type { SideEffect } from "../module.ts";
import { certainlyReads } from "./readers.ts";
import { type Call, scriptOf } from "./shell.ts";

const reader =
  /^(cat|head|tail|[ez]?grep|wc|cut|tr|uniq|jq|ls|stat|test|\[|id|whoami|uname|uptime|df|du|free|ps|pgrep|which|getent|readlink|realpath|echo|printf|printenv|pwd|true|false|cd|set|diff|cmp|lsblk|blkid|findmnt|lsmod|lscpu|nproc|lsb_release|dpkg-query|getenforce|ss|netstat|dig|(md5|sha\d+)sum|(Get|Test|Select|Where|Measure)-\w+)$/;
const readingVerb = /^(version|status|show|list|get|info|inspect|describe|is-active|is-enabled|rev-parse|ps)$/;
const writer =
  /^(rm|rmdir|mv|cp|ln|mkdir|touch|tee|chmod|chown|chgrp|truncate|install|dd|(user|group)(add|mod|del)|chpasswd|(Set|New|Remove|Add)-\w+)$/;

const editsInPlace = ({ program, words }: Call) =>
  /^(sed|perl)$/.test(program) && words.some((word) => /^(-[a-zA-Z]{0,3}i|--in-place)/.test(word));
/** Programs that mostly write, with the words that make them only print. */
const onlyPrints = ({ program, words }: Call) =>
  (program === "useradd" && words.join(" ") === "-D") ||
  (program === "tee" && words.every((word) => word.startsWith("-") || word.startsWith("/dev/"))) ||
  (words.length === 1 && /^--(help|version)$/.test(words[0] ?? ""));
/** Programs that read or write, with the word that makes them write. */
const writingWords: readonly (readonly [program: RegExp, word: RegExp])[] = [
  [
    /^(mysql|mariadb|psql|sqlite3)$/,
    /(^|[;=])\s*(insert|update|delete|replace|alter|create|drop|truncate|grant|revoke)\s/i,
  ],
  [/^(dpkg-statoverride|dpkg-divert|update-alternatives|alternatives)$/, /^--(add|remove|install|set)$/],
  [/^sysctl$/, /^(-w|--write)$/],
];
const isToldToWrite = ({ program, words }: Call) =>
  writingWords.some(([name, word]) => name.test(program) && words.some((each) => word.test(each)));
const writes = (call: Call) =>
  (writer.test(call.program) && !onlyPrints(call)) || editsInPlace(call) || isToldToWrite(call);

/** Filters that can write or run something, and do not unless told to. */
const filters: ReadonlyMap<string, RegExp> = new Map([
  ["find", /^-(delete|exec|ok|fprint|fls)/],
  ["sort", /^(-\w*o|--output)/],
  ["sed", /(^|[;{/\s])[wWe](\s|$)/],
  ["awk", /system|getline|print[^;}]*[>|]|^-i/],
]);

function reads(call: Call): boolean {
  const { program, words } = call;
  const [first = "", second] = words;
  if (writes(call)) return false;
  if (reader.test(program) || onlyPrints(call)) return true;
  const acting = filters.get(program);
  if (acting) return !words.some((word) => acting.test(word));
  if (/^(date|hostname)$/.test(program)) return words.every((word) => /^(\+|-[ufI]$)/.test(word));
  if (/^(rpm|dpkg|nginx|sshd)$/.test(program) && /^-(q\w*|l|s|t|T|v|V)$/.test(first))
    return first !== "-s" || program === "dpkg";
  if (program === "command") return first === "-v";
  if (/^(--version|-version|--help)$/.test(first)) return second === undefined;
  return readingVerb.test(first) && !/^(go|npm|yarn)$/.test(program);
}

/** Every part is known to read, or says so by its verb. */
export function onlyReads(command: string): boolean {
  const { calls, outputs, understood } = scriptOf(command);
  return certainlyReads(command) || (understood && calls.length > 0 && outputs.length === 0 && calls.every(reads));
}

export function plainlyWrites(command: string): boolean {
  const { calls, outputs } = scriptOf(command);
  return outputs.length > 0 || calls.some(writes);
}

/** Its silence shows that it did nothing. */
export const printsEachChange = (command: string) =>
  scriptOf(command).calls.every(
    ({ program, words }) =>
      /^ch(mod|own|grp)$/.test(program) && words.some((word) => /^(-[Rfh]*c|--changes)/.test(word)),
  );

const mostEffects = 20;
const outputOptions: ReadonlyMap<string, RegExp> = new Map([
  ["curl", /^(-[a-zA-Z]*o|--output)$/],
  ["wget", /^-[a-zA-Z]*O$/],
]);

export interface PathWrite {
  readonly path: string;
  readonly effect: SideEffect["effect"];
}

const as = (effect: PathWrite["effect"], paths: readonly string[]) => paths.map((path) => ({ path, effect }));

function pathsWrittenBy(call: Call): PathWrite[] {
  const { program, words } = call;
  const option = outputOptions.get(program);
  if (option)
    return as(
      "content",
      words.filter((_, at) => option.test(words[at - 1] ?? "")),
    );
  if (program === "rm") return as("removal", words);
  if (/^(chmod|chown|chgrp|touch|mkdir)$/.test(program)) return as("attributes", words);
  if (program === "ln") return as("attributes", words.slice(-1));
  if (program === "tee" || program === "truncate") return as("content", words);
  return editsInPlace(call) || /^(cp|mv|install)$/.test(program) ? as("content", words.slice(-1)) : [];
}

/** Naming a file is not enough: `nginx -t -c FILE` only reads it. */
export function pathsWritten(command: string): PathWrite[] {
  if (!command.includes("/")) return [];
  const { calls, outputs } = scriptOf(command);
  return [...calls.flatMap(pathsWrittenBy), ...as("content", outputs)]
    .filter(({ path }) => path.startsWith("/") && path.length < 1000)
    .slice(0, mostEffects);
}

/** Null if it plainly writes something that it does not name by its full path. */
export function allPathsWritten(command: string): string[] | null {
  const { calls, outputs } = scriptOf(command);
  const named = calls
    .filter(writes)
    .map((call) => pathsWrittenBy(call).flatMap(({ path }) => (/^-|^[\d]+$/.test(path) ? [] : path)));
  const paths = [...named.flat(), ...outputs];
  return named.every((each) => each.length > 0) && paths.every((path) => path.startsWith("/")) ? paths : null;
}

export const reboots = (command: string) =>
  /reboot|shutdown/.test(command) &&
  scriptOf(command).calls.some(
    ({ program, words }) =>
      program === "reboot" ||
      (program === "shutdown" && words.includes("-r")) ||
      (program === "systemctl" && words.includes("reboot")),
  );

/** The kinds of firewall rule that it wipes, or sets back to what is saved. */
export function rulesFlushed(command: string): string[] {
  if (!/tables|firewall/.test(command)) return [];
  return scriptOf(command).calls.flatMap(({ program, words }) => {
    if (program === "firewall-cmd") return words.some((word) => /^--(complete-)?reload$/.test(word)) ? "firewalld" : [];
    const flushes = /^ip6?tables$/.test(program) && words.some((word) => word === "-F" || word === "--flush");
    return flushes || /^ip6?tables-restore$/.test(program) ? "iptables" : [];
  });
}

export function servicesStopped(command: string): string[] {
  if (!command.includes("stop")) return [];
  const names = scriptOf(command).calls.flatMap(({ program, path, words }) => {
    const at = words.indexOf("stop");
    if (at < 0) return [];
    if (/^(systemctl|supervisorctl)$/.test(program)) return words.slice(at + 1);
    if (program === "service") return words.slice(0, at);
    return path.startsWith("/etc/init.d/") ? [program] : [];
  });
  return names.slice(0, mostEffects).map((name) => name.slice(0, 300).replace(/\.service$/, ""));
}
