import type { SinceOk } from "../memory/shapes.ts";
import { diffLinesOf } from "../observe/diff-lines.ts";
import type { JudgedUnit } from "../rules/judged-unit.ts";
import { lineHash } from "../text/hash.ts";
import { firstWord } from "../text/lines.ts";

/** Beyond this, a plan still knows the whole content by its digest. */
const mostLines = 1000;

const hashesOf = (lines: readonly string[]) =>
  [...new Set(lines)].slice(0, mostLines).map(lineHash).join("") || undefined;

/** What a check leaves undone, so that a plan can tell it from what a branch adds. */
export function pendingAfter({ change, verdict, grounds, waiting }: JudgedUnit): Partial<SinceOk> | undefined {
  if (verdict === "noise" || verdict === "follow-up") return undefined;
  const { takes, gives } = diffLinesOf(change.unit);
  return {
    rule: grounds.rule,
    takes: hashesOf(takes),
    gives: hashesOf(gives),
    starts: hashesOf(gives.map((text) => firstWord({ text }))),
    waiting: waiting ?? undefined,
  };
}
