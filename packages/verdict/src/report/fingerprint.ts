import type { Sighting } from "../evidence/sighting.ts";
import { unitName } from "../identity/units.ts";
import type { Ruling } from "../judge/ruling.ts";
import { digestOf } from "../text/hash.ts";
import { withoutHost } from "../text/wording.ts";

/** Equal for the same evidence, whichever host and run shows it. */
export function fingerprintOf({ unit, past }: Sighting, { verdict, cause, essence, fingerprint }: Ruling): string {
  if (fingerprint) return fingerprint;
  if (verdict === "noise" || verdict === "follow-up") return cause ?? verdict;
  // A check names no target for a file that is missing, and its apply does.
  const address = unit.target?.addresses[0] ?? past?.address;
  const name = unit.item === undefined ? withoutHost(address ?? "", unit.host) : unitName(unit);
  return digestOf(`${verdict}\n${name}\n${withoutHost(essence ?? "", unit.host)}`);
}

export function combined(fingerprints: readonly string[]): string {
  const distinct = [...new Set(fingerprints)].sort();
  return distinct.length > 1 ? digestOf(distinct.join("\n")) : (distinct[0] ?? "");
}
