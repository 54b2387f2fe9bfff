import type { Write } from "../memory/shapes.ts";
import { type Request, requestOf } from "./request.ts";
import { type Rival, rivalOf, writesSince } from "./rival.ts";
import type { Sighting } from "./sighting.ts";
import type { Tampering } from "./tampered.ts";
import { tamperingOf } from "./tampering.ts";

/** A changed unit with its evidence weighed: what the verdict and the rules of the causes read. */
export interface Case extends Sighting {
  readonly tampering: Tampering | null;
  readonly rival: Rival | null;
  readonly request: Request;
  /** A new release that another task has since put over the folder that holds the target. */
  readonly release: Write | undefined;
}

export function caseOf(sighting: Sighting): Case {
  const writes = writesSince(sighting);
  const tampering = tamperingOf(sighting, writes);
  const rival = tampering ? null : rivalOf(sighting, writes);
  const rewritten = writes.some(({ scope }) => scope !== "state");
  const request = requestOf(sighting, { tampered: tampering !== null, rival, rewritten });
  const release = writes.find(({ tree, scope, verdict }) => tree && scope === "opaque" && verdict === "intended");
  return Object.assign(sighting, { tampering, rival, request, release });
}
