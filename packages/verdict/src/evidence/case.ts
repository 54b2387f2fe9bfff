import type { ReadOnly, Write } from "../memory/shapes.ts";
import type { Difference } from "../model.ts";
import { type Conflict, conflictOf, writesSince } from "./conflict.ts";
import { neverAtRest, type Recalled } from "./recall.ts";
import { type Request, requestOf } from "./request.ts";
import { type Tampering, tamperingOf } from "./tampering.ts";
import { unusualAmong } from "./usual.ts";

/** A changed unit, compared with what is remembered of it. It is all that rules and causes read. */
export interface Case extends Recalled {
  readonly tampering: Tampering | null;
  /** What would be tampering, were it not that the task always finds it so. */
  readonly alwaysFinds: readonly Difference[];
  /** What other tasks have done to the target since the host last matched this one. */
  readonly writes: readonly ReadOnly<Write>[];
  readonly conflict: Conflict | null;
  readonly request: Request;
  /** A new release that another task has since put over the folder that holds the target. */
  readonly release: ReadOnly<Write> | undefined;
}

export function caseOf(recalled: Recalled): Case {
  const writes = writesSince(recalled);
  const found = tamperingOf(recalled, writes);
  const edits = found && neverAtRest(recalled) ? unusualAmong(recalled, found.differences) : found?.differences;
  const tampering = found && edits?.length ? { ...found, differences: edits } : null;
  const alwaysFinds = found && !tampering ? found.differences : [];
  const conflict = tampering ? null : conflictOf(recalled, writes);
  const rewritten = writes.some(({ scope }) => scope !== "state");
  const request = requestOf(recalled, { tampered: tampering !== null, conflict, rewritten });
  const release = writes.find(({ tree, scope, verdict }) => tree && scope === "opaque" && verdict === "intended");
  return Object.assign(recalled, { tampering, alwaysFinds, writes, conflict, request, release });
}

/** The host has been seen before, and the task asks for nothing new. */
export const repeats = ({ past, request }: Case) => past !== undefined && request.kind !== "new";

/** After this many, a task that changes on every new host is unlikely to be guarded. */
const appliesOnOtherHosts = 2;

/** For hosts that come and go, and are never seen twice: the task has changed all that came before, and follows no probe. */
export function changesEveryNewHost({ past, host, known, progress, task }: Case): boolean {
  const mayBeGuarded =
    task.definition?.probes ??
    (progress.recent.at(-1)?.result.task.module.kind === "probe" || known.condition !== undefined);
  return (
    !past &&
    (host.isNew || host.stream.replacedAt !== undefined) &&
    !mayBeGuarded &&
    (known.changedEverywhere ?? 0) >= appliesOnOtherHosts
  );
}
