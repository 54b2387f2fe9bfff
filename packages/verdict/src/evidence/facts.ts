import { type Difference, type Fact, unshown } from "../model.ts";
import { isTime, isTouch } from "../modules/fields.ts";
import { nameIn } from "../modules/target.ts";
import { deltaIn, unitName } from "../observe/unit.ts";
import { digestOf } from "../text/hash.ts";
import { linesOf } from "../text/lines.ts";
import { withoutHost } from "../text/wording.ts";
import type { Case } from "./case.ts";
import { contentDifference, fieldDifference, lineDifferences, stepDifference } from "./differences.ts";
import { stepsOf } from "./steps.ts";

const mostFacts = 200;
const longestValue = 2000;

/** All that the result shows to differ, but for known noise: for a verdict that does not rest on some of it. */
export function differencesShown({ unit, request }: Case): Difference[] {
  const { texts, fields, prepared } = unit.diffs;
  const noise = new Set(request.noise);
  const pairs = deltaIn(unit)?.pairs.filter((pair) => !noise.has(pair));
  const inText = pairs
    ? lineDifferences(
        pairs.flatMap(({ before }) => before ?? []),
        pairs.flatMap(({ after }) => after ?? []),
      )
    : texts.map(({ afterDigest, beforeDigest }) => contentDifference(afterDigest, beforeDigest));
  const inFields = fields.filter((field) => !isTouch(field) && !isTime(field)).map(fieldDifference);
  const listed = prepared ? linesOf(prepared).filter(Boolean) : stepsOf(unit).map(({ text }) => text);
  return [...inText, ...inFields, ...listed.map(stepDifference)];
}

export function thingOf({ unit, past }: Case): string {
  if (unit.item === undefined) return nameIn(unit.target?.addresses[0] ?? past?.address ?? "");
  return unit.target ? nameIn(unitName(unit)).trimEnd() : unitName(unit);
}

/** What is cut off still counts, through its digest. */
const bounded = (value: string | null) =>
  value !== null && value.length > longestValue
    ? `${value.slice(0, longestValue).toWellFormed()}… ${digestOf(value)}`
    : value;

export function factsOf(change: Case, differences: readonly Difference[]): Fact[] {
  const thing = thingOf(change);
  const toFact = (each: Difference): Fact => ({
    thing,
    ...each,
    expected: bounded(each.expected),
    found: bounded(each.found),
  });
  if (differences.length === 0) return [toFact(unshown)];
  if (differences.length <= mostFacts) return differences.map(toFact);
  const rest = differences.slice(mostFacts).map((each) => keyOf({ thing, ...each }, change.unit.host));
  return [...differences.slice(0, mostFacts), contentDifference(null, digestOf(rest.join("\n")))].map(toFact);
}

/**
 * Equal for the same fact on any host and night. What was expected counts only for a line that was lost, since a
 * rollout may move it while the edit stays.
 */
export function keyOf({ thing, aspect, name, expected, found }: Fact, host: string): string {
  const value = found === null ? `-${aspect === "line" ? (expected ?? "") : ""}` : `+${found}`;
  return JSON.stringify([withoutHost(thing, host), aspect, name ?? "", withoutHost(value, host)]);
}

export function fingerprintOf(verdict: string, facts: readonly Fact[], host: string): string {
  return digestOf([verdict, ...new Set(facts.map((fact) => keyOf(fact, host)).sort())].join("\n"));
}

/** One fingerprint for the items of a loop. */
export function combined(fingerprints: readonly string[]): string {
  const distinct = [...new Set(fingerprints)].sort();
  return distinct.length > 1 ? digestOf(distinct.join("\n")) : (distinct[0] ?? "");
}
