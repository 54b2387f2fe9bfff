import { constants } from "node:buffer";
import { gunzipSync, constants as zlib } from "node:zlib";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { pastLimit, ReadError, type ReadLimits } from "../limits.ts";

/** A .gz file that was sent with Content-Encoding: gzip has two. */
const MAX_GZIP_LAYERS = 3;

export function uncompressed(bytes: Uint8Array, given: ReadLimits): Uint8Array {
  const limits = { ...given, maxBytes: Math.min(given.maxBytes, constants.MAX_STRING_LENGTH) };
  let plain = bytes;
  for (let layer = 0; layer < MAX_GZIP_LAYERS && plain[0] === 0x1f && plain[1] === 0x8b; layer++) {
    plain = gunzip(plain, limits);
  }
  if (plain.length > limits.maxBytes) throw pastLimit("maxBytes", limits);
  return plain;
}

export const decode = (bytes: Uint8Array): string => legacyHookDecode(bytes, "utf-8");

function gunzip(bytes: Uint8Array, limits: ReadLimits): Uint8Array {
  // The trailer states the size. Inflating into one buffer of that size spares a copy of the whole.
  const stated = bytes.length > 18 ? new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4, true) : 0;
  const chunkSize = Math.max(65_536, Math.min(stated, limits.maxBytes, bytes.length * 1032) + 1);
  try {
    // A sync flush keeps what a killed job had compressed so far.
    return gunzipSync(bytes, { maxOutputLength: limits.maxBytes, chunkSize, finishFlush: zlib.Z_SYNC_FLUSH });
  } catch (error) {
    if (error instanceof RangeError) throw pastLimit("maxBytes", limits);
    throw new ReadError(
      "The gzip data is damaged. Compress the file again, and send it with curl's --data-binary, since -d alters it.",
    );
  }
}
