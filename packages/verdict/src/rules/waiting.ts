import type { Case } from "../evidence/case.ts";
import type { Sighted } from "../model.ts";
import type { Line } from "../text/lines.ts";
import type { Ruling } from "./rule.ts";

/** Under these rules it is the world that has moved on, and no commit. */
const withoutCommit = new Set(["new-release", "upkeep", "upkeep-after-probe"]);

/** Beside a hand edit, the task also asks for something that it did not before. */
function asksAnew({ request, tampering, past }: Case): boolean {
  if (request.kind !== "new" || !tampering) return false;
  // The lines cannot be told apart, but the checksum that it wants has moved, and used to stand still.
  if (tampering.doubt === "mixed-with-rollout") return past?.ok === 1 && !past.content?.volatile;
  const [came, went] = [new Set<Line>(tampering.came), new Set<Line>(tampering.went)];
  const isPinned = !request.inDiff || came.size + went.size > 0;
  return isPinned && request.news.some(({ before, after }) => (after ? !went.has(after) : before && !came.has(before)));
}

/** Since when the host has been waiting for an apply of this unit, if it is. */
export function waitingSince(change: Case, { rule, verdict }: Ruling): Sighted | null {
  const { predicted, past, request, context } = change;
  if (!predicted || verdict === "noise" || verdict === "follow-up") return null;
  const earlier = past?.sinceOk?.waiting ?? null;
  if (verdict !== "intended" && !asksAnew(change)) return request.kind === "same" ? null : earlier;
  return earlier ?? { id: context.id, at: context.startedAt, commit: withoutCommit.has(rule) ? null : context.commit };
}
