// How drift that waited for a repair has ended without one: the host was put back, or the playbook came round to it.
import type { Ending, Fact } from "../model.ts";
import { valuesIn } from "../modules/asked.ts";
import { contentFound } from "../observe/unit.ts";
import { linesOf } from "../text/lines.ts";
import type { Recalled } from "./recall.ts";

/** The one ending that all share. */
export const agreedEnding = (endings: readonly Ending[]): Ending =>
  endings.reduce((one, other) => (one === other ? one : "unknown"), endings[0] ?? "unknown");

function byDigest({ unit, past }: Recalled): Ending | null {
  const found = contentFound(unit) ?? (unit.status === "ok" ? unit.wanted : null);
  if (!found) return null;
  if (found === past?.sinceOk?.found) return unit.status === "ok" ? "adopted" : null;
  return [past?.digest, past?.shownDigest, past?.sinceOk?.wanted].includes(found) ? "reverted" : null;
}

function byLine({ unit }: Recalled, { expected, found }: Fact): Ending | null {
  if (!unit.text) return null;
  const shows = (text: string) =>
    found === null ? !linesOf(text).includes(expected ?? "") : linesOf(text).includes(found);
  const [onHost, wanted] = [shows(unit.text.before), shows(unit.text.after)];
  if (onHost !== wanted) return "unknown";
  return onHost ? "adopted" : "reverted";
}

function byField({ unit }: Recalled, { name = "", expected, found }: Fact): Ending | null {
  const [value] = valuesIn(unit.module.left(unit), name);
  return value === found ? "adopted" : value === expected ? "reverted" : null;
}

/** The arguments of a module that writes a whole file say nothing of its content. */
function byRequest({ unit, past }: Recalled): Ending {
  if (unit.status !== "ok" || unit.module.kind === "whole-file" || !unit.asked) return "unknown";
  if (unit.asked.shape !== past?.shape) return "unknown";
  return unit.asked.lines === past.asked ? "reverted" : "adopted";
}

function endingOfFact(recalled: Recalled, fact: Fact): Ending {
  if (fact.aspect === "field") return byField(recalled, fact) ?? byRequest(recalled);
  return byDigest(recalled) ?? (fact.aspect === "line" ? byLine(recalled, fact) : null) ?? byRequest(recalled);
}

/** For a unit that is not drift now. Null unless its last result was drift that no apply put right. */
export function endingOf(recalled: Recalled): Ending | null {
  const waiting = recalled.past?.sinceOk;
  if (waiting?.verdict !== "drift" || !waiting.pending) return null;
  return agreedEnding((waiting.facts ?? []).map((fact) => endingOfFact(recalled, fact)));
}
