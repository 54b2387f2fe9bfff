// A fleet's document is nearly all results, and many hosts answer word for word as the host before them did. Parsing
// the results one by one, and each repeat not at all, spares most of the time and memory that parsing the whole takes.
import { randomUUID } from "node:crypto";
import { pastLimit, type ReadLimits } from "../limits.ts";
import type { Json, JsonObject } from "../model.ts";
import { maxContainers, tryParse } from "./json-parser.ts";

const DOCUMENT_START = /^\s*\{\s*"(?:custom_stats|plays)"/;
const HOSTS_KEY = Buffer.from('"hosts"');
/** The document, its plays, a play, its tasks, a task, its hosts. */
const HOSTS_DEPTH = 6;
/** In the rest of the document, a result is replaced by a string: this, which no input holds, and its number. */
const PLACEHOLDER = randomUUID();
const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [34, 92, 91, 93, 123, 125];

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
  let [copied, depth, containers, lastString, inHosts] = [0, 0, 0, 0, false];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      lastString = at;
      at = closingQuote(bytes, at);
    } else if (byte === OPEN_OBJECT && depth === HOSTS_DEPTH && inHosts) {
      const last = pieces.at(-1);
      const repeats = last && isRepeated(bytes, last, at);
      const piece = repeats ? last : pieceAt(bytes, at, limits.maxDepth - depth);
      if (!piece) return undefined;
      if (!repeats) pieces.push(piece);
      containers += piece.containers;
      if (containers > maxContainers(limits)) throw pastLimit("maxResults", limits);
      rest.push(`${bytes.toString("utf8", copied, at)}"${PLACEHOLDER}${pieces.length - 1}"`);
      copied = at + piece.end - piece.start;
      at = copied - 1;
    } else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
      if (++depth > limits.maxDepth || ++containers > maxContainers(limits)) return undefined;
      if (depth === HOSTS_DEPTH) inHosts = HOSTS_KEY.equals(bytes.subarray(lastString, lastString + HOSTS_KEY.length));
    } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) depth--;
  }
  rest.push(bytes.toString("utf8", copied));
  return { rest: rest.join(""), pieces };
}

const isRepeated = (bytes: Buffer, { start, end }: Piece, at: number) =>
  bytes.compare(bytes, start, end, at, Math.min(bytes.length, at + end - start)) === 0;

/** The object that opens at `start`, unless it nests too deeply or never closes. */
function pieceAt(bytes: Buffer, start: number, maxDepth: number): Piece | undefined {
  let depth = 0;
  let containers = 0;
  for (let at = start; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) at = closingQuote(bytes, at);
    else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
      containers++;
      if (++depth > maxDepth) return undefined;
    } else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && --depth === 0) {
      return { start, end: at + 1, containers };
    }
  }
  return undefined;
}

function closingQuote(bytes: Buffer, open: number): number {
  let at = open + 1;
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
  return at;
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
