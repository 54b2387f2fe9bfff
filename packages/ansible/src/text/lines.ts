/** Walks a text line by line without splitting it all at once. A line ends at LF, CR or both. */
export class Lines {
  /** Where the next line starts. */
  position = 0;
  readonly text: string;
  private readonly lineBreak = /\r*\n|\r+/g;

  constructor(text: string) {
    this.text = text;
  }

  next(): string | undefined {
    if (this.position >= this.text.length) return undefined;
    this.lineBreak.lastIndex = this.position;
    const end = this.lineBreak.exec(this.text);
    const line = this.text.slice(this.position, end?.index);
    this.position = end ? this.lineBreak.lastIndex : this.text.length;
    return line;
  }
}

const TERMINAL_CODES =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
  /\x1b\[8m[^\x1b\n]{0,4096}\x1b\[0m|\x1b\[[0-?]{0,64}[ -/]?[@-~]|\x1b[\]_][^\x07\x1b\n]{0,4096}(?:\x07|\x1b\\)|\x1b\(B|\0+/g;

/** JSON escapes its own control characters, so a raw one was put there by a terminal or a log. */
export function withoutTerminalCodes(text: string): string {
  return text.includes("\x1b") || text.includes("\0") ? text.replace(TERMINAL_CODES, "") : text;
}

/** Longer text before a value is a sentence or a payload, not a prefix. */
export const MAX_PREFIX = 1000;

/** What stays the same in a prefix from line to line: its punctuation and its number of words. */
export const shapeOf = (prefix: string): string =>
  prefix
    .trim()
    .replace(/[\p{L}\p{N}]+(?:[.,]\d+[a-z]*)?/giu, "a")
    .replace(/\s+/g, " ")
    .replace(/([[(]) /g, "$1");

/** Who wrote a line: its prefix without the times in it. */
export const sourceOf = (prefix: string): string => prefix.replace(/\d+(?:[-:.,/T]\d+)+|\d{4,}|\s+/g, "");

/** The rest of `line` after a prefix like `model`, or undefined if it has none. */
export function afterPrefix(line: string, model: string): string | undefined {
  const words = model.match(/\S+/g) ?? [];
  if (words.length === 0) return line.startsWith(model) ? line.slice(model.length) : line;
  // The character between prefix and text may differ: some logs mark a continued line there.
  const sameWidth = line.slice(0, model.length);
  if (shapeOf(sameWidth.slice(0, -1)) === shapeOf(model.slice(0, -1)) && /[^\p{L}\p{N}]$/u.test(sameWidth)) {
    return line.slice(model.length);
  }
  const sameWords = new RegExp(`^\\s*(?:\\S+\\s+){${words.length - 1}}\\S+\\s`).exec(line.slice(0, MAX_PREFIX))?.[0];
  return sameWords && shapeOf(sameWords) === shapeOf(model) ? line.slice(sameWords.length) : undefined;
}

/** Standard error that landed in the middle of a line of standard output. */
export function withoutWarning(piece: string): string {
  const start = Math.max(piece.lastIndexOf("[WARNING]: "), piece.lastIndexOf("[DEPRECATION WARNING]: "));
  return start >= 0 && piece.length - start < MAX_PREFIX ? piece.slice(0, start) : piece;
}
