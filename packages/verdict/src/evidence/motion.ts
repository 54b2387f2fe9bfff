// A rollout and a time stamp both make a task ask for something new. What parts them is how the value moves over
// time, whether the commit moved with it, and whether the other hosts ask for the same.

import type { Motion, ReadOnly } from "../memory/shapes.ts";
import { readsClock } from "../text/clock.ts";
import { lineHash } from "../text/hash.ts";
import type { Line } from "../text/lines.ts";
import { fits, longestMaskedLine, maskOf } from "../text/spans.ts";
import { type CommitMove, commitSince, lastSeen, type Recalled } from "./recall.ts";

/** Whether the other hosts ask for the same value. */
type OtherHosts = "agree" | "differ" | "silent";

interface Signs {
  readonly commit: CommitMove;
  readonly others: OtherHosts;
  readonly isTimeOfRun: boolean;
  /** The task has had volatile content before. */
  readonly knownVolatile: boolean;
}

const never = Number.POSITIVE_INFINITY;

/**
 * How many moves in a row make a value volatile. The more it looks like a rollout, the more it takes: it has stood
 * still before, the commit moved with it, and all hosts want the same.
 */
const movesNeeded: Record<"neverStill" | "hasStoodStill", Record<CommitMove, Record<OtherHosts, number>>> = {
  neverStill: {
    same: { differ: 1, silent: 1, agree: 1 },
    unknown: { differ: 1, silent: 2, agree: 3 },
    moved: { differ: 2, silent: 3, agree: never },
  },
  hasStoodStill: {
    same: { differ: 2, silent: 2, agree: 4 },
    unknown: { differ: 3, silent: 4, agree: 4 },
    moved: { differ: 3, silent: never, agree: never },
  },
};

function isVolatile({ streak, still }: Motion, { commit, others, isTimeOfRun, knownVolatile }: Signs): boolean {
  // An author may write today's date by hand, but only once, and with a commit.
  const maybeWrittenByHand = still && streak < 2 && commit !== "same";
  if (isTimeOfRun && !maybeWrittenByHand) return true;
  const looksLikeRollout = commit === "moved" && others === "agree";
  if (knownVolatile && !still && !looksLikeRollout) return true;
  return streak >= movesNeeded[still ? "hasStoodStill" : "neverStill"][commit][others];
}

function othersOnLine({ peers, unit }: Recalled, line: string): OtherHosts {
  if (peers.tally(unit).changed <= 1) return "silent";
  if (peers.askingFor(line) > 1) return "agree";
  // A rollout, too, gives each host a line that holds its name.
  return line.includes(unit.host) ? "silent" : "differ";
}

function othersOnDigest({ peers, unit, past, known }: Recalled, digest: string): OtherHosts {
  if (peers.tally(unit).changed <= 1) return "silent";
  // Hosts share a time stamp as readily as a version, and each has a digest of its own in a rollout too. So this
  // says something only of a file that has been seen at rest, or is known to move.
  if (peers.askingFor(digest) > 1) return past?.ok ? "agree" : "silent";
  return known.volatile || past?.ok ? "differ" : "silent";
}

/** With extra variables, a value that has been at rest can be rolled out while the commit stands still. */
function commitFor(recalled: Recalled): CommitMove {
  const commit = commitSince(lastSeen(recalled), recalled.context);
  return commit === "same" && recalled.past?.ok && recalled.recording.extraVars?.length ? "unknown" : commit;
}

const signsOf = (recalled: Recalled, others: OtherHosts, isTimeOfRun: boolean): Signs => ({
  commit: commitFor(recalled),
  others,
  isTimeOfRun,
  knownVolatile: recalled.known.volatile === 1,
});

const stored = (text: string) => (text.length > longestMaskedLine ? lineHash(text) : text);

