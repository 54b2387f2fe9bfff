import type { Sighting } from "../evidence/sighting.ts";
import { unitName } from "../identity/units.ts";
import type { Ruling } from "../judge/ruling.ts";
import { digestOf } from "../text/hash.ts";
import { withoutHost } from "../text/wording.ts";
import { deltaIn, type Unit } from "../units/unit.ts";

/** What the result found, for a verdict that does not rest on it: another edit must still be other evidence. */
function shownBy(unit: Unit): string {
  const { texts, fields, prepared } = unit.diffs;
  const lines = deltaIn(unit)
    ?.pairs.slice(0, 200)
    .map(({ before, after }) => (before ?? after)?.text.slice(0, 2000));
  const found = lines ?? texts.map(({ beforeDigest }) => beforeDigest);
  return [...found, ...fields.map(({ name, before }) => `${name}=${before}`), prepared?.slice(0, 2000)].join("\n");
}

/** Equal for the same evidence, whichever host and run shows it. */
export function fingerprintOf({ unit, past }: Sighting, { verdict, cause, essence, fingerprint }: Ruling): string {
  if (fingerprint) return fingerprint;
  if (verdict === "noise" || verdict === "follow-up") return cause ?? verdict;
  // A check names no target for a file that is missing, and its apply does.
  const address = unit.target?.addresses[0] ?? past?.address;
  const name = unit.item === undefined ? withoutHost(address ?? "", unit.host) : unitName(unit);
  return digestOf(
    `${verdict}\n${name}\n${withoutHost(essence ?? (verdict === "intended" ? "" : shownBy(unit)), unit.host)}`,
  );
}

export function combined(fingerprints: readonly string[]): string {
  const distinct = [...new Set(fingerprints)].sort();
  return distinct.length > 1 ? digestOf(distinct.join("\n")) : (distinct[0] ?? "");
}
