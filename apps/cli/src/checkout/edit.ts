import type { Edit, Splice } from "@driftsift/verdict";

export type { Edit, Splice };

/** The checkout is left as it is. The message is a sentence for the user. */
export class CannotEdit extends Error {}

/** The result, or the reason why there is none. */
export function attempt<T>(action: () => T): T | CannotEdit {
  try {
    return action();
  } catch (error) {
    if (error instanceof CannotEdit) return error;
    throw error;
  }
}

/** New lines at one place go deepest first: a task's arguments end where the task does. */
const depthOf = ({ text }: Splice) => /^\r?\n( *)/.exec(text)?.[1]?.length ?? Number.MAX_SAFE_INTEGER;

const byPlace = (one: Splice, other: Splice) =>
  one.from - other.from || one.to - other.to || depthOf(other) - depthOf(one);

/** A splice that is given twice counts once. */
export function spliced(text: string, splices: readonly Splice[]): string {
  const distinct = new Map(splices.map((splice) => [`${splice.from} ${splice.to} ${splice.text}`, splice]));
  let result = "";
  let done = 0;
  for (const splice of [...distinct.values()].sort(byPlace)) {
    if (splice.from < done) throw new CannotEdit("Two edits want the same text.");
    result += text.slice(done, splice.from) + splice.text;
    done = splice.to;
  }
  return result + text.slice(done);
}

export const newlineOf = (text: string): string => (/^[^\n]*\r\n/.test(text) ? "\r\n" : "\n");

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

/** A byte order mark is no part of the first line. */
export const lineStart = (text: string, offset: number): number =>
  Math.max(text.slice(0, offset).lastIndexOf("\n") + 1, text.startsWith("\uFEFF") ? 1 : 0);

/** Before the line's break. */
export const lineEnd = (text: string, offset: number): number => offset + text.slice(offset).search(/\r?\n|$/);
