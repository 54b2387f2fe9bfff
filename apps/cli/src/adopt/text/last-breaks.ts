// Jinja drops a template's last line break, and Ansible then pads the text until it ends in as many as the template does.
// So a tag near the end can change what other hosts get.
import type { Output, Template } from "./template-tree.ts";

export function breaksAtEnd(text: string, end = text.length): number {
  let count = 0;
  while (text[end - count - 1] === "\n") count++;
  return count;
}

/** Other outputs are first taken to stay within a line. */
export const maySpanLines = ({ expression }: Output) =>
  expression === null || /ansible_managed|comment|to_nice_|to_yaml|indent|lookup|\\n|^[\w.]+\(/.test(expression);

/**
 * - `exact`: every host gets just the breaks that are written.
 * - `trimmed`: the one break follows a statement, and is never printed, though Ansible may add one.
 * - `padded`: whether a host gets the one break depends on the text before it.
 * - `unknown`: the same with several.
 */
export function endingOf({ source, body, trimBlocks }: Template): "exact" | "trimmed" | "padded" | "unknown" {
  const breaks = breaksAtEnd(source);
  const end = source.length - breaks;
  const [before, last, tail] = [body.at(-3), body.at(-2), body.at(-1)];
  const endsInText = tail !== undefined && tail.from < end;
  const endsInValue =
    last?.kind === "output" && !maySpanLines(last) && before?.kind === "text" && /[^\n]$/.test(before.text);
  if (breaks === 0 || endsInText || (endsInValue && !source.endsWith("-}}", end))) return "exact";
  if (breaks > 1) return "unknown";
  return (trimBlocks && /[^+][%#]\}\n$/.test(source)) || /-[%#}]\}\n$/.test(source) ? "trimmed" : "padded";
}
