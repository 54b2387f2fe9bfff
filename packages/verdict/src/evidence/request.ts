import type { Motion } from "../memory/shapes.ts";
import { type Delta, deltaOf, type LinePair, linesOf } from "../text/lines.ts";
import { isReordering } from "../text/spans.ts";
import { echoed, nameOfLine } from "../units/asked.ts";
import { deltaIn } from "../units/unit.ts";
import { followContent, followLine } from "./motion.ts";
import type { Rival } from "./rival.ts";
import { commitSince, lastSighting, retargeted, type Sighting } from "./sighting.ts";
import type { Tampering } from "./tampering.ts";

/** How what the task asks for compares with what it asked for when the host last matched it. */
export interface Request {
  readonly kind: "same" | "new" | "volatile" | "reordered" | "unknown";
  /** Lines or arguments that are really new. */
  readonly news: readonly LinePair[];
  /** Those that differ only by noise. */
  readonly noise: readonly LinePair[];
  /** Whether those are lines of the diff, rather than arguments. */
  readonly inDiff: boolean;
  readonly motions: Motion[];
  readonly content?: Motion;
}

const mostMotions = 60;
const plain = (kind: Request["kind"]): Request => ({ kind, news: [], noise: [], inDiff: false, motions: [] });

/** `rewritten` says that another task has written to the file since, so that its diff does not start from this one's. */
export function requestOf(
  sighting: Sighting,
  tampering: Tampering | null,
  rival: Rival | null,
  rewritten: boolean,
): Request {
  const { unit, past } = sighting;
  const byArguments = compareArguments(sighting);
  if (retargeted(sighting)) {
    const side = (address = "") => [address.slice(address.indexOf(":") + 1)];
    return follow(sighting, deltaOf(side(past?.address), side(unit.target?.addresses[0])), false);
  }
  if (unit.module.name === "git" && unit.wanted && past?.digest) {
    return unit.wanted === past.digest ? byArguments : plain("new");
  }
  if (unit.module.family === "whole") {
    const byContent = compareContent(sighting, tampering, rewritten);
    return byArguments.kind === "new" ? { ...byContent, ...byArguments, motions: byContent.motions } : byContent;
  }
  if (byArguments.kind !== "unknown") return byArguments;

  // With no arguments to compare, a diff that starts from what Ansible left shows what is asked for anew.
  const delta = deltaIn(unit);
  if (rival?.sure) return plain("same");
  const watched = (sighting.entry?.watched ?? Number.POSITIVE_INFINITY) <= (past?.clock ?? 0);
  if (delta && !tampering && watched) return follow(sighting, delta, true);
  if (unit.module.family === "path" && past?.left && !tampering) {
    return plain(
      unit.diffs.fields.some(({ name, after }) => /^(mode|owner|group|src|state)$/.test(name) && after !== "touch")
        ? "new"
        : "same",
    );
  }
  return byArguments;
}

function compareArguments(sighting: Sighting): Request {
  const { unit, past } = sighting;
  const earlier = past?.matched === undefined ? past?.unrest?.asked : past.asked;
  if (!unit.asked || earlier === undefined) return plain("unknown");
  const partial = unit.asked.shape === echoed || past?.shape === echoed;
  if (unit.asked.lines === earlier) return plain(partial ? "unknown" : "same");
  // An echo in a dry run describes the host, not the request.
  if (partial && sighting.predicted && unit.module.name === "user") return plain("unknown");
  let [before, after] = [linesOf(earlier), linesOf(unit.asked.lines)];
  const reshaped = partial || unit.asked.shape !== past?.shape;
  if (reshaped) {
    const [old, current] = [new Set(before.map(nameOfLine)), new Set(after.map(nameOfLine))];
    before = before.filter((line) => current.has(nameOfLine(line)));
    after = after.filter((line) => old.has(nameOfLine(line)));
  }
  const delta = deltaOf(before, after);
  if (delta.pairs.length === 0 && delta.shuffled.after.length === 0) {
    return plain(reshaped && unit.module.family !== "command" ? "unknown" : "same");
  }
  // Naming fewer packages or attributes asks nothing new of the host.
  if (delta.added.length === 0 && /^(package|whole|path)$/.test(unit.module.family)) return plain("same");
  return follow(sighting, delta, false);
}

