import type { Motion } from "../memory/shapes.ts";
import { lineHash } from "../text/hash.ts";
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
    if (commit === "unknown") return streak >= 2 || peers === "differ";
    return peers === "differ" ? streak >= 2 : streak >= 3 && peers !== "agree";
  }
  if (commit === "same") return streak >= (peers === "agree" ? 4 : 2);
  return streak >= 3 && (peers === "differ" || (peers === "silent" && commit === "unknown" && streak >= 5));
}

const stored = (text: string) => (text.length > longestMaskedLine ? lineHash(text) : text);

function signsFor(sighting: Sighting, before: string, after: string, isLine: boolean): Signs {
  const { peers, unit, context, known } = sighting;
  const others = peers.tally(unit).changed > 1;
  // A rollout, too, gives each host a digest of its own, and a line that holds its name.
  const telling = others && (isLine ? !after.includes(unit.host) : known.volatile === 1 || sighting.past?.ok === 1);
  return {
    commit: commitSince(lastSighting(sighting), context),
    clock: isLine && readsClock(before, after, context.startedAt),
    peers: others && peers.askingFor(after) > 1 ? "agree" : telling ? "differ" : "silent",
    knownVolatile: known.volatile === 1,
  };
}

export function motionFor(motions: readonly Motion[] | undefined, before: string, after: string): Motion | undefined {
  const [hash, text] = [lineHash(before), stored(before)];
  return (
    motions?.find(({ from, to }) => to === text || from === hash) ??
    motions?.find(({ mask }) => mask?.some(Boolean) && fits(before, mask) && fits(after, mask))
  );
}

/** Follows one line from what the host holds to what is asked for now. `noise` says that nothing but noise moved. */
export function followLine(sighting: Sighting, before: string, after: string): { motion: Motion; noise: boolean } {
  const { past } = sighting;
  const earlier = motionFor(past?.motions, before, after);
  const [from, to] = [lineHash(before), stored(after)];
  const signs = signsFor(sighting, before, after, true);
  const still = earlier?.still ?? (past?.ok === 1 || (past?.unrest?.shown ?? 0) >= 2);
  if (earlier?.to === to) {
    const noise = earlier.volatile && earlier.mask !== undefined && fits(before, earlier.mask);
    return { motion: { ...earlier, from, streak: 0, still: still || !earlier.volatile }, noise };
  }

  // Against the last render, not the host: under --check the host also lacks every rollout that is pending.
  const last = earlier && before.length <= longestMaskedLine ? earlier.to : before;
  const motion: Motion = { from, to, streak: (earlier?.streak ?? 0) + 1, rests: 0, still, volatile: false };
  motion.volatile = earlier?.volatile || isVolatile(motion, signs);
  if (!motion.volatile) return { motion, noise: false };
  if (earlier?.mask && fits(after, earlier.mask)) motion.mask = earlier.mask;
  else if (!earlier?.mask || signs.commit === "same") motion.mask = maskOf(last, after);
  const noise =
    motion.mask !== undefined && (fits(before, motion.mask) || (signs.commit === "same" && last === before));
  return { motion, noise };
}

/** The same for a whole file, of which only the digest is known. */
export function followContent(sighting: Sighting, wanted: string): Motion {
  const { past } = sighting;
  const earlier = past?.content;
  const last = past?.unrest?.wanted ?? past?.digest;
  const still = past?.ok === 1 || (earlier?.still ?? false);
  const motion: Motion = { from: "", to: "", streak: 0, rests: 0, still, volatile: earlier?.volatile ?? false };
  if (last === undefined) return motion;
  if (last === wanted) return { ...motion, still: true };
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
