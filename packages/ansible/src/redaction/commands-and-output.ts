// What a command is given and what it prints, where no shape knows the program.
import type { Json, JsonObject } from "../model.ts";
import { looksGenerated, looksRandom, looksWeak } from "./looks.ts";
import { masked } from "./markers.ts";
import { PUBLIC } from "./nearby-secrets.ts";
import { printsSecretFile } from "./secret-files.ts";

const MAX_COMMAND_LENGTH = 1000;
const LONG_ARGUMENT = /(?<![^\s'"])[A-Za-z\d]{16,48}(?![^\s'"])/g;
/** An option or a word that says that the next one names something. */
const NAMES_THE_NEXT = /(?:\b|_)(?:u?u?id|name|cluster|serial)['"]?[ =]{1,4}['"]?$/i;
const PRINTS_SECRET =
  /\b(?:openssl rand|pwgen|wg gen(?:key|psk)|getent g?shadow|token create|print-access-token|get-login-password|consul keygen|tsig-keygen|auth (?:get|print)-key|get secrets? .{0,200}[{ ]\.data\b)\b/;
/** `passwd` alone is the list of accounts. */
const ASKS_FOR_SECRET = /pass(?:word|phrase)|mkpasswd|secret|token|credential/i;
/** These print a version, or the name or id of a secret. */
const ASKS_ABOUT_SECRET =
  /--version(?! +[\w'"]|=)|\.metadata\.(?:uid|name|resourceVersion)\b|\b(?:create secret|(?:docker|podman) secret (?:create|ls))\b/;

/** A command is given as a text, or as a list of words. */
export function commandLine(command: Json | undefined): string {
  if (Array.isArray(command)) return command.filter((word) => typeof word === "string").join(" ");
  return typeof command === "string" ? command : "";
}

/** The arguments of a command that are plainly generated. */
export function generatedArguments(command: Json): string[] {
  const line = commandLine(command);
  const words: string[] = [];
  for (const { 0: word, index } of line.matchAll(LONG_ARGUMENT))
    if (looksGenerated(word) && !NAMES_THE_NEXT.test(line.slice(Math.max(0, index - 20), index))) words.push(word);
  return words.length > 0 && (PUBLIC.test(line) || line.includes("-----BEGIN")) ? [] : words;
}

/** Whether all that a command printed is secret. */
export function printsOnlySecrets({ cmd, stdout }: JsonObject): boolean {
  // Ansible's own words, where `creates` or `removes` kept the command from running.
  if (typeof stdout === "string" && stdout.startsWith("skipped, since ")) return false;
  const command = commandLine(cmd);
  return command.length <= MAX_COMMAND_LENGTH && (PRINTS_SECRET.test(command) || printsSecretFile(command));
}

/** The first line of a command's output, if it is one word that looks like a secret. */
export function printedSecret({ cmd, stdout }: JsonObject): string[] {
  const word = cmd && typeof stdout === "string" && /^\S{8,500}(?![^\r\n])/.exec(stdout)?.[0];
  if (!word || masked(word) !== word) return [];
  const command = commandLine(cmd);
  // Otherwise the command would be hidden only in the runs that print the word, and so seem edited.
  if (command.includes(word)) return [];
  const isAskedFor = ASKS_FOR_SECRET.test(command) && !ASKS_ABOUT_SECRET.test(command);
  return looksGenerated(word) || (isAskedFor && (looksRandom(word) || looksWeak(word))) ? [word] : [];
}
