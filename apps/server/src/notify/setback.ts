interface Details {
  /** How long the receiver asked to be left alone, in milliseconds. */
  readonly retryAfter?: number;
  /** The receiver wants no more messages at all. */
  readonly gone?: boolean;
  /** Trying this message again would change nothing. */
  readonly final?: boolean;
  /** The recipients who have the mail, and must not get it twice. */
  readonly reached?: readonly string[];
}

/** An attempt that failed, with what the receiver said of the next one. */
export class Setback extends Error {
  readonly details: Details;

  constructor(message: string, details: Details = {}) {
    super(message);
    this.details = details;
  }
}
