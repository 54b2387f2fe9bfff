import type { CauseId, Diff, Fact, UnitEvidence, Verdict, Window } from "../model.ts";
import { reasonOf } from "../rules/index.ts";
import type { Decided } from "./decisions.ts";
import type { HostFact } from "./known-evidence.ts";
import { groundsDuring, spanning } from "./windows.ts";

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
  /** All of the change's facts, where its loop has more items than are kept above. */
  readonly facts?: readonly Fact[];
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

const factsOfUnits = (units: readonly UnitEvidence[]) =>
  units.flatMap(({ verdict, facts }) => (verdict === units[0]?.verdict ? facts : []));

export const toStore = ({ reported, change, kind }: Decided): StoredEvidence => ({
  host: reported.host,
  cause: kind === "noise" ? (change?.cause ?? null) : null,
  window: change?.window ?? null,
  returns: change?.returns ?? 0,
  units: reported.units,
  facts: change && change.facts.length > factsOfUnits(reported.units).length ? change.facts : undefined,
});

/** The evidence of one host, told with a window that holds for several. */
function duringWindow(stored: StoredEvidence, window: Window): StoredEvidence {
  const units = stored.units.map((unit) => ({ ...unit, grounds: groundsDuring(unit.grounds, window) }));
  return { ...stored, window, units };
}

/** `windows` are those of all the hosts that it is shown for. */
export function shownEvidence(own: StoredEvidence | Engine1Evidence, windows: readonly Window[] = []): ShownEvidence {
  if ("reason" in own)
    return { ...own, rule: null, units: own.units.map((unit) => ({ ...unit, rule: null, differences: [] })) };
  const widest = windows.length > 1 ? spanning(windows) : null;
  const stored = widest ? duringWindow(own, widest) : own;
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
  return (stored.facts ?? factsOfUnits(stored.units)).map((fact) => ({ ...fact, host: stored.host, run }));
}
