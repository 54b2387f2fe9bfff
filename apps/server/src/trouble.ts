import type { Store } from "@driftsift/store";
import { Problem } from "./problem.ts";

const fullDisk =
  "The database's disk is full, and nothing of this request was stored. Free some space, then send it again.";
export const diskIsFull = () => new Problem(507, fullDisk);
/** By its words, which are all that is left of it when it comes from a worker. */
export const isDiskFull = (error: unknown, store: Store) => asProblem(error, store)?.message === fullDisk;

/** The refusal for an error that is foreseen, or null for one that is a fault of ours. */
export function asProblem(error: unknown, store: Store): Problem | null {
  if (error instanceof Problem) return error;
  switch (store.dialect.troubleOf(error)) {
    case "full":
      return diskIsFull();
    case "unavailable":
      return new Problem(
        503,
        "The database is busy or cannot be reached. Try again: a run that is sent twice is stored once.",
        2,
      );
    case null:
      return null;
  }
}
