// Whatever a playbook's author typed stays text in these.
import { oneLine } from "../notify/message.ts";

/** A terminal obeys an escape in a file that is printed, and a bidirectional mark reorders what an editor shows. */
export const withoutControls = (value: string) =>
  value.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, "\ufffd");

const plain = (value: string) => withoutControls(oneLine(value));

/** The zero-width space keeps `@name` from calling anybody where the Markdown is pasted. */
export const text = (value: string) =>
  plain(value)
    .replace(/[\\`*_[\]<>|~&#!$]/g, "\\$&")
    .replaceAll("@", "@\u200b");

/** Our own sentences quote between backticks. */
export const sentence = (value: string) =>
  value
    .split(/(`[^`]+`)/)
    .map((part, index) => (index % 2 ? plain(part) : text(part)))
    .join("");

export function codeBlock(code: string, language: string): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${withoutControls(code).trimEnd()}\n${fence}`;
}

export const streamOf = ({ playbook, environment }: { playbook: string; environment: string }) =>
  text(`${playbook}, ${environment}`);
export const document = (blocks: readonly (string | null | false)[]) => `${blocks.filter(Boolean).join("\n\n")}\n`;
