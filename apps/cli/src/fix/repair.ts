// What can be done about one noisy task, and what has come of it so far.
import { type Edit, remedyFor } from "@driftsift/verdict";
import type { Checkout } from "../checkout/checkout.ts";
import { attempt, CannotEdit } from "../checkout/edit.ts";
import { installedAt } from "../checkout/origin.ts";
import { changesOf } from "../checkout/patch.ts";
import { YamlFile } from "../checkout/yaml-file.ts";
import { adviceForInstalled, type InstalledAdvice } from "./installed.ts";
import type { NoisyTask } from "./noisy-task.ts";
import { type ReadyFix, siteOf } from "./site.ts";

export interface Repair {
  readonly noisy: NoisyTask;
  /** The first is the one on offer. */
  readonly fixes: ReadyFix[];
  /** A run has shown that the first fix works. */
  proved: boolean;
  /** Why earlier fixes were given up, or none could be made. */
  readonly obstacles: string[];
  /** It has no fix, but the fixes of other tasks have made it quiet. */
  quietedByAnother?: true;
  readonly choice?: string;
  readonly installed?: InstalledAdvice;
}

export function repairOf(checkout: Checkout, noisy: NoisyTask): Repair {
  const nothing = { noisy, fixes: [], proved: false, obstacles: [] };
  if (noisy.finding.muted) return nothing;
  const site = attempt(() => siteOf(checkout, noisy));
  if (site instanceof CannotEdit) {
    const installed = adviceForInstalled(checkout, noisy);
    return installed ? { ...nothing, installed } : { ...nothing, obstacles: [site.message] };
  }
  const { fixes, choice } = remedyFor(noisy.cause, site);
  const made = fixes.map((fix) => attempt((): ReadyFix => ({ ...fix, edits: fix.edits() })));
  const ready = made.flatMap((fix) => (fix instanceof CannotEdit ? [] : fix));
  const isOwn = ({ file }: Edit) => !installedAt(checkout, file);
  // What is wrong in a role's defaults may be overridden by a variable of the user's with the same fault.
  const own = ready.map((fix) => ({ ...fix, edits: fix.edits.filter(isOwn) })).filter(({ edits }) => edits.length > 0);
  const installed = adviceForInstalled(checkout, noisy, site, ready[0]);
  const isPartial = installed !== undefined && !ready[0]?.edits.every(isOwn);
  const needsProof = "Part of the noise is in code that is not yours to edit.";
  return {
    ...nothing,
    fixes: isPartial ? own.map((fix) => ({ ...fix, needsProof })) : own,
    obstacles: ready.length > 0 ? [] : made.flatMap((fix) => (fix instanceof CannotEdit ? fix.message : [])),
    choice,
    installed,
  };
}

export function giveUpFix(repair: Repair, why: string): void {
  const fix = repair.fixes.shift();
  if (fix?.rehearses) repair.fixes.shift();
  repair.proved = false;
  repair.obstacles.push(`Tried and dropped, since ${why}: ${fix?.summary}`);
}

/** What is left to offer where no run will prove it. */
export function withoutProof(repair: Repair): Repair {
  const fixes = repair.fixes.filter(({ needsProof }) => !needsProof);
  const doubt = fixes.length === 0 && repair.fixes[0]?.needsProof;
  const advice = doubt ? [`${doubt} With the command after --, a fix is tried on the hosts.`] : [];
  return { ...repair, fixes, obstacles: [...repair.obstacles, ...advice] };
}

export const editsOf = (repairs: readonly Repair[]): Edit[] => repairs.flatMap(({ fixes }) => fixes[0]?.edits ?? []);

/** Each fix has been checked alone. Here one gives way if it cannot stand beside those before it. */
export function dropClashes(checkout: Checkout, repairs: readonly Repair[]): void {
  const kept: Repair[] = [];
  const clashes = (repair: Repair) => {
    const files = new Set(editsOf([repair]).map(({ file }) => file));
    const together = editsOf([...kept, repair]).filter(({ file }) => files.has(file));
    const isYaml = (file: string) =>
      !(attempt(() => checkout.yaml(file)) instanceof CannotEdit) &&
      /\.ya?ml$/.test(file) &&
      !/(^|\/)templates\//.test(file);
    const readBack = () =>
      changesOf(checkout, together).map(({ file, after }) => isYaml(file) && new YamlFile(file, after));
    return attempt(readBack) instanceof CannotEdit;
  };
  for (const repair of repairs) {
    while (repair.fixes.length > 0 && clashes(repair)) giveUpFix(repair, "another fix edits the same text");
    kept.push(repair);
  }
}
