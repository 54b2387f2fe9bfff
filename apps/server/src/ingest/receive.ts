import type { IncomingMessage } from "node:http";
import { Problem } from "../problem.ts";

/** A client that stops sending must not keep its place among the uploads. */
const longestPauseMs = 60_000;

const tooLarge = (maxBytes: number) =>
  new Problem(
    413,
    `The upload is larger than the size limit of ${maxBytes / 2 ** 20} MB. Split the run with --limit, ` +
      "or ask the server's operator to raise DRIFTSIFT_MAX_UPLOAD_MB.",
  );

/** The most bytes that the body can have. Refuses, before any is read, what the headers already rule out. */
export function roomFor({ headers }: IncomingMessage, maxBytes: number): number {
  const encoding = headers["content-encoding"]?.toLowerCase() ?? "identity";
  // The reader recognises gzip by its first bytes.
  if (!["identity", "gzip", "x-gzip"].includes(encoding))
    throw new Problem(415, "The only Content-Encoding understood is gzip. Use that, or none.");
  const length = headers["transfer-encoding"] ? maxBytes : Number(headers["content-length"] ?? 0);
  if (length > maxBytes) throw tooLarge(maxBytes);
  return length;
}

/** Reads the body into memory of its own, which can be handed to a worker without a copy. */
export async function receive(request: IncomingMessage, room: number): Promise<Uint8Array<ArrayBuffer>> {
  // The system gives pages only as they are written, so unused room costs nothing.
  const bytes = new Uint8Array(new ArrayBuffer(room));
  const stalled = setTimeout(() => request.destroy(), longestPauseMs);
  let length = 0;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      if (length + chunk.length > room) throw tooLarge(room);
      bytes.set(chunk, length);
      length += chunk.length;
      stalled.refresh();
    }
  } catch (error) {
    throw error instanceof Problem
      ? error
      : new Problem(400, "The upload broke off, and nothing was stored. Send it again.");
  } finally {
    clearTimeout(stalled);
  }
  return bytes.subarray(0, length);
}
