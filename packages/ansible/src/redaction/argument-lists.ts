// A command that is written as a list, as Python's errors, JSON and Dockerfiles have it: ['mysql', '-pX'].
import { MASK } from "./markers.ts";

export const LIST_HINTS = [`', '-`, `", "-`, `","-`];

const ITEM = String.raw`(?:'[^'\n]{0,1000}'|"[^"\n]{0,1000}")`;
const LIST = new RegExp(String.raw`\[ ?${ITEM}(?:, ?${ITEM}){1,100} ?\]`, "g");
const PART = new RegExp(`${ITEM}|.`, "g");

/** Each such list as a command line of the same length, and where it starts. */
export function* commandsInLists(text: string): Generator<{ command: string; start: number }> {
  for (const { 0: list, index } of text.matchAll(LIST)) {
    const command = list.replace(PART, (part) =>
      part.length === 1 ? " " : ` ${part.slice(1, -1).replace(/[\s'"]/g, MASK)} `,
    );
    yield { command, start: index };
  }
}
