import type { Fact } from "../model.ts";
import { contentFound } from "../observe/unit.ts";
import { keyOf } from "./facts.ts";
import type { Recalled } from "./recall.ts";

/** A task that changes a file's lines says nothing of its mode or owner, so only these are sure to have shown. */
const ofContent: readonly Fact["aspect"][] = ["line", "content", "order", "existence"];

/**
 * A file with noise, or with a rollout that is waiting, does not match its task for many checks in a row. Each of them
 * still showed what the file held. Answers the last one that did so without any of these facts, as a key of the host's runs.
 */
export function lastCheckWithout({ past, unit }: Recalled, facts: readonly Fact[]): number | undefined {
  const last = past?.sinceOk;
  if (last?.found === undefined || last.verdict === "undecided") return undefined;
  if (last.found === contentFound(unit) || !facts.every(({ aspect }) => ofContent.includes(aspect))) return undefined;
  if (last.verdict !== "drift") return last.run;
  const earlier = new Set(last.facts?.map((fact) => keyOf(fact, unit.host)));
  // A checksum may stand for the earlier edit and one more.
  const byLines = [...facts, ...(last.facts ?? [])].every(({ aspect }) => aspect === "line");
  return last.facts && byLines && !facts.some((fact) => earlier.has(keyOf(fact, unit.host))) ? last.run : undefined;
}
