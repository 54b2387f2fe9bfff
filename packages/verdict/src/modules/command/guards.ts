// Commands that stay as they are, and are only told when to run, or how to say what they did.
import { optionsOf } from "./options.ts";
import { type PlainCall, plainCalls, programOf } from "./plain-script.ts";
import { scriptOf } from "./shell.ts";

/** For a script that is one `rm -f`. `removes` reads a wildcard as the shell does. */
export function removalIn(script: string): { options: string; paths: readonly string[]; hasWildcard: boolean } | null {
  const hasWildcard = /^rm( -[frRv]+)+ [\w/.*?\uE001-]*[*?][\w/.*?\uE001-]*$/.test(script.trim());
  const [call, ...more] = plainCalls(script) ?? [];
  const plain = call && !call.output && more.length === 0 && programOf(call) === "rm" ? call.words.slice(1) : [];
  const options = optionsOf(hasWildcard ? (scriptOf(script).calls[0]?.words ?? []) : plain, "frR");
  // In quotes these are plain characters, and `removes` would still expand them.
  if (!options?.flags.includes("f") || plain.some((word) => /[*?[$]/.test(word))) return null;
  return options.operands.length > 0 ? { options: `-${options.flags}`, paths: options.operands, hasWildcard } : null;
}

const listsChanges = /(?<=^|[\n;&] *)\s*(?:(?:\/usr)?\/bin\/)?(?:chmod|chown|chgrp)(?= )/g;

/** Where `-c` goes, for a script that only sets modes and owners. With it, they print what they change and nothing else. */
export function placesToAskForChanges(script: string): number[] | null {
  const { calls, outputs, understood } = scriptOf(script);
  const places = [...script.matchAll(listsChanges)].map(({ 0: found, index }) => index + found.length);
  const isQuiet = calls.every(({ words }) => !words.some((word) => /^(-[Rfh]*[vc]|--(verbose|changes))/.test(word)));
  const isWhole = understood && outputs.length === 0 && !/[>|]/.test(script) && places.length === calls.length;
  return isWhole && isQuiet && places.length > 0 ? places : null;
}

/** What a command prints, and prints only, when it finds nothing to do. */
export const wordsOfRest = (call: PlainCall) =>
  /^a2dis(mod|site|conf) (-f )?[^-\s]\S*$/.test([programOf(call), ...call.words.slice(1)].join(" "))
    ? "already disabled"
    : undefined;
