import type { JsonObject } from "@driftsift/ansible";
import { stringify } from "yaml";
import type { Case } from "../evidence/case.ts";
import type { Advice, CauseId } from "../model.ts";
import { clip } from "../text/wording.ts";

export interface Cause {
  readonly id: CauseId;
  /** Markdown that starts with its title. */
  readonly page: string;
  /** The reason why this change is noise of this kind, or null. Never asked where the output shows an outside edit. */
  explain(change: Case): string | null;
  advise(change: Case): Pick<Advice, "fix"> & Partial<Advice>;
}

/** The task as YAML to paste, with these arguments and keywords. */
export function snippet(
  { task }: Case,
  args: JsonObject | string,
  keywords: JsonObject = {},
  action = task.module.action,
): string {
  return yaml([{ name: task.name.replace(/^\S+ : /, "") || undefined, [action]: args, ...keywords }]);
}

export function yaml(value: unknown): string {
  return clip(stringify(value, { lineWidth: 0, version: "1.1" }), 4000);
}

/** Those of the named arguments that the task has. */
export function argumentsOf({ unit }: Case, ...names: string[]): JsonObject {
  return Object.fromEntries(names.flatMap((name) => (unit.args?.[name] ? [[name, unit.args[name]]] : [])));
}

/** The host has been seen before, and the task asks for nothing new. */
export function repeats({ past, request }: Case): boolean {
  return past !== undefined && request.kind !== "new";
}