function earlierMotion(
  { past, context }: Recalled,
  before: string,
  after: Line,
  asLeft: boolean,
): ReadOnly<Motion> | undefined {
  const motions = past?.motions ?? [];
  const [hash, text] = [lineHash(before), stored(before)];
  const byValue = ({ from, to }: ReadOnly<Motion>) => to === text || from === hash;
  const byShape = ({ mask }: ReadOnly<Motion>) => mask?.some(Boolean) && fits(before, mask) && fits(after.text, mask);
  // Where the host's line is somebody's edit, only its place and what is asked for now are left to go by.
  const byPlace = ({ volatile, line, mask }: ReadOnly<Motion>) =>
    !asLeft && volatile && line === after.number && (!mask || fits(after.text, mask));
  const found = motions.find(byValue) ?? motions.find(byShape);
  // Its mask no longer fits a line of which redaction now hides more, or less.
  const hiddenOtherwise = !found && motions.find(({ to }) => context.sameText?.(to, before));
  return hiddenOtherwise ? { ...hiddenOtherwise, to: text, mask: undefined } : (found ?? motions.find(byPlace));
}

/**
 * Follows one line from what the host holds to what is asked for now. `noise` says that nothing but noise moved.
 * `asLeft` says that the host holds what the task last asked for, so that the difference is the task's own.
 */
export function followLine(recalled: Recalled, before: string, line: Line, asLeft: boolean) {
  const { past, context } = recalled;
  const after = line.text;
  const earlier = earlierMotion(recalled, before, line, asLeft);
  const motion: Motion = {
    from: lineHash(before),
    to: stored(after),
    line: line.number,
    streak: 0,
    rests: 0,
    still: earlier?.still ?? (past?.ok === 1 || (past?.sinceOk?.shown ?? 0) >= 2),
    volatile: earlier?.volatile ?? false,
    mask: earlier?.mask,
    isTime: earlier?.isTime,
  };
  const asksAsLastTime = earlier?.to === motion.to;
  const hasNoPast = !earlier && !asLeft;
  if (asksAsLastTime) motion.still ||= !motion.volatile;
  else if (hasNoPast) {
    motion.volatile = !past && readsClock(before, after, context.startedAt);
    if (motion.volatile) motion.mask = maskOf(before, after);
  } else {
    const signs = signsOf(recalled, othersOnLine(recalled, after), readsClock(before, after, context.startedAt));
    motion.streak = (earlier?.streak ?? 0) + 1;
    // A line that has stopped telling the time is the fix, however much it still looks like the stamp.
    const wasFixed =
      motion.isTime &&
      !signs.isTimeOfRun &&
      signs.commit !== "same" &&
      !/\d\d/.test(after.replace(/\[redacted:\w+\]/g, "00"));
    if (wasFixed)
      return { motion: { ...motion, volatile: false, still: true, mask: undefined, isTime: undefined }, noise: false };
    if (signs.isTimeOfRun) motion.isTime = 1;
    motion.volatile ||= isVolatile(motion, signs);
    if (motion.volatile && !(motion.mask && fits(after, motion.mask))) {
      // More of a volatile line has moved. That is a rollout, unless the commit stood still.
      const isRollout = motion.mask && signs.commit !== "same";
      // Against the last render, not the host: under --check the host also lacks every rollout that is pending.
      const lastRender = earlier && before.length <= longestMaskedLine ? earlier.to : before;
      motion.mask = isRollout ? undefined : maskOf(lastRender, after);
    }
  }
  return { motion, noise: motion.volatile && motion.mask !== undefined && fits(before, motion.mask) };
}

/** The same for a whole file, of which only the digest is known. */
export function followContent(recalled: Recalled, wanted: string): Motion {
  const { past } = recalled;
  const earlier = past?.content;
  const last = past?.sinceOk?.wanted ?? past?.digest;
  const still = past?.ok === 1 || earlier?.still === true || last === wanted;
  const motion: Motion = {
    from: "",
    to: "",
    line: 0,
    streak: 0,
    rests: 0,
    still,
    volatile: earlier?.volatile ?? false,
  };
  if (last === undefined || last === wanted) return motion;
  motion.streak = (earlier?.streak ?? 0) + 1;
  motion.volatile ||= isVolatile(motion, signsOf(recalled, othersOnDigest(recalled, wanted), false));
  return motion;
}
