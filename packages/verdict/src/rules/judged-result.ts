import type { EarlierResult } from "../evidence/progress.ts";
import type { ReadOnly, TaskMemory } from "../memory/shapes.ts";
import type { UnitEvidence } from "../model.ts";
import type { HostResult } from "../observe/run.ts";
import type { JudgedUnit } from "./judged-unit.ts";

/** A result that changed, or that wrote and reports ok. */
export interface JudgedResult {
  readonly result: HostResult;
  readonly known: ReadOnly<TaskMemory>;
  /** Its changed units, most serious first. The first gives the result its verdict. */
  readonly units: readonly JudgedUnit[];
  readonly worst: JudgedUnit | undefined;
  /** Of those units, or else of the silenced ones. It was taken down before memory moved on. */
  readonly evidence: readonly UnitEvidence[];
  /** For a follow-up. */
  readonly trigger: EarlierResult | undefined;
}
