import type { ReadOnly, Write } from "../memory/shapes.ts";
import { type Conflict, conflictOf, writesSince } from "./conflict.ts";
import type { Recalled } from "./recall.ts";
import { type Request, requestOf } from "./request.ts";
import { type Tampering, tamperingOf } from "./tampering.ts";

/** A changed unit, compared with what is remembered of it. It is all that rules and causes read. */
export interface Case extends Recalled {
  readonly tampering: Tampering | null;
  readonly conflict: Conflict | null;
  readonly request: Request;
  /** A new release that another task has since put over the folder that holds the target. */
  readonly release: ReadOnly<Write> | undefined;
}

export function caseOf(recalled: Recalled): Case {
  const writes = writesSince(recalled);
  const tampering = tamperingOf(recalled, writes);
  const conflict = tampering ? null : conflictOf(recalled, writes);
  const rewritten = writes.some(({ scope }) => scope !== "state");
  const request = requestOf(recalled, { tampered: tampering !== null, conflict, rewritten });
  const release = writes.find(({ tree, scope, verdict }) => tree && scope === "opaque" && verdict === "intended");
  return Object.assign(recalled, { tampering, conflict, request, release });
}

/** The host has been seen before, and the task asks for nothing new. */
export const repeats = ({ past, request }: Case) => past !== undefined && request.kind !== "new";
