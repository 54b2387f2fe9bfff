import type { Case } from "../evidence/case.ts";
import { editedLines } from "../evidence/edited-content.ts";
import { commitSince, lastMatch } from "../evidence/recall.ts";
import type { RunRef } from "../model.ts";
import { readsClock } from "../text/clock.ts";
import { lineHash } from "../text/hash.ts";
import { hashesIn, type Line, type LinePair } from "../text/lines.ts";
import type { Ruling } from "./rule.ts";

/** Under these rules it is the world that has moved on, and no commit. */
const withoutCommit = new Set(["new-release", "upkeep", "upkeep-after-probe"]);

/** A host that has never matched is held against its last check: a line is wanted that was not, and that no edit took. */
function asksAnewBetweenChecks(change: Case): boolean {
  const { request, past, unit } = change;
  const last = past?.sinceOk;
  const { went } = editedLines(change);
  if (went.length === 0 || !last || last.wanted === unit.wanted) return false;
  const known = new Set([...hashesIn(last.gives ?? ""), ...went.map(({ text }) => lineHash(text))]);
  return request.news.some(({ after }) => after && !known.has(lineHash(after.text)));
}

/** Beside a hand edit, the task also asks for something that it did not before. */
function asksAnew(change: Case): boolean {
  const { request, tampering, past, unit } = change;
  if (!tampering && past?.matched === undefined && unit.module.kind === "whole-file")
    return asksAnewBetweenChecks(change);
  if (request.kind !== "new" || !tampering) return false;
  // The lines cannot be told apart, but the checksum that it wants has moved, and used to stand still.
  if (tampering.doubt === "mixed-with-rollout") return past?.ok === 1 && !past.content?.volatile;
  const [came, went] = [new Set<Line>(tampering.came), new Set<Line>(tampering.went)];
  const isPinned = !request.inDiff || came.size + went.size > 0;
  // Beside an edit, a line that moves by itself is known for noise only once it has been seen to.
  const mayBeDice = !past?.ok && commitSince(lastMatch(change), change.context) === "same";
  const isNew = ({ before, after }: LinePair) =>
    after
      ? !went.has(after) && !readsClock(before?.text ?? "", after.text, change.context.startedAt)
      : before && !came.has(before);
  return isPinned && !mayBeDice && request.news.some(isNew);
}

/** Since when the host has been waiting for an apply of this unit, if it is. */
export function waitingSince(change: Case, { rule, verdict }: Ruling): RunRef | null {
  const { predicted, past, request, context } = change;
  if (!predicted || verdict === "noise" || verdict === "follow-up") return null;
  const earlier = past?.sinceOk?.waiting ?? null;
  if (verdict !== "intended" && !asksAnew(change)) return request.kind === "same" ? null : earlier;
  return earlier ?? { id: context.id, at: context.startedAt, commit: withoutCommit.has(rule) ? null : context.commit };
}
