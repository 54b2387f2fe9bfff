import { git } from "../delivery/job-details.ts";

let checkout: string | undefined;

/** A task's `file:line` from the root of this checkout, or else as the engine shortened it. */
export function sourceOf(path: string | null | undefined, shortened: string | null): string | null {
  checkout ??= `${git(process.cwd(), "rev-parse", "--show-toplevel") ?? process.cwd()}/`;
  return path?.startsWith(checkout) ? path.slice(checkout.length) : (shortened ?? path ?? null);
}
