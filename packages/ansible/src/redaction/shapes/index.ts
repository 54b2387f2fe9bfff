import type { Span } from "../markers.ts";
import { isSecretValue, isVague, rememberedClass } from "../secret-names.ts";
import { CODE } from "./code.ts";
import { COMMANDS } from "./commands.ts";
import { CONFIG_FILES } from "./config-files.ts";
import { MESSAGES } from "./messages.ts";
import { NETWORK_DEVICES } from "./network-devices.ts";
import { OWN_FORMS } from "./own-forms.ts";
import type { Shape } from "./shape.ts";

export const SHAPES: readonly Shape[] = [
  ...OWN_FORMS,
  ...COMMANDS,
  ...CONFIG_FILES,
  ...NETWORK_DEVICES,
  ...CODE,
  ...MESSAGES,
];

/** Whether a shape is unsure of the place, and goes by how the value looks. */
export const isGuess = ({ nameClass }: Shape): boolean => isVague(nameClass);

/** The stretches of whole lines that lie within `reach` lines of a hint. Each character is passed over a few times at most. */
function* surroundings(text: string, hints: readonly number[], reach: number): Generator<Span> {
  let [from, to, lineEnd] = [0, 0, -1];
  for (const hint of hints) {
    if (hint <= lineEnd) continue;
    let [start, end] = [hint, hint];
    for (let line = 0; line <= reach; line++) {
      start = start > to ? text.lastIndexOf("\n", start - 1) : start;
      const next = text.indexOf("\n", end + 1);
      end = next < 0 ? text.length : next;
      if (line === 0) lineEnd = end;
    }
    if (start > to) {
      if (to > 0) yield [from, to];
      from = start + 1;
    }
    to = end;
  }
  yield [from, to];
}

/** Tries a shape's pattern on the lines around its hints, which in a long file are a small part. */
export function finderOf({ pattern, nameClass = "secret", reach = 1 }: Shape) {
  const everywhere = new RegExp(pattern, `dg${pattern.flags}`);
  return (text: string, spans: Span[], hints: readonly number[]): void => {
    for (const [from, to] of surroundings(text, hints, reach)) {
      const part = text.slice(from, to);
      for (let match = everywhere.exec(part); match; match = everywhere.exec(part)) {
        const [name, nameSpan] = [match.groups?.name, match.indices?.groups?.name];
        const span = match.indices?.findLast((group) => group && group !== nameSpan);
        if (span && isSecretValue(name ? rememberedClass(name) : nameClass, part.slice(...span)))
          spans.push([from + span[0], from + span[1]]);
      }
    }
  };
}
