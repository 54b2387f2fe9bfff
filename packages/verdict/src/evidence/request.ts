import type { Motion } from "../memory/shapes.ts";
import { echoed, nameOfLine } from "../modules/asked.ts";
import { fieldLines, fileAttribute, isTouch } from "../modules/fields.ts";
import { nameIn } from "../modules/target.ts";
import { deltaIn, reportsAttributes } from "../observe/unit.ts";
import { type Delta, deltaOf, type Line, type LinePair, linesOf } from "../text/lines.ts";
import { isReordering } from "../text/spans.ts";
import type { Conflict } from "./conflict.ts";
import { followContent, followLine } from "./motion.ts";
import { commitSince, lastMatch, lastSeen, type Recalled, retargeted } from "./recall.ts";
import { checksumShuffles, linesShuffle } from "./shuffle.ts";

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
  readonly conflict: Conflict | null;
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

export function requestOf(recalled: Recalled, meanwhile: Meanwhile): Request {
  const { unit, past, entry } = recalled;
  if (retargeted(recalled)) {
    const side = (address = "") => [nameIn(address)];
    return follow(recalled, deltaOf(side(past?.address), side(unit.target?.addresses[0])), false);
  }
  const byArguments = compareArguments(recalled);
  if (unit.module.kind === "whole-file") return ofWholeFile(recalled, meanwhile, byArguments);
  const wantsAnotherRevision = unit.wanted && past?.digest && unit.wanted !== past.digest;
  if (wantsAnotherRevision) return plain("new");
  // It did not say what it wants, and has kept wanting something else.
  if (unit.diffs.foundOnly && byArguments.kind === "same" && past?.motions?.some(({ volatile }) => volatile))
    return plain("volatile");
  const onward = byArguments.kind !== "new" && !meanwhile.tampered && !meanwhile.conflict && stepOnward(recalled);
  if (onward) return follow(recalled, onward, unit.text !== null);
  if (byArguments.kind !== "unknown" || meanwhile.tampered) return byArguments;

  // With no arguments to compare, a diff that starts from what Ansible left shows what is asked for anew.
  if (meanwhile.conflict?.sure) return plain("same");
  const delta = unit.module.diffShowsState && unit.text?.before !== "" ? deltaIn(unit) : null;
  if (delta && (entry?.watched ?? Number.POSITIVE_INFINITY) <= (past?.clock ?? 0)) return follow(recalled, delta, true);
  if (unit.module.kind !== "path" || !past?.left) return byArguments;
  if (movesAttributes(recalled) && !meanwhile.conflict) return plain("new");
  return unit.diffs.fields.length ? plain("same") : byArguments;
}

function ofWholeFile(recalled: Recalled, meanwhile: Meanwhile, byArguments: Request): Request {
  const { unit } = recalled;
  const byContent = compareContent(recalled, meanwhile);
  if (byArguments.kind === "new") return { ...byContent, kind: "new", news: byArguments.news };
  const argumentsFixContent = unit.args?.url && unit.args.checksum;
  if (byContent.kind === "unknown" && argumentsFixContent) return byArguments;
  const attributesOnly = byContent.kind === "same" && !unit.args && !meanwhile.tampered && !meanwhile.conflict;
  return attributesOnly && movesAttributes(recalled) ? { ...byContent, kind: "new" } : byContent;
}

/** Whatever its arguments say, a module that finds just what it left, and makes something else of it, wants something new. */
function stepOnward({ unit, past, entry }: Recalled): Delta | null {
  if (unit.module.kind !== "other" || past?.matched === undefined) return null;
  if (unit.text) {
    const own =
      Math.max(entry?.writes?.at(-1)?.clock ?? 0, entry?.edited ?? 0, entry?.watched ?? 0) <= (past.clock ?? 0);
    return own && entry?.left === unit.text.beforeDigest && deltaIn(unit)?.pairs.length ? deltaIn(unit) : null;
  }
  const left = new Set(linesOf(past.left ?? ""));
  const found = fieldLines(unit.diffs, "before");
  return found.length > 0 && found.every((line) => left.has(line))
    ? deltaOf(found, fieldLines(unit.diffs, "after"))
    : null;
}

const movesAttributes = ({ unit }: Recalled) =>
  unit.diffs.fields.some((field) => fileAttribute.test(field.name) && !isTouch(field));

/** A remembered line that only redaction has changed is given as it reads now. */
function hiddenAlike(
  remembered: readonly string[],
  now: readonly string[],
  { sameText }: Recalled["context"],
): string[] {
  const [old, current] = [new Set(remembered), new Set(now)];
  const fresh = now.filter((line) => !old.has(line));
  return remembered.map((line) => (current.has(line) ? line : (fresh.find((each) => sameText?.(line, each)) ?? line)));
}

