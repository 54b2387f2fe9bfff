// For a change that its own result does not explain: what the commit and the other hosts say.

import { type About, Subject } from "../evidence/about.ts";
import type { Case } from "../evidence/case.ts";
import { commitSince, isRolling } from "../evidence/recall.ts";
import type { RunRef } from "../memory/shapes.ts";
import { textOf } from "../modules/values.ts";
import type { Unit } from "../observe/unit.ts";
import { readsElsewhere } from "../observe/unit.ts";
import { code, counted, moment } from "../text/wording.ts";
import type { Match } from "./rule.ts";
import { type Lack, lackOf, remedyFor } from "./wording.ts";

export const isDownload = ({ args }: Unit) => /^\w+:\/\//.test(textOf(args?.url ?? args?.src));

/** Either the commit at which it was in order, or the number of other hosts on which it still is. */
export type InOrder = { readonly at: string } & ({ readonly commit: string } | { readonly otherHosts: number });

/** A guarded task is in order on a host that goes without it. */
export const hostsSpared = ({ host, known, peers }: Case) =>
  host.stream.skips[known.key] ? peers.count("skipped") : 0;

/** Whether it is the host that moved since `clean`. `spared` hosts count as in order, though they have no ok result. */
export function hostMoved(change: Case, clean: RunRef, spared: number): Match<InOrder> | null {
  const { unit, context, peers, past } = change;
  const { changed } = peers.tally(unit);
  const inOrder = peers.tally(unit).ok + spared;
  // A download can move with nobody's commit, and then does so for every host.
  const mayBeUpstream = changed > 1 && inOrder === 0 && isDownload(unit);
  // What `no_log` hides may come from a vault outside the checkout, but would then have moved for every host.
  const mayBeNewSecret =
    Boolean(unit.data.censored) &&
    !(commitSince(clean, context) === "same" && inOrder >= changed && !isRolling(change, clean));
  if (mayBeNewSecret || mayBeUpstream) return null;
  if (commitSince(clean, context) === "same") return { values: { at: clean.at, commit: clean.commit ?? "" }, clean };
  // Had the source behind the same arguments moved, it would have moved for every host.
  const sameSource = unit.args !== null && readsElsewhere(unit) && past?.asked === unit.asked?.lines;
  const othersSpeak = inOrder >= changed || (inOrder > 0 && sameSource);
  return othersSpeak && !isRolling(change, clean) ? { values: { at: clean.at, otherHosts: inOrder }, clean } : null;
}

export function wasInOrder(values: About & InOrder): string {
  const why =
    "commit" in values
      ? `at the same commit (${code(values.commit.slice(0, 8))})`
      : `though it still is on ${counted(values.otherHosts, "other host")}`;
  return `${Subject(values)} was in order on ${moment(values.at)} UTC and is not now, ${why}.`;
}

export interface Unclear {
  readonly since: string;
  readonly lack: Lack;
}

export const unclear = (change: Case, since: RunRef): Match<Unclear> => ({
  values: { since: since.at, lack: lackOf(change) },
});

export const eitherMoved = (values: About & Unclear) =>
  `${Subject(values)} changed, and the output does not show whether the host or the request moved since ${moment(values.since)} UTC: ${remedyFor(values.lack)}.`;
