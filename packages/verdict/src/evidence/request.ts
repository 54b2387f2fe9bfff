import type { Motion } from "../memory/shapes.ts";
import { type Delta, deltaOf, type Line, type LinePair, linesOf } from "../text/lines.ts";
import { isReordering } from "../text/spans.ts";
import { echoed, nameOfLine } from "../units/asked.ts";
import { deltaIn } from "../units/unit.ts";
import { fieldLines } from "./edited-fields.ts";
import { followContent, followLine } from "./motion.ts";
import { checksumShuffles, linesShuffle } from "./order.ts";
import type { Rival } from "./rival.ts";
import { commitSince, lastMatch, lastSighting, retargeted, type Sighting } from "./sighting.ts";

/** How what the task asks for compares with what it asked for when the host last matched it. */
export interface Request {
  kind: "same" | "new" | "volatile" | "reordered" | "unknown";
  /** Lines or arguments that are really new. */
  readonly news: readonly LinePair[];
  /** Those that differ only by noise. */
  readonly noise: readonly LinePair[];
  /** Whether those are lines of the diff, rather than arguments. */
  readonly inDiff: boolean;
  readonly motions: Motion[];
  content?: Motion;
}

/** What has become of the target since. */
export interface Meanwhile {
  readonly tampered: boolean;
  readonly rival: Rival | null;
  /** Another task has written to the file, so its diff does not start from what this one left. */
  readonly rewritten: boolean;
}

const mostMotions = 60;
const plain = (kind: Request["kind"], content?: Motion): Request => ({
  kind,
  news: [],
  noise: [],
  inDiff: false,
  motions: [],
  content,
});

export function requestOf(sighting: Sighting, meanwhile: Meanwhile): Request {
  const { unit, past, entry } = sighting;
  if (retargeted(sighting)) {
    const side = (address = "") => [address.slice(address.indexOf(":") + 1)];
    return follow(sighting, deltaOf(side(past?.address), side(unit.target?.addresses[0])), false);
  }
  const byArguments = compareArguments(sighting);
  if (unit.module.name === "git" && unit.wanted && past?.digest && unit.wanted !== past.digest) return plain("new");
  if (unit.module.family === "whole") {
    const byContent = compareContent(sighting, meanwhile);
    if (byArguments.kind === "new") return { ...byContent, kind: "new", news: byArguments.news };
    if (byContent.kind === "unknown" && unit.args?.url && unit.args.checksum) return byArguments;
    const attributesOnly = byContent.kind === "same" && !unit.args && !meanwhile.tampered && !meanwhile.rival;
    return attributesOnly && movesAttributes(sighting) ? { ...byContent, kind: "new" } : byContent;
  }
  const onward = byArguments.kind !== "new" && !meanwhile.tampered && !meanwhile.rival && stepOnward(sighting);
  if (onward) return follow(sighting, onward, unit.text !== null);
  if (byArguments.kind !== "unknown" || meanwhile.tampered) return byArguments;

  // With no arguments to compare, a diff that starts from what Ansible left shows what is asked for anew.
  if (meanwhile.rival?.sure) return plain("same");
  const delta = deltaIn(unit);
  if (delta && (entry?.watched ?? Number.POSITIVE_INFINITY) <= (past?.clock ?? 0)) return follow(sighting, delta, true);
  if (unit.module.family !== "path" || !past?.left) return byArguments;
  if (movesAttributes(sighting) && !meanwhile.rival) return plain("new");
  return unit.diffs.fields.length ? plain("same") : byArguments;
}

/** Whatever its arguments say, a module that finds just what it left, and makes something else of it, wants something new. */
function stepOnward({ unit, past, entry }: Sighting): Delta | null {
  if (unit.module.family !== "other" || past?.matched === undefined) return null;
  if (unit.text) {
    const own =
      Math.max(entry?.writes?.at(-1)?.clock ?? 0, entry?.edited ?? 0, entry?.watched ?? 0) <= (past.clock ?? 0);
    return own && entry?.left === unit.text.beforeDigest && deltaIn(unit)?.pairs.length ? deltaIn(unit) : null;
  }
  const left = new Set(linesOf(past.left ?? ""));
  const found = fieldLines(unit, "before");
  return found.length > 0 && found.every((line) => left.has(line)) ? deltaOf(found, fieldLines(unit, "after")) : null;
}

const movesAttributes = ({ unit }: Sighting) =>
  unit.diffs.fields.some(({ name, after }) => /^(mode|owner|group|src|state)$/.test(name) && after !== "touch");

