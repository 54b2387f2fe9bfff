import { pastLimit, type ReadLimits } from "../limits.ts";
import { decode, uncompressed } from "./decode.ts";

const BLOCK = 512;
const byName = new Intl.Collator("en", { numeric: true }).compare;

/** A header's text ends at its first NUL. */
const field = (header: Uint8Array, from: number, length: number) =>
  decode(header.subarray(from, from + length)).split("\0", 1)[0] ?? "";

export const isTar = (bytes: Uint8Array): boolean =>
  /^ustar *$/.test(field(bytes, 257, 8)) && /^ *[0-7]+ *$/.test(field(bytes, 124, 12));

function* filesIn(tar: Uint8Array): Generator<{ name: string; bytes: Uint8Array }> {
  for (let at = 0; isTar(tar.subarray(at, at + BLOCK)); ) {
    const header = tar.subarray(at, at + BLOCK);
    const size = Number.parseInt(field(header, 124, 12), 8);
    at += BLOCK;
    const isRegular = ["0", ""].includes(field(header, 156, 1));
    if (isRegular) yield { name: field(header, 0, 100), bytes: tar.subarray(at, at + size) };
    at += Math.ceil(size / BLOCK) * BLOCK;
  }
}

/** Its text files, each unpacked, as one log. In order of name, which is that of ansible-runner's events. */
export function textInTar(tar: Uint8Array, limits: ReadLimits): string {
  const texts: string[] = [];
  let size = 0;
  for (const { bytes } of [...filesIn(tar)].sort((one, other) => byName(one.name, other.name))) {
    const plain = uncompressed(bytes, limits);
    size += plain.length + 1;
    if (size > limits.maxBytes) throw pastLimit("maxBytes", limits);
    const text = decode(plain);
    const isBinary = text.slice(0, BLOCK).includes("\0");
    if (!isBinary) texts.push(text);
  }
  return texts.join("\n");
}
