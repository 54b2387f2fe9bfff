import type { CauseId, Diff, Fact, UnitEvidence, Verdict, Window } from "../model.ts";
import { reasonOf } from "../rules/index.ts";
import type { Decided } from "./decisions.ts";
import type { HostFact } from "./known-evidence.ts";

interface Summary {
  readonly cause: CauseId | null;
  readonly window: Window | null;
  readonly returns: number;
}

/** The evidence of one change or silenced write. It holds no sentence, so redaction reaches all that one would quote. */
export interface StoredEvidence extends Summary {
  readonly host: string;
  /** The first gives the verdict. */
  readonly units: readonly UnitEvidence[];
}

interface ShownUnit {
  readonly item: string | null;
  readonly target: string | null;
  readonly verdict: Verdict | null;
  readonly reason: string;
  /** The API's name for a unit's background. */
  readonly facts: UnitEvidence["background"];
  readonly diffs: readonly Diff[];
}

/** In words. Engine 1 stored it so, and pruned runs keep that. */
export interface Engine1Evidence extends Summary {
  readonly reason: string;
  readonly units: readonly ShownUnit[];
}

export interface ShownEvidence extends Engine1Evidence {
  readonly rule: string | null;
  readonly units: readonly (ShownUnit & { readonly rule: string | null; readonly differences: readonly Fact[] })[];
}

export const toStore = ({ reported, change, kind }: Decided): StoredEvidence => ({
  host: reported.host,
  cause: kind === "noise" ? (change?.cause ?? null) : null,
  window: change?.window ?? null,
  returns: change?.returns ?? 0,
  units: reported.units,
});

export function shownEvidence(stored: StoredEvidence | Engine1Evidence): ShownEvidence {
  if ("reason" in stored)
    return { ...stored, rule: null, units: stored.units.map((unit) => ({ ...unit, rule: null, differences: [] })) };
  const { cause, window, returns } = stored;
  const units = stored.units.map(({ item, target, verdict, grounds, facts, background, diffs }) => {
    return {
      item,
      target,
      verdict,
      rule: grounds.rule,
      reason: reasonOf(grounds),
      differences: facts,
      facts: background,
      diffs,
    };
  });
  return { cause, window, returns, rule: units[0]?.rule ?? null, reason: units[0]?.reason ?? "", units };
}

/** The facts that its fingerprint stands for. */
export function factsIn(stored: StoredEvidence | Engine1Evidence, run: string): HostFact[] {
  if ("reason" in stored) return [];
  const alike = stored.units.filter(({ verdict }) => verdict === stored.units[0]?.verdict);
  return alike.flatMap(({ facts }) => facts.map((fact) => ({ ...fact, host: stored.host, run })));
}
