import { stringify } from "yaml";
import type { About } from "../evidence/about.ts";
import type { Case } from "../evidence/case.ts";
import type { Advice } from "../model.ts";
import { moduleOf } from "../modules/index.ts";
import type { ModuleAdvice } from "../modules/module.ts";
import type { RunTask } from "../observe/run.ts";
import type { Unit } from "../observe/unit.ts";
import { clip } from "../text/wording.ts";

/** What the rest of the engine needs to know of a cause. */
export interface Traits {
  /** The task acts without looking, which is what handlers and repairs mostly do. */
  readonly actsWithoutLooking?: true;
  /** Only a run of this mode can show the noise, and so only such a run can show it fixed. */
  readonly shownBy?: "apply" | "check";
  /** It is quiet on some runs by chance. */
  readonly comesAndGoes?: true;
  /** Each change costs a restart. */
  readonly restarts?: true;
  /** `changed_when: false` makes it quiet without fixing it. */
  readonly canBeSilenced?: true;
  /** What it shows of the task, for other hosts and later runs. */
  readonly teaches?: "volatile" | "shuffles";
}

export type CauseAdvice = Pick<Advice, "fix"> & Partial<Advice>;

/** `Values` are plain JSON, and are stored: add optional ones only. */
export interface Cause<Values extends object = object> {
  readonly id: string;
  /** Markdown that starts with its title. */
  readonly page: string;
  readonly traits: Traits;
  /** Null unless the change is noise of this kind. Never asked where the output shows an outside edit. */
  test(change: Case): Values | null;
  /** The same from one check, with no past. Asked of a task that nothing keeps from running, and that would change. */
  foresee?(unit: Unit, task: RunTask): Values | null;
  reason(values: About & Values): string;
  advise(values: About & Values): CauseAdvice;
}

export const yaml = (value: unknown) => clip(stringify(value, { lineWidth: 0, version: "1.1" }), 4000);

/** Only the lines to add or change: the rest of the task has variables and loops that a run's output does not show. */
export function adviceOf({ fix, arguments: args, keywords, warning }: ModuleAdvice): CauseAdvice {
  const inArguments = args ? `# In the module's arguments\n${yaml(args)}` : "";
  const inTask = keywords ? `# In the task, beside its name\n${yaml(keywords)}` : "";
  return { fix, snippet: inArguments + inTask || null, warning: warning ?? null };
}

/** What the module's description says of this cause. */
export const moduleAdvice = ({ action }: About, cause: string) => moduleOf(action).advice[cause];

export const offending = (line: string | null | undefined) => ({ offendingLine: line ? clip(line, 500) : null });
