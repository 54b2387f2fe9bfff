import type { Motion } from "../memory/shapes.ts";
import { lineHash } from "../text/hash.ts";
import type { Line } from "../text/lines.ts";
import { fits, longestMaskedLine, maskOf, readsClock } from "../text/spans.ts";
import { type CommitMove, commitSince, lastSighting, type Sighting } from "./sighting.ts";

// A rollout and a time stamp both make a task ask for something new. What parts them is how the value moves over
// time, whether the commit moved with it, and whether the other hosts ask for the same.

interface Signs {
  readonly commit: CommitMove;
  readonly clock: boolean;
  readonly peers: "agree" | "differ" | "silent";
  readonly knownVolatile: boolean;
}

function isVolatile({ streak, still }: Motion, { commit, clock, peers, knownVolatile }: Signs): boolean {
  if (clock && (!still || streak >= 2 || commit === "same")) return true;
  if (!still) {
    if (commit === "same" || (knownVolatile && (commit === "unknown" || peers !== "agree"))) return true;
    if (commit === "unknown") return peers === "differ" || streak >= (peers === "agree" ? 3 : 2);
    return peers === "differ" ? streak >= 2 : streak >= 3 && peers !== "agree";
  }
  if (commit === "same") return streak >= (peers === "agree" ? 4 : 2);
  return streak >= (peers === "differ" ? 3 : commit === "unknown" ? 4 : Number.POSITIVE_INFINITY);
}

const stored = (text: string) => (text.length > longestMaskedLine ? lineHash(text) : text);

function signsFor(sighting: Sighting, before: string, after: string, isLine: boolean): Signs {
  const { peers, unit, context, known } = sighting;
  const others = peers.tally(unit).changed > 1;
  // A rollout, too, gives each host a digest of its own, and a line that holds its name.
  const telling = others && (isLine ? !after.includes(unit.host) : known.volatile === 1 || sighting.past?.ok === 1);
  // Hosts share a time stamp as readily as a version, and a digest that has never stood still does not say which it is.
  const agree = others && (isLine || sighting.past?.ok === 1) && peers.askingFor(after) > 1;
  return {
    commit: commitSince(lastSighting(sighting), context),
    clock: isLine && readsClock(before, after, context.startedAt),
    peers: agree ? "agree" : telling && peers.askingFor(after) <= 1 ? "differ" : "silent",
    knownVolatile: known.volatile === 1,
  };
}

function motionFor(motions: readonly Motion[] | undefined, before: string, after: string): Motion | undefined {
  const [hash, text] = [lineHash(before), stored(before)];
  return (
    motions?.find(({ from, to }) => to === text || from === hash) ??
    motions?.find(({ mask }) => mask?.some(Boolean) && fits(before, mask) && fits(after, mask))
  );
}

/**
 * Follows one line from what the host holds to what is asked for now. `noise` says that nothing but noise moved.
 * `asLeft` says that the host holds what the task last asked for, so that the difference is the task's own.
 */
export function followLine(sighting: Sighting, before: string, { text: after, number: line }: Line, asLeft: boolean) {
  const { past, context } = sighting;
  const earlier =
    motionFor(past?.motions, before, after) ??
    (asLeft
      ? undefined
      : past?.motions?.find(
          (motion) => motion.volatile && motion.line === line && (!motion.mask || fits(after, motion.mask)),
        ));
  const still = earlier?.still ?? (past?.ok === 1 || (past?.unrest?.shown ?? 0) >= 2);
  const motion: Motion = {
    from: lineHash(before),
    to: stored(after),
    line,
    streak: 0,
    rests: 0,
    still,
    volatile: earlier?.volatile ?? false,
    mask: earlier?.mask,
  };
  if (earlier?.to === motion.to) motion.still ||= !motion.volatile;
  else if (!earlier && !asLeft) {
    motion.volatile = !past && readsClock(before, after, context.startedAt);
    if (motion.volatile) motion.mask = maskOf(before, after);
  } else {
    motion.streak = (earlier?.streak ?? 0) + 1;
    motion.volatile ||= isVolatile(motion, signsFor(sighting, before, after, true));
    // Against the last render, not the host: under --check the host also lacks every rollout that is pending.
    const last = earlier && before.length <= longestMaskedLine ? earlier.to : before;
    if (motion.volatile && !(motion.mask && fits(after, motion.mask))) {
      // More of a volatile line has moved. That is a rollout, unless the commit stood still.
      const rollout = motion.mask && commitSince(lastSighting(sighting), context) !== "same";
      motion.mask = rollout ? undefined : maskOf(last, after);
    }
  }
  return { motion, noise: motion.volatile && motion.mask !== undefined && fits(before, motion.mask) };
}

/** The same for a whole file, of which only the digest is known. */
export function followContent(sighting: Sighting, wanted: string): Motion {
  const { past } = sighting;
  const earlier = past?.content;
  const last = past?.unrest?.wanted ?? past?.digest;
  const still = past?.ok === 1 || (earlier?.still ?? false);
  const motion: Motion = {
    from: "",
    to: "",
    line: 0,
    streak: 0,
    rests: 0,
    still,
    volatile: earlier?.volatile ?? false,
  };
  if (last === undefined) return motion;
  if (last === wanted) {
    motion.still = true;
    return motion;
  }
  motion.streak = (earlier?.streak ?? 0) + 1;
  motion.volatile ||= isVolatile(motion, signsFor(sighting, last, wanted, false));
  return motion;
}

/** A motion after a render in which it did not move. A well-founded one outlasts a few: dice repeat, and so do dates. */
export function rested(motion: Motion): Motion[] {
  return motion.volatile && motion.streak + motion.rests >= 2 && motion.rests < 3
    ? [{ ...motion, rests: motion.rests + 1 }]
    : [];
}
