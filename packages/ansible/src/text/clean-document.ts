// A fleet's document is nearly all results, and many hosts answer word for word as the host before them did. Parsing
// the results one by one, and each repeat not at all, spares most of the time and memory that parsing the whole takes.
import { randomUUID } from "node:crypto";
import type { ReadLimits } from "../limits.ts";
import type { Json, JsonObject } from "../model.ts";
import { maxContainers, tryParse } from "./json-parser.ts";

const DOCUMENT_START = /^\s*\{\s*"(?:custom_stats|plays)"/;
const HOSTS_KEY = /"hosts"\s*:\s*$/;
/** The document, its plays, a play, its tasks, a task, its hosts. */
const HOSTS_DEPTH = 6;
/** In the rest of the document, a result is replaced by a string: this, which no input holds, and its number. */
const PLACEHOLDER = randomUUID();

interface Piece {
  readonly start: number;
  readonly end: number;
  readonly containers: number;
}

/** The document, if the bytes are that of the json callback and nothing else. Equal results in a row are one object. */
export function parseCleanDocument(given: Uint8Array, limits: ReadLimits): Json | undefined {
  const bytes = Buffer.from(given.buffer, given.byteOffset, given.length);
  if (!DOCUMENT_START.test(bytes.toString("utf8", 0, 100))) return undefined;
  const cut = cutOutResults(bytes, limits);
  const document = cut && tryParse(cut.rest);
  if (!cut || document === undefined) return undefined;
  const results: Json[] = [];
  for (const { start, end } of cut.pieces) {
    const result = tryParse(bytes.toString("utf8", start, end));
    if (result === undefined) return undefined;
    results.push(result);
  }
  putBack(document, results);
  return document;
}

function cutOutResults(bytes: Buffer, limits: ReadLimits): { rest: string; pieces: Piece[] } | undefined {
  const rest: string[] = [];
  const pieces: Piece[] = [];
  let [copied, depth, containers, inHosts] = [0, 0, 0, false];
  for (let at = nextBracket(bytes, 0); at < bytes.length; at = nextBracket(bytes, at + 1)) {
    if (!opens(bytes[at])) depth--;
    else if (depth === HOSTS_DEPTH && inHosts) {
      const last = pieces.at(-1);
      const piece = last && isRepeated(bytes, last, at) ? last : pieceAt(bytes, at, limits.maxDepth - depth);
      const between = bytes.toString("utf8", copied, at);
      // Where a key belongs, the placeholder would make valid JSON of what is not.
      if (!piece || !between.trimEnd().endsWith(":")) return undefined;
      if (piece !== last) pieces.push(piece);
      containers += piece.containers;
      rest.push(`${between}"${PLACEHOLDER}${pieces.length - 1}"`);
      copied = at + piece.end - piece.start;
      at = copied - 1;
    } else {
      containers++;
      if (++depth === HOSTS_DEPTH) inHosts = HOSTS_KEY.test(bytes.toString("utf8", Math.max(0, at - 20), at));
    }
    // The general reader names the limit.
    if (depth > limits.maxDepth || containers > maxContainers(limits)) return undefined;
  }
  rest.push(bytes.toString("utf8", copied));
  return { rest: rest.join(""), pieces };
}

const isRepeated = (bytes: Buffer, { start, end }: Piece, at: number) =>
  bytes.compare(bytes, start, end, at, Math.min(bytes.length, at + end - start)) === 0;

/** The value that opens at `start`, unless it nests too deeply or never closes. */
function pieceAt(bytes: Buffer, start: number, maxDepth: number): Piece | undefined {
  let [depth, containers] = [0, 0];
  for (let at = start; at < bytes.length && depth <= maxDepth; at = nextBracket(bytes, at + 1)) {
    if (opens(bytes[at])) {
      depth++;
      containers++;
    } else if (--depth === 0) return { start, end: at + 1, containers };
  }
  return undefined;
}

const opens = (bracket: number | undefined) => bracket === 0x7b || bracket === 0x5b;

/** The next of `{}[]` outside a string. The codes stand here as numbers: named at the top, they take thrice as long. */
function nextBracket(bytes: Buffer, from: number): number {
  const { length } = bytes;
  for (let at = from; at < length; at++) {
    let byte = bytes[at];
    while (byte === 0x20) byte = bytes[++at];
    if (byte === 0x22) {
      for (at++; at < length && bytes[at] !== 0x22; at++) if (bytes[at] === 0x5c) at++;
    } else if (byte === 0x7b || byte === 0x7d || byte === 0x5b || byte === 0x5d) return at;
  }
  return length;
}

function putBack(value: Json | undefined, results: readonly Json[]): void {
  if (typeof value !== "object" || value === null) return;
  const children = value as JsonObject;
  for (const key in children) {
    const child = children[key];
    if (typeof child !== "string") putBack(child, results);
    else if (child.startsWith(PLACEHOLDER)) children[key] = results[Number(child.slice(PLACEHOLDER.length))];
  }
}
