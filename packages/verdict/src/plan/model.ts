import type { Advice, CauseId, RunRef } from "../model.ts";

/** Who or what is behind a change that an apply of the branch would make. */
export type Origin = "branch" | "waiting" | "hand-edit" | "noise";

/** One task, on the hosts of which the same is said. */
export interface PlanEntry {
  readonly taskKey: string;
  readonly task: string;
  /** `file:line` from the root of the checkout, as far as that can be told. */
  readonly source: string | null;
  readonly hosts: readonly string[];
}

export interface PlannedDiff extends PlanEntry {
  /** A unified diff. `-` is what the host holds, `+` what the task wants, and `@@` starts a place. */
  readonly lines: readonly string[];
  readonly linesLeftOut: number;
  /** Where the lines do not speak for themselves. */
  readonly reason: string | null;
  /** The output does not show whether the host or the request moved. */
  readonly doubtful: boolean;
  readonly since: RunRef | null;
}

export interface PlannedRestart extends PlanEntry {
  /** Null for a handler that is no restart, as far as its module says. */
  readonly service: string | null;
  /** The most telling of what sets it off. Null where the output does not show that. */
  readonly because: Origin | null;
}

export interface PlannedNoise extends PlanEntry {
  readonly cause: CauseId | null;
  readonly reason: string;
  readonly advice: Advice | null;
}

export interface Unseen extends PlanEntry {
  readonly kind: "blind" | "maybe-blind" | "executed-and-changed" | "failed" | "left-out";
  readonly reason: string;
  /** The branch adds or edits the task. */
  readonly brought: boolean;
}

/** What merging a branch would do. It is a stored format: add to it, never change it. */
export interface Plan {
  /** The commit of the playbook's last run. Null where it has had no run, and so all that differs counts as the branch's. */
  readonly baseline: { readonly commit: string | null } | null;
  readonly complete: boolean;
  readonly hosts: readonly string[];
  /** Hosts that the branch changes, and that were last looked at before that commit. */
  readonly behind: readonly string[];
  readonly unreachable: readonly string[];
  readonly changes: readonly PlannedDiff[];
  readonly waiting: readonly PlannedDiff[];
  readonly overwrites: readonly PlannedDiff[];
  readonly restarts: readonly PlannedRestart[];
  readonly removed: readonly PlanEntry[];
  readonly noiseAdded: readonly PlannedNoise[];
  readonly noiseFixed: readonly PlannedNoise[];
  readonly silenced: readonly PlannedNoise[];
  /** How many tasks change with nothing but the noise that they had before. */
  readonly noisyTasks: number;
  readonly unseen: readonly Unseen[];
  /** What the check left open: whether a second one would tell more, and times that may be written in the checkout. */
  readonly doubts: { readonly recheck: boolean; readonly times: readonly string[] };
}
