const QUOTE = 34;
const BACKSLASH = 92;

export function isEscaped(text: string, index: number): boolean {
  let start = index;
  while (text.charCodeAt(start - 1) === BACKSLASH) start--;
  return (index - start) % 2 === 1;
}

/** The index of the quote that closes the one at `open`, or -1. */
export function closingQuote(text: string, open: number): number {
  let index = text.indexOf('"', open + 1);
  while (index >= 0 && isEscaped(text, index)) index = text.indexOf('"', index + 1);
  return index;
}

/** The index of the last unescaped quote before `before`, or -1. */
export function openingQuote(text: string, before: number): number {
  for (let index = before - 1; index >= 0; index--) {
    if (text.charCodeAt(index) === QUOTE && !isEscaped(text, index)) return index;
  }
  return -1;
}

/** Follows brackets and strings through text that may arrive in pieces. */
export class BracketScanner {
  depth = 0;
  deepest = 0;
  containers = 0;
  inString = false;
  private escaped = false;

  /** Returns the index after the bracket that closes the value, or -1 if it is still open. */
  feed(text: string, from = 0, maxDepth = Number.POSITIVE_INFINITY): number {
    for (let index = from; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (this.escaped) this.escaped = false;
      else if (code === QUOTE) this.inString = !this.inString;
      else if (this.inString) this.escaped = code === BACKSLASH;
      else if (code === 123 || code === 91) {
        this.containers++;
        this.deepest = Math.max(this.deepest, ++this.depth);
        if (this.depth > maxDepth) return -1;
      } else if ((code === 125 || code === 93) && --this.depth === 0) return index + 1;
    }
    return -1;
  }
}
