import type { Evidence } from "@driftsift/contract";

/** Leaves room under 500 KB for the rest of the answer. */
const budgetBytes = 400_000;
/** Past this, evidence is large even without its diffs: a long loop, or a file that differs in every line. */
const largestOutline = 1500;

const sizeOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

export function withoutDiffs(evidence: Evidence): Evidence {
  return { ...evidence, units: evidence.units.map((unit) => ({ ...unit, diffs: [] })) };
}

function outlineOf(evidence: Evidence, whole: Evidence["omitted"]): Evidence {
  const outline = { ...withoutDiffs(evidence), omitted: whole };
  return sizeOf(outline.units) > largestOutline ? { ...outline, units: [] } : outline;
}

/** Keeps evidence whole, from the first group on, as far as it fits. The rest says where the whole can be read. */
export function withinBudget<Group extends { evidence: Evidence }>(
  groups: readonly Group[],
  placeOf: (index: number) => Evidence["omitted"],
): Group[] {
  const outlines = groups.map((group, index) => ({ ...group, evidence: outlineOf(group.evidence, placeOf(index)) }));
  let left = budgetBytes - sizeOf(outlines);
  return groups.map((group, index) => {
    const outline = outlines[index] ?? group;
    const more = sizeOf(group.evidence) - sizeOf(outline.evidence);
    if (more > Math.max(0, left)) return outline;
    left -= more;
    return group;
  });
}