function compareArguments(recalled: Recalled): Request {
  const { unit, past, context } = recalled;
  const earlier = past?.matched === undefined ? past?.sinceOk?.asked : past.asked;
  if (!unit.asked || earlier === undefined) return plain("unknown");
  const partial = unit.asked.shape === echoed || past?.shape === echoed;
  if (unit.asked.lines === earlier) return plain(partial ? "unknown" : "same");
  // What a result echoes may describe the host as it was, not the request, above all in a dry run.
  if (partial && (recalled.predicted || commitSince(lastMatch(recalled), context) === "same")) return plain("unknown");
  let after = linesOf(unit.asked.lines);
  let before = hiddenAlike(linesOf(earlier), after, context);
  const reshaped = partial || unit.asked.shape !== past?.shape;
  if (reshaped) {
    const [old, current] = [new Set(before.map(nameOfLine)), new Set(after.map(nameOfLine))];
    before = before.filter((line) => current.has(nameOfLine(line)));
    after = after.filter((line) => old.has(nameOfLine(line)));
  }
  const delta = deltaOf(before, after);
  if (delta.pairs.length === 0 && delta.shuffled.after.length === 0) {
    return plain(reshaped && unit.module.kind !== "commands" ? "unknown" : "same");
  }
  const loose = ({ after }: LinePair) => after && past?.loose?.includes(nameOfLine(after.text));
  if (delta.pairs.length > 0 && delta.pairs.every(loose)) return plain("unknown");
  // Naming fewer packages or attributes asks nothing new of the host.
  if (delta.added.length === 0 && (unit.module.kind === "packages" || reportsAttributes(unit))) return plain("same");
  return follow(recalled, delta, false);
}

function compareContent(recalled: Recalled, { tampered, rewritten }: Meanwhile): Request {
  const { unit, past, context } = recalled;
  if (!unit.wanted) return plain(kindUnseen(recalled));
  // A masked diff shows no new secret, and without a checksum nothing else does.
  const maskHides = unit.text?.masked && !unit.data.checksum && (!past?.shownDigest || unit.found === unit.wanted);
  if (maskHides) return plain("unknown");
  const content = followContent(recalled, unit.wanted);
  if (unit.wanted === past?.digest || unit.wanted === past?.shownDigest) return plain("same", content);

  const delta = deltaIn(unit);
  const fromLeft = !rewritten || tampered || unit.found === past?.digest;
  if (delta && fromLeft && delta.pairs.length <= mostMotions) {
    const request = follow(recalled, delta, true, past?.matched !== undefined && !tampered);
    // Lines that come and go, in a file known to be volatile, while the commit stands still.
    const churns =
      past?.content?.volatile &&
      past.sinceOk?.verdict === "noise" &&
      content.streak > 0 &&
      request.noise.length === 0 &&
      !tampered;
    if (request.kind === "new" && churns && commitSince(lastSeen(recalled), context) === "same")
      request.kind = "volatile";
    request.content = content;
    return request;
  }
  if (checksumShuffles(recalled)) return plain("reordered", content);
  if (content.volatile) return plain("volatile", content);
  return plain(past?.digest === undefined ? "unknown" : "new", content);
}

/** A check without --diff does not show what it would write, so only the task's past can speak. */
function kindUnseen(recalled: Recalled): Request["kind"] {
  const { past, known, peers, unit, context } = recalled;
  const unmoved = commitSince(lastSeen(recalled), context) !== "moved";
  if (known.shuffles && unmoved) return "reordered";
  const neverStill = unmoved && past?.content?.streak === 1 && !past.content.still && peers.tally(unit).ok === 0;
  // What has come to rest, and still rests on other hosts, has been fixed.
  const moves = past?.content?.volatile && (past.sinceOk !== undefined || peers.tally(unit).ok === 0);
  return moves || neverStill ? "volatile" : "unknown";
}

function follow(recalled: Recalled, delta: Delta, inDiff: boolean, asLeft = true): Request {
  const news: LinePair[] = [];
  const noise: LinePair[] = [];
  const motions: Motion[] = [];
  const shuffles = linesShuffle(recalled);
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
      const followed = followLine(recalled, before.text, after, asLeft);
      motions.push(followed.motion);
      (followed.noise ? noise : news).push(pair);
      volatile ||= followed.noise;
    }
  }
  const moved = shuffles && (recalled.known.shuffles || news.length === 0) ? noise : news;
  delta.shuffled.after.forEach((after, at) => {
    moved.push({ before: delta.shuffled.before[at] ?? null, after });
  });
  const kind = news.length > 0 || noise.length === 0 ? "new" : volatile ? "volatile" : "reordered";
  return { kind, news, noise, inDiff, motions, content: undefined };
}
