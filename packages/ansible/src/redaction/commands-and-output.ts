// What a command is given and what it prints, where no shape knows the program.
import type { JsonObject } from "../model.ts";
import { looksGenerated, looksRandom, looksWeak } from "./looks.ts";
import type { Span } from "./markers.ts";
import { PUBLIC } from "./nearby-secrets.ts";
import { printsSecretFile } from "./secret-files.ts";

const MAX_COMMAND_LENGTH = 1000;
const LONG_ARGUMENT = /(?<![^\s'"])[A-Za-z\d]{16,48}(?![^\s'"])/g;
/** An option or a word that says that the next one names something. */
const NAMES_THE_NEXT = /(?:\b|_)(?:u?u?id|name|cluster|serial)['"]?[ =]{1,4}['"]?$/i;
const PRINTS_SECRET =
  /\b(?:openssl rand|pwgen|wg gen(?:key|psk)|getent g?shadow|token create|print-access-token|get-login-password|consul keygen|tsig-keygen|auth (?:get|print)-key|get secrets? .{0,200}[{ ]\.data\b)\b/;
const ASKS_FOR_SECRET = /pass(?:w|phrase)|secret|token|credential/i;

/** The arguments of a command that are plainly generated. */
export function findGeneratedArguments(command: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: word, index } of command.matchAll(LONG_ARGUMENT)) {
    if (looksGenerated(word) && !NAMES_THE_NEXT.test(command.slice(Math.max(0, index - 20), index)))
      spans.push([index, index + word.length]);
  }
  return spans.length > 0 && (PUBLIC.test(command) || command.includes("-----BEGIN")) ? [] : spans;
}

/** Whether all that a command printed is secret. */
export function printsSecret({ cmd, stdout }: JsonObject): boolean {
  const output = typeof stdout === "string" ? stdout : "";
  // Ansible's own words, where `creates` or `removes` kept the command from running.
  if (output.startsWith("skipped, since ")) return false;
  const command = Array.isArray(cmd) ? cmd.filter((word) => typeof word === "string").join(" ") : cmd;
  if (typeof command !== "string" || command.length > MAX_COMMAND_LENGTH) return false;
  if (PRINTS_SECRET.test(command) || printsSecretFile(command)) return true;
  if (!/^\S{8,500}$/.test(output)) return false;
  return looksGenerated(output) || (ASKS_FOR_SECRET.test(command) && (looksRandom(output) || looksWeak(output)));
}