function compareContent(sighting: Sighting, tampering: Tampering | null, rewritten: boolean): Request {
  const { unit, past, known } = sighting;
  if (!unit.wanted) {
    if (past?.content?.volatile) return plain("volatile");
    return plain(
      known.shuffles && commitSince(lastSighting(sighting), sighting.context) !== "moved" ? "reordered" : "unknown",
    );
  }
  const content = followContent(sighting, unit.wanted);
  if (unit.wanted === past?.digest || (past?.shownDigest && unit.wanted === past.shownDigest))
    return { ...plain("same"), content };
  const delta = deltaIn(unit);
  const fromLeft = past?.digest === undefined || !rewritten || unit.found === past.digest || tampering;
  if (delta && fromLeft && delta.pairs.length <= mostMotions) {
    const request = follow(sighting, delta, true);
    // Lines that come and go in a file known to be volatile, while the commit stands still.
    const churn = past?.content?.volatile && commitSince(lastSighting(sighting), sighting.context) === "same";
    const restless = churn && content.streak > 0 && request.noise.length === 0 && !tampering;
    return { ...request, content, kind: request.kind === "new" && restless ? "volatile" : request.kind };
  }
  if (past?.digest === undefined && !content.volatile) return { ...plain("unknown"), content };
  if (delta?.pairs.length === 0) return { ...follow(sighting, delta, true), content };
  const commit = commitSince(lastSighting(sighting), sighting.context);
  const rolledBack = commit === "moved" || (commit === "unknown" && sighting.peers.askingFor(unit.wanted) > 1);
  const cameRound =
    !rolledBack &&
    (known.shuffles ||
      past?.recent?.includes(unit.wanted) ||
      (content.volatile && known.ok && known.volatile && sighting.peers.tally(unit).ok > 0));
  return { ...plain(cameRound ? "reordered" : content.volatile ? "volatile" : "new"), content };
}

function follow(sighting: Sighting, delta: Delta, inDiff: boolean): Request {
  const news: LinePair[] = [];
  const noise: LinePair[] = [];
  const motions: Motion[] = [];
  const shuffles = shufflesByItself(sighting);
  let moved = false;
  for (const pair of delta.pairs) {
    const { before, after } = pair;
    if (!before || !after || motions.length >= mostMotions) news.push(pair);
    else if (shuffles && isReordering(before.text, after.text)) noise.push(pair);
    else {
      const followed = followLine(sighting, before.text, after.text);
      motions.push(followed.motion);
      (followed.noise ? noise : news).push(pair);
      moved ||= followed.noise;
    }
  }
  // Lines that only changed places count as a rollout when nothing else does.
  const shuffled = delta.shuffled.after.map((after, at) => ({ before: delta.shuffled.before[at] ?? null, after }));
  const all = shuffles && (sighting.known.shuffles || delta.pairs.length === noise.length);
  const [allNews, allNoise] = all ? [news, noise.concat(shuffled)] : [news.concat(shuffled), noise];
  const kind = allNews.length ? "new" : moved ? "volatile" : allNoise.length ? "reordered" : "new";
  return { kind, news: allNews, noise: allNoise, inDiff, motions };
}

/** An author may reorder lines too, but then once, with a commit, and alike on every host. */
function shufflesByItself(sighting: Sighting): boolean {
  const { known, past, peers, unit, context } = sighting;
  const commit = commitSince(lastSighting(sighting), context);
  if (known.shuffles) return true;
  if (past?.unrest?.verdict === "intended" && past.unrest.pending === "yes" && past.unrest.wanted === unit.wanted)
    return false;
  if (commit === "same") return true;
  return (
    peers.tally(unit).ok > 0 ||
    (past?.ok
      ? (past.unrest?.changes ?? 0) > 0 && commit === "unknown"
      : commit === "unknown" || (past?.unrest?.changes ?? 0) >= 2)
  );
}
