import { pastLimit, ReadError, type ReadLimits } from "../limits.ts";
import type { Json } from "../model.ts";
import { BracketScanner, closingQuote } from "./json-syntax.ts";

/** Up to this many objects and lists, parsing first and checking afterwards is cheap whatever their shape. */
const FEW_CONTAINERS = 1_000_000;
const CONTAINERS_PER_RESULT = 4;
/** A failed parse costs as much as reading many kilobytes, so a text made of nothing else is given up. */
const MAX_FAILURES = 50_000;

export const maxContainers = ({ maxResults }: ReadLimits) =>
  Math.max(FEW_CONTAINERS, maxResults * CONTAINERS_PER_RESULT);

/** Parses the pieces of one input, within its limits. */
export class JsonParser {
  readonly limits: ReadLimits;
  private failures = 0;

  constructor(limits: ReadLimits) {
    this.limits = limits;
  }

  /** Reads JSON as Python writes it. Returns undefined for anything else. */
  parse(text: string): Json | undefined {
    if (hasManyContainers(text)) checkShape(text, this.limits);
    let value = tryParse(text);
    if (value === undefined && /NaN|Infinity|: \*\*\*/.test(text)) value = tryParse(quoteBareWords(text));
    if (isDeeperThan(value, this.limits.maxDepth)) throw pastLimit("maxDepth", this.limits);
    if (value === undefined && ++this.failures > MAX_FAILURES) {
      throw new ReadError(
        "The input holds more than 50,000 damaged pieces of JSON. Redirect Ansible's standard output alone to a file, and send that file.",
      );
    }
    return value;
  }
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
  if (scanner.containers > maxContainers(limits)) throw pastLimit("maxResults", limits);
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