function compareArguments(sighting: Sighting): Request {
  const { unit, past, context } = sighting;
  const earlier = past?.matched === undefined ? past?.unrest?.asked : past.asked;
  if (!unit.asked || earlier === undefined) return plain("unknown");
  const partial = unit.asked.shape === echoed || past?.shape === echoed;
  if (unit.asked.lines === earlier) return plain(partial ? "unknown" : "same");
  // What a result echoes may describe the host as it was, not the request, above all in a dry run.
  if (partial && (sighting.predicted || commitSince(lastMatch(sighting), context) === "same")) return plain("unknown");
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
  const loose = ({ after }: LinePair) => after && past?.loose?.includes(nameOfLine(after.text));
  if (delta.pairs.length > 0 && delta.pairs.every(loose)) return plain("unknown");
  // Naming fewer packages or attributes asks nothing new of the host.
  if (delta.added.length === 0 && /^(package|whole|path)$/.test(unit.module.family)) return plain("same");
  return follow(sighting, delta, false);
}

function compareContent(sighting: Sighting, { tampered, rewritten }: Meanwhile): Request {
  const { unit, past, context } = sighting;
  if (!unit.wanted) return plain(kindUnseen(sighting));
  const content = followContent(sighting, unit.wanted);
  if (unit.wanted === past?.digest || unit.wanted === past?.shownDigest) return plain("same", content);

  const delta = deltaIn(unit);
  const fromLeft = !rewritten || tampered || unit.found === past?.digest;
  if (delta && fromLeft && delta.pairs.length <= mostMotions) {
    const request = follow(sighting, delta, true, past?.matched !== undefined && !tampered);
    // Lines that come and go, in a file known to be volatile, while the commit stands still.
    const churns =
      past?.content?.volatile &&
      past.unrest?.verdict === "noise" &&
      content.streak > 0 &&
      request.noise.length === 0 &&
      !tampered;
    if (request.kind === "new" && churns && commitSince(lastSighting(sighting), context) === "same")
      request.kind = "volatile";
    request.content = content;
    return request;
  }
  if (checksumShuffles(sighting)) return plain("reordered", content);
  if (content.volatile) return plain("volatile", content);
  return plain(past?.digest === undefined ? "unknown" : "new", content);
}

/** A check without --diff does not show what it would write, so only the task's past can speak. */
function kindUnseen(sighting: Sighting): Request["kind"] {
  const { past, known, peers, unit, context } = sighting;
  const unmoved = commitSince(lastSighting(sighting), context) !== "moved";
  if (known.shuffles && unmoved) return "reordered";
  const neverStill = unmoved && past?.content?.streak === 1 && !past.content.still && peers.tally(unit).ok === 0;
  // What has come to rest, and still rests on other hosts, has been fixed.
  const moves = past?.content?.volatile && (past.unrest !== undefined || peers.tally(unit).ok === 0);
  return moves || neverStill ? "volatile" : "unknown";
}

function follow(sighting: Sighting, delta: Delta, inDiff: boolean, asLeft = true): Request {
  const news: LinePair[] = [];
  const noise: LinePair[] = [];
  const motions: Motion[] = [];
  const shuffles = linesShuffle(sighting);
  // Entries also change places across lines, where each has a number or all but the last a comma.
  const joined = (lines: readonly Line[]) => lines.map(({ text }) => text).join(" ");
  const rearranged = shuffles && inDiff && isReordering(joined(delta.removed), joined(delta.added));
  let volatile = false;
  for (const pair of delta.pairs) {
    const { before, after } = pair;
    if (rearranged) noise.push(pair);
    else if (!before || !after || motions.length >= mostMotions) news.push(pair);
    else if (shuffles && isReordering(before.text, after.text)) noise.push(pair);
    else {
      const followed = followLine(sighting, before.text, after, asLeft);
      motions.push(followed.motion);
      (followed.noise ? noise : news).push(pair);
      volatile ||= followed.noise;
    }
  }
  const moved = shuffles && (sighting.known.shuffles || news.length === 0) ? noise : news;
  delta.shuffled.after.forEach((after, at) => {
    moved.push({ before: delta.shuffled.before[at] ?? null, after });
  });
  const kind = news.length > 0 || noise.length === 0 ? "new" : volatile ? "volatile" : "reordered";
  return { kind, news, noise, inDiff, motions, content: undefined };
}
