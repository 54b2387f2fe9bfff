/** A refusal whose message names the cause and the remedy. It is sent as `application/problem+json`. */
export class Problem extends Error {
  readonly status: number;
  readonly retryAfterSeconds: number | undefined;

  constructor(status: number, detail: string, retryAfterSeconds?: number) {
    super(detail);
    this.status = status;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

/** The same words whether it is missing or only hidden from the caller. */
export const notFound = (what: string) =>
  new Problem(
    404,
    `There is no such ${what}, or you have no access to it. Check the address, or ask a project admin for a role.`,
  );

export function found<T>(value: T | null | undefined, what: string): T {
  if (value === undefined || value === null) throw notFound(what);
  return value;
}

/** The number of a row that a path names. */
export function rowId(id: string, what: string): number {
  if (!/^[1-9]\d{0,8}$/.test(id)) throw notFound(what);
  return Number(id);
}
