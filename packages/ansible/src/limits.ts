export interface ReadLimits {
  /** The size of the input after decompression. */
  readonly maxBytes: number;
  /** How deeply JSON may nest. */
  readonly maxDepth: number;
  /** Results in one run. */
  readonly maxResults: number;
}

export const defaultReadLimits: ReadLimits = { maxBytes: 256 * 1024 * 1024, maxDepth: 200, maxResults: 2_000_000 };

/** Input that cannot be read. The message gives the cause and the remedy, and holds no secret. */
export class ReadError extends Error {
  override readonly name = "ReadError";
  readonly limit: keyof ReadLimits | null;

  constructor(message: string, limit: keyof ReadLimits | null = null) {
    super(message);
    this.limit = limit;
  }
}

export function pastLimit(limit: keyof ReadLimits, limits: ReadLimits): ReadError {
  const amount = limits[limit].toLocaleString("en-US");
  const messages = {
    maxBytes: `The input is too large: its size after decompression is past the limit of ${amount} bytes. Split the run with --limit, or raise the limit.`,
    maxDepth: `The input's nesting is deeper than the limit of ${amount} levels. Put no_log on the task that returns such data, or raise the limit.`,
    maxResults: `The run holds more than the limit of ${amount} results. Split it with --limit, or raise the limit.`,
  };
  return new ReadError(messages[limit], limit);
}
