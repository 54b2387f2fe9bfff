// Which branches an environment follows. A check from any other is a preview.
import type { Memory, RunContext } from "../model.ts";
import { matches } from "../text/wildcard.ts";

export const branchesKey = "branches";

/** How often a branch was applied, and checked other than as a preview. Each count stops at `habit`. */
export type BranchUse = readonly [name: string, applies: number, checks: number];

export interface Branches {
  readonly uses: readonly BranchUse[];
  /** Of the last apply that declared one. It may be a tag. */
  readonly lastApplied: string | null;
}

/** A hotfix is often applied twice. What happens a third time is how the team works. */
export const habit = 3;
const defaultBranches = ["main", "master", "trunk"];
const shortLived = /^(?:hotfix|bugfix|fix|feature|feat)\b/;

export const plainName = (ref: string) => ref.replace(/^(?:refs\/heads\/|(?:refs\/remotes\/)?origin\/)/, "");

/** CI systems often give a tag as a branch, and `HEAD` is what git calls no branch at all. */
export const isTag = (name: string) => /^(?:(?:refs\/)?tags\/|HEAD$|v?\d+(?:\.\d+)+(?:[-+][\w.]+)?$|v\d+$)/.test(name);

/** Memory from before branches were counted knows only the branch of a stream's last apply. */
export function branchesIn(memory: Memory, lastOfStream: string | null = null): Branches {
  return (memory.get(branchesKey) as Branches | undefined) ?? { uses: [], lastApplied: lastOfStream };
}

/** Null while no apply has declared a branch: every check then counts. */
export function learntBranches({ uses, lastApplied }: Branches): string[] | null {
  if (lastApplied === null) return null;
  const isDefault = (name: string) => defaultBranches.includes(name);
  const defaultWasApplied = uses.some(([name, applies]) => applies > 0 && isDefault(name));
  const isRegular = ([name, applies, checks]: BranchUse) =>
    Math.max(applies, checks) >= habit || (applies > 0 && (isDefault(name) || !defaultWasApplied));
  const regular = uses.filter((use) => isRegular(use) && !shortLived.test(use[0]));
  // A hotfix or a tag may be all that was ever applied, and must not silence the nightly check.
  const assumed = defaultWasApplied || regular.some(([, applies]) => applies >= habit) ? [] : defaultBranches;
  return [...new Set([...regular.map(([name]) => name), ...(isTag(lastApplied) ? [] : [lastApplied]), ...assumed])];
}

export function isFollowed(branches: Branches, { branch, follows }: Pick<RunContext, "branch" | "follows">): boolean {
  if (branch === null) return true;
  const name = plainName(branch);
  if (follows?.some((pattern) => matches(pattern, name))) return true;
  // A check of a tag says nothing of a branch, and is most often of the release that is deployed.
  if (isTag(name)) return true;
  return !follows && (learntBranches(branches)?.includes(name) ?? true);
}
