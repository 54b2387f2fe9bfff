export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

/** Offsets count in the file as `Checkout.read` gives it. An edit to a file that does not exist creates it. */
export interface Edit extends Splice {
  /** From the root of the checkout. */
  readonly file: string;
}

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

/** A splice that is given twice counts once. Insertions at one place keep their order. */
export function spliced(text: string, splices: readonly Splice[]): string {
  const distinct = new Map(splices.map((splice) => [`${splice.from} ${splice.to} ${splice.text}`, splice]));
  let result = "";
  let done = 0;
  for (const splice of [...distinct.values()].sort((one, other) => one.from - other.from || one.to - other.to)) {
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
