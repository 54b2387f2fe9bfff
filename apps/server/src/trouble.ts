import type { Store } from "@driftsift/store";
import { Problem } from "./problem.ts";

/** The refusal for an error that is foreseen, or null for one that is a fault of ours. */
export function asProblem(error: unknown, store: Store): Problem | null {
  if (error instanceof Problem) return error;
  switch (store.dialect.troubleOf(error)) {
    case "full":
      return new Problem(
        507,
        "The database's disk is full, and nothing of this request was stored. Free some space, then send it again.",
      );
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
