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

/** A body that is read in parts, into memory of its own which can be handed to a worker without a copy. */
export class Body {
  readonly #request: IncomingMessage;
  readonly #room: number;
  #bytes = new Uint8Array(new ArrayBuffer(0));
  #length = 0;
  isWhole = false;

  constructor(request: IncomingMessage, room: number) {
    this.#request = request;
    this.#room = room;
  }

  get bytes(): Uint8Array<ArrayBuffer> {
    return this.#bytes.subarray(0, this.#length);
  }

  /** Stops once it has more than that. It waits as long as a request may take: a pipe is silent while Ansible runs. */
  readUpTo(most: number): Promise<void> {
    return this.#read(most, () => {});
  }

  async readRest(): Promise<void> {
    const stalled = setTimeout(() => this.#request.destroy(), longestPauseMs);
    await this.#read(this.#room, () => stalled.refresh()).finally(() => clearTimeout(stalled));
  }

  async #read(most: number, onChunk: () => void): Promise<void> {
    try {
      for await (const chunk of this.#request.iterator({ destroyOnReturn: false })) {
        this.#add(chunk, most);
        onChunk();
        if (this.#length > most) return;
      }
      this.isWhole = true;
    } catch (error) {
      throw error instanceof Problem
        ? error
        : new Problem(400, "The upload broke off, and nothing was stored. Send it again.");
    }
  }

  #add(chunk: Uint8Array, likely: number): void {
    const length = this.#length + chunk.length;
    if (length > this.#room) throw tooLarge(this.#room);
    if (length > this.#bytes.length) {
      // The system gives pages only as they are written, so unused room costs nothing.
      const larger = new Uint8Array(new ArrayBuffer(Math.min(this.#room, Math.max(likely, length))));
      larger.set(this.bytes);
      this.#bytes = larger;
    }
    this.#bytes.set(chunk, this.#length);
    this.#length = length;
  }
}
