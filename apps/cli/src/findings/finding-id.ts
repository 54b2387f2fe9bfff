import { UsageError } from "../exit.ts";

/** People paste the address of a finding's page as often as its id. */
export function findingIdIn(given: string): string {
  const id = /[?&]finding=([^&#\s]*)/.exec(given)?.[1] ?? given;
  if (!/^[\w-]{1,100}$/.test(id)) throw new UsageError("Give the finding's id, or the address of its page.");
  return id;
}
