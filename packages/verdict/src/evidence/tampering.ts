import type { ReadOnly, Write } from "../memory/shapes.ts";
import { type ContentEdit, inSharedFile, inWholeFile } from "./edited-content.ts";
import { inFields } from "./edited-fields.ts";
import { type Recalled, retargeted } from "./recall.ts";

/** Direct evidence that the host is not as Ansible left it: all of it that the result shows. */
export type Tampering = ContentEdit;

/** `writes` are what other tasks have done to the target since the host last matched this one. */
export function tamperingOf(recalled: Recalled, writes: readonly ReadOnly<Write>[]): Tampering | null {
  const { unit, past, predicted } = recalled;
  if (past?.matched === undefined || retargeted(recalled)) return null;
  const removedByAnother = writes.some(({ claims }) => /^state: (absent|removed)$/m.test(claims));
  if (removedByAnother) return null;

  const { module } = unit;
  const reported = module.differences(unit, {
    asked: past.asked,
    left: past.left,
    othersWrote: writes.length > 0,
    predicted,
  });
  const isGone = reported.some(({ aspect }) => aspect === "existence");
  if (isGone || !module.diffShowsState) return reported.length ? { differences: reported, came: [], went: [] } : null;

  const ownsAll = module.kind === "whole-file" || unit.wanted !== null;
  const content = ownsAll ? inWholeFile(recalled, writes) : inSharedFile(recalled, writes);
  const fields = inFields(recalled, writes);
  if (!content && reported.length + fields.shown.length === 0) return null;
  const differences = [...reported, ...(content?.differences ?? []), ...fields.shown, ...fields.implied];
  return { came: [], went: [], ...content, differences };
}
