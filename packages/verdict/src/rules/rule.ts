import type { About } from "../evidence/about.ts";
import type { Case } from "../evidence/case.ts";
import type { RunRef } from "../memory/shapes.ts";
import type { CauseId, Difference, Verdict } from "../model.ts";

/** What a rule found. */
export interface Match<Values extends object = object> {
  /** For its sentence. They are plain JSON, and are stored: add optional ones only. */
  readonly values: Values;
  readonly cause?: CauseId;
  /** What the verdict rests on. Without them, that is all that the result shows. */
  readonly differences?: readonly Difference[];
  /** The evidence is what an earlier run found, which saw it better than this one does. */
  readonly asSeenBefore?: true;
  /** For drift: the run that it happened after, where that is not the one in which the host last matched. */
  readonly clean?: RunRef;
}

export interface Ruling extends Match {
  readonly rule: string;
  readonly verdict: Verdict;
}

export interface Rule<Values extends object = object> {
  /** The API gives it, and stored evidence holds it: never rename or remove one. */
  readonly id: string;
  readonly verdict: Verdict;
  /** When it applies, for the docs and the dashboard. */
  readonly when: string;
  /** `otherwise` gives the ruling of the sections that follow. */
  test(change: Case, otherwise: () => Ruling): Match<Values> | null;
  reason(values: About & Values): string;
}

export interface Section {
  readonly title: string;
  applies(change: Case): boolean;
  readonly rules: readonly Rule[];
}

/** Lets a rule's `reason` know the values that its `test` gives. */
export const rule = <Values extends object>(given: Rule<Values>): Rule => given;

const plainMatch: Match = { values: {} };

/** For a rule whose sentence needs no values of its own. */
export const matchIf = (condition: unknown): Match | null => (condition ? plainMatch : null);
