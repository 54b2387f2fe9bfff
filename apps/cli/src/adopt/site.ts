// One edit on one host, with the task that has to agree with it.
import type { JsonObject } from "@driftsift/ansible";
import type { FindingOutline, UnitEvidence } from "@driftsift/contract";
import type { Task } from "../checkout/task.ts";
import type { Draft } from "./draft.ts";
import type { Home } from "./inventory.ts";

/** A changed result, or one changed item of its loop. */
export interface HandEdit {
  readonly host: string;
  readonly evidence: UnitEvidence;
  /** What Ansible returned for it. */
  readonly data: JsonObject;
  /** In a loop: the name of its variable, the value of each item, and which this is. */
  readonly loop: { readonly variable: string; readonly items: readonly unknown[]; readonly index: number } | undefined;
  /** The run was a check. */
  readonly predicted: boolean;
}

export interface Site extends HandEdit {
  readonly draft: Draft;
  readonly outline: FindingOutline;
  readonly home: Home;
  readonly playFile: string | undefined;
  /** The user asked for the edit on every host. */
  readonly everywhere: boolean;
  /** An include in a loop, or a role that is used twice, runs the task more than once on the host. */
  readonly isRepeated: boolean;
  /** As the draft has it now. */
  task(): Task;
  /** Tells the user of a step. */
  note(text: string): void;
}
