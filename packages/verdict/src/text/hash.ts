import { createHash } from "node:crypto";

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

export const lineHashLength = 5;

/** Thirty bits: enough to tell apart the lines of one file, and small enough to keep one for each. */
export function lineHash(text: string): string {
  let state = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) state = Math.imul(state ^ text.charCodeAt(at), 0x01000193);
  state = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
  state ^= state >>> 13;
  let hash = "";
  for (let shift = 0; shift < 30; shift += 6) hash += alphabet.charAt((state >>> shift) & 63);
  return hash;
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}
