import { assignedValue, blockValues, type Naming } from "./assigned-value.ts";
import { looksMadeUp, looksScrambled } from "./looks.ts";
import type { Span } from "./markers.ts";
import { coversStructure, isSecretValue, isVague, NAME_HINT, rememberedClass } from "./secret-names.ts";

const hints = new RegExp(NAME_HINT, "gi");
const NAME_CHARACTER = /[\w.-]/;
const MAX_NAME_LENGTH = 100;
/** What may stand before a setting on its line: indentation, a list's dash, a comment sign, a diff's sign. */
const LINE_LEAD = /^[ \t#;+>-]*(?:(?:export|set|ENV|ARG|SetEnv|env) +)?["'$:]?$/;

/** Whether the word after a name is more than the next word of a sentence or of a list. */
function isBelievable(name: string, word: string): boolean {
  // After python3-jwt comes the next package, but `set-admin-password` is a command.
  const mayBePackage = name.includes("-") && !/^(?:re)?set-/.test(name);
  if (mayBePackage) return looksMadeUp(word) && /[A-Z]/.test(word);
  // Many a user's name spells nothing either, so letters alone count only as a password, and not as a token or key.
  return looksMadeUp(word) || (/pass|pw|secret|psk|community|bearer/i.test(name) && looksScrambled(word));
}

/**
 * Finds values that are given a secret's name, in any syntax. In `prose`, such as a task's name, an ordinary word
 * after a colon or a space is not a value.
 */
export function findAssignments(text: string, spans: Span[], prose = false): void {
  hints.lastIndex = 0;
  for (let hint = hints.exec(text); hint; hint = hints.exec(text)) {
    let start = hint.index;
    let end = hints.lastIndex;
    while (hint.index - start < MAX_NAME_LENGTH && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
    while (NAME_CHARACTER.test(text.charAt(end))) end++;
    hints.lastIndex = end;
    const name = text.slice(start, end);
    const nameClass = rememberedClass(name);
    if (nameClass === "plain" || nameClass === "public") continue;

    const before = text.slice(Math.max(0, start - 80), start);
    const naming: Naming = {
      name,
      end,
      before,
      startsLine: LINE_LEAD.test(before.slice(before.lastIndexOf("\n") + 1)),
    };
    const value = assignedValue(text, naming, isVague(nameClass));
    if (value === "block") {
      if (coversStructure(nameClass)) hints.lastIndex = blockValues(text, naming, spans, rememberedClass);
      continue;
    }
    if (!value) continue;
    const content = text.slice(...value.span);
    const doubtful = value.doubtful || (prose && !value.certain);
    if ((!doubtful || isBelievable(name, content)) && isSecretValue(nameClass, content)) {
      spans.push(value.span);
      hints.lastIndex = Math.max(end, value.span[1]);
    } else if (content.length > 300) hints.lastIndex = Math.max(end, value.span[1] - 300);
  }
  if (text.includes("kind: Secret") && /^kind: Secret\r?$/m.test(text)) {
    for (const data of text.matchAll(/^(?:data|stringData):/gm)) {
      const naming = { name: data[0].slice(0, -1), end: data.index + data[0].length - 1, before: "", startsLine: true };
      blockValues(text, naming, spans, () => "plain");
    }
  }
}
