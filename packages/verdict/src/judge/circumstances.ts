import { capitalised, commitSince, lastMatch, neverOk, type Sighting, subject } from "../evidence/sighting.ts";
import type { RunRef } from "../memory/shapes.ts";
import { code, counted, moment } from "../text/wording.ts";
import { textOf } from "../units/json.ts";
import type { Unit } from "../units/unit.ts";
import { drift, type Ruling, undecided } from "./ruling.ts";

/** What would let the output decide. */
export function remedy({ unit }: Sighting): string {
  if (unit.data.censored) return "`no_log` hides the evidence";
  if (!unit.args && !unit.asked) return "its arguments would tell (`ANSIBLE_INJECT_INVOCATION=1`, or the plugin)";
  const { texts, fields, prepared } = unit.diffs;
  return texts.length || fields.length || prepared
    ? "more runs, with their commits declared, would tell"
    : "`--diff` or more runs would tell";
}

/** Other hosts have had what may be a rollout since, so this one may be catching up. */
export const isRolling = ({ known }: Sighting, clean: RunRef) =>
  known.rolledAt !== undefined && known.rolledAt > clean.at;

export const isDownload = ({ args }: Unit) => /^\w+:\/\//.test(textOf(args?.url ?? args?.src));

/** For a change that the result does not explain: what the commit and the other hosts say. */
export function byCircumstances(
  sighting: Sighting,
  clean: RunRef | undefined = lastMatch(sighting),
  hasRested = !neverOk(sighting),
  // Where a probe guards the task, a host that goes without it is in order.
  spared = sighting.host.stream.skips[sighting.known.key] ? sighting.peers.skipped : 0,
): Ruling {
  const { unit, context, peers } = sighting;
  const what = capitalised(subject(sighting));
  const when = clean ? `${moment(clean.at)} UTC` : "the last run";
  const { changed } = peers.tally(unit);
  const ok = peers.tally(unit).ok + spared;
  const sameArguments = unit.args !== null && unit.module.readsElsewhere && sighting.past?.asked === unit.asked?.lines;
  // A download can move with nobody's commit, and then does so for every host.
  const upstream = changed > 1 && ok === 0 && isDownload(unit);
  if (clean && hasRested && !unit.data.censored && !upstream) {
    if (commitSince(clean, context) === "same") {
      return {
        ...drift(
          `${what} was in order on ${when} and is not now, at the same commit (${code(clean.commit?.slice(0, 8) ?? "")}).`,
        ),
        clean,
      };
    }
    // Had the source behind the same arguments moved, it would have moved for every host.
    if ((ok >= changed || (ok > 0 && sameArguments)) && !isRolling(sighting, clean)) {
      return {
        ...drift(`${what} was in order on ${when} and is not now, though it still is on ${counted(ok, "other host")}.`),
        clean,
      };
    }
  }
  return undecided(
    `${what} changed, and the output does not show whether the host or the request moved since ${when}: ${remedy(sighting)}.`,
  );
}
