import { Subject } from "../evidence/about.ts";
import type { Case } from "../evidence/case.ts";
import { contentDifference, lineDifferences } from "../evidence/differences.ts";
import { editedLines } from "../evidence/edited-content.ts";
import { commitSince, lastMatch, lastSeen, lookedAt } from "../evidence/recall.ts";
import { contentFound } from "../observe/unit.ts";
import { between, moment } from "../text/wording.ts";
import { rule, type Section } from "./rule.ts";
import { during, outsideAnsible } from "./wording.ts";

/** The digest of a file that is neither as the last check found it, nor as that check wanted it. */
function movedTo({ unit, past, entry }: Case): string | undefined {
  const found = contentFound(unit);
  const last = past?.sinceOk;
  const moved = last?.found && found !== last.found && found !== last.wanted && !entry?.writes?.length;
  return moved ? found : undefined;
}

/** With no apply to go by, a file that differs from one check to the next was still changed by someone. */
export const betweenChecks: Section = {
  title: "Only checks have seen the task on this host",
  applies(change) {
    if (lastMatch(change) || !lastSeen(change)) return false;
    // Any apply leaves such a file different.
    const movesByItself = change.request.kind === "volatile" || change.request.kind === "reordered";
    return !(movesByItself && movedTo(change));
  },
  rules: [
    rule({
      id: "line-lost-between-checks",
      verdict: "drift",
      when: "Since the last check, the file has lost a line that the task still asks for. No apply would take that out.",
      test(change) {
        const { came, went } = editedLines(change);
        if (!movedTo(change) || went.length === 0) return null;
        return { values: {}, differences: lineDifferences(came, went), clean: lastSeen(change) };
      },
      reason: (values) => outsideAnsible(values),
    }),
    rule({
      id: "moved-or-applied",
      verdict: "undecided",
      when: "The file has changed since the last check, in a way that an apply which nobody uploaded could explain.",
      test(change) {
        const { unit, past, context } = change;
        const last = lastSeen(change);
        const requestMoved = commitSince(last, context) !== "same" && unit.wanted !== past?.sinceOk?.wanted;
        if (!last || !movedTo(change) || !(unit.module.kind === "lines" || requestMoved)) return null;
        return { values: { from: last.at, to: lookedAt(change) } };
      },
      reason: (values) =>
        `${Subject(values)} changed ${between(values.from, values.to)}, by hand or by an apply that was not uploaded.`,
    }),
    rule({
      id: "moved-between-checks",
      verdict: "drift",
      when: "The file has changed since the last check, and not to what the task asks for.",
      test(change) {
        const found = movedTo(change);
        if (!found) return null;
        return {
          values: {},
          differences: [contentDifference(change.past?.sinceOk?.found ?? null, found)],
          clean: lastSeen(change),
        };
      },
      reason: (values) => `${Subject(values)} changed ${during(values)}, and no apply was uploaded in between.`,
    }),
    rule({
      id: "still-as-found",
      verdict: "drift",
      when: "An earlier check found it changed, and it has stayed so.",
      test({ past, host }) {
        const last = past?.sinceOk;
        if (last?.verdict !== "drift") return null;
        return { values: { since: last.since }, asSeenBefore: true, clean: host.memory.runs[last.before ?? -1] };
      },
      reason: (values) => `${Subject(values)} is still as it was found changed on ${moment(values.since)} UTC.`,
    }),
  ],
};
