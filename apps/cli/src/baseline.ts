import { readFileSync, writeFileSync } from "node:fs";
import { messageOf, UsageError } from "./exit.ts";
import { type Finding, locationOf } from "./report/model.ts";

/** A known offender. It has no line number, so that it outlasts edits to its file. */
export interface BaselineEntry {
  readonly file: string | null;
  readonly task: string;
  readonly cause: string;
}

export const entryOf = (finding: Finding): BaselineEntry => ({
  file: locationOf(finding)?.file ?? null,
  task: finding.task,
  cause: finding.cause ?? finding.kind,
});

export const keyOf = ({ file, task, cause }: BaselineEntry): string => JSON.stringify([file, task, cause]);

/** Drift, a real failure and an unreachable host can never be put on the list. */
export const canBeKnown = ({ kind, cause }: Finding): boolean =>
  kind === "failed" ? cause === "handled" : kind !== "drift" && kind !== "unreachable";

export function readBaseline(file: string): BaselineEntry[] {
  try {
    const { known } = JSON.parse(new TextDecoder().decode(readFileSync(file)));
    if (Array.isArray(known) && known.every((entry) => typeof entry?.task === "string")) return known;
    throw new Error("it has no list of known tasks");
  } catch (error) {
    throw new UsageError(`The baseline ${file} cannot be read (${messageOf(error)}). --update-baseline writes one.`);
  }
}

export function writeBaseline(file: string, entries: readonly BaselineEntry[]): void {
  const known = entries.toSorted((one, other) => (keyOf(one) < keyOf(other) ? -1 : 1));
  try {
    writeFileSync(file, `${JSON.stringify({ version: 1, known }, null, 2)}\n`);
  } catch (error) {
    throw new UsageError(`The baseline ${file} cannot be written: ${messageOf(error)}`);
  }
}
