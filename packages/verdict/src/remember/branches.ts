import type { Json } from "@driftsift/ansible";
import { type Branches, type BranchUse, branchesKey, habit, isTag, plainName } from "../memory/branches.ts";
import type { Memory, RunContext } from "../model.ts";

/** Branches that were used once or twice come and go without end. */
const mostBranches = 50;

/** The shard to write, if the run's branch teaches anything. */
export function rememberBranch(before: Branches, { branch }: RunContext, isCheck: boolean): Memory {
  if (branch === null) return new Map();
  const name = plainName(branch);
  const [, applies = 0, checks = 0] = before.uses.find(([each]) => each === name) ?? [];
  const use: BranchUse = isCheck
    ? [name, applies, Math.min(habit, checks + 1)]
    : [name, Math.min(habit, applies + 1), checks];
  const counted = !isTag(name) && (use[1] !== applies || use[2] !== checks);
  const lastApplied = isCheck ? before.lastApplied : name;
  if (!counted && lastApplied === before.lastApplied) return new Map();

  const uses = counted ? [use, ...before.uses.filter(([each]) => each !== name)] : before.uses;
  const weight = ([, applied, checked]: BranchUse) => Math.max(applied, checked);
  const after: Branches = { uses: uses.toSorted((a, b) => weight(b) - weight(a)).slice(0, mostBranches), lastApplied };
  return new Map([[branchesKey, after as unknown as Json]]);
}
