import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

/** On run output, quality 1 is as small as 2 in under half the time. The window reaches across a whole block. */
export function compress(bytes: Buffer): Buffer {
  const windowBits = Math.min(22, Math.max(10, Math.ceil(Math.log2(bytes.length + 17))));
  const params = { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_LGWIN]: windowBits };
  return brotliCompressSync(bytes, { params, chunkSize: Math.max(256, Math.min(65_536, bytes.length >> 2)) });
}

export const expand = (body: Buffer): string => brotliDecompressSync(body, { chunkSize: 65_536 }).toString();

export const pack = (value: unknown): Buffer => compress(Buffer.from(JSON.stringify(value)));
export const unpack = <T>(body: Buffer): T => JSON.parse(expand(body));
