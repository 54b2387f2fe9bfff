import { pastLimit, type ReadLimits } from "../limits.ts";
import type { Json } from "../model.ts";

const QUOTE = 34;
const BACKSLASH = 92;
/** Up to this many objects and lists, parsing first and checking afterwards is cheap whatever their shape. */
const FEW_CONTAINERS = 1_000_000;
const CONTAINERS_PER_RESULT = 4;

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

/** Parses JSON as Python writes it. Returns undefined for anything else. */
export function parseJson(text: string, limits: ReadLimits): Json | undefined {
  if (hasManyContainers(text)) checkShape(text, limits);
  let value = tryParse(text);
  if (value === undefined && /NaN|Infinity|: \*\*\*/.test(text)) value = tryParse(quoteBareWords(text));
  if (isDeeperThan(value, limits.maxDepth)) throw pastLimit("maxDepth", limits);
  return value;
}

export function tryParse(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function hasManyContainers(text: string): boolean {
  if (text.length <= FEW_CONTAINERS) return false;
  let count = 0;
  for (const opener of "{[") {
    for (let index = text.indexOf(opener); index >= 0; index = text.indexOf(opener, index + 1)) {
      if (++count > FEW_CONTAINERS) return true;
    }
  }
  return false;
}

function checkShape(text: string, limits: ReadLimits): void {
  const scanner = new BracketScanner();
  scanner.feed(text, 0, limits.maxDepth);
  if (scanner.deepest > limits.maxDepth) throw pastLimit("maxDepth", limits);
  if (scanner.containers > Math.max(FEW_CONTAINERS, limits.maxResults * CONTAINERS_PER_RESULT)) {
    throw pastLimit("maxResults", limits);
  }
}

/** Python writes NaN and Infinity bare, and CI systems put *** in place of a number that equals a secret. */
function quoteBareWords(text: string): string {
  const token = /"|NaN|-?Infinity|\*\*\*/g;
  const pieces: string[] = [];
  let copied = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[0] === '"') {
      token.lastIndex = closingQuote(text, match.index) + 1 || text.length;
    } else {
      pieces.push(text.slice(copied, match.index), `"${match[0]}"`);
      copied = token.lastIndex;
    }
  }
  return copied ? pieces.join("") + text.slice(copied) : "";
}

function isDeeperThan(value: Json | undefined, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((item) => isDeeperThan(item, levels - 1));
  for (const key in value) {
    const child = value[key];
    if (typeof child === "object" && isDeeperThan(child, levels - 1)) return true;
  }
  return false;
}
