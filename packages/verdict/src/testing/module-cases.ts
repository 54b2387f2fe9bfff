import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { JsonObject, Mode } from "@driftsift/ansible";
import { parseAllDocuments } from "yaml";
import { ending } from "./story.ts";

/** A short history, and what must come of the changes of its last run. */
export interface ModuleCase {
  verdict?: string | string[];
  cause?: string | string[];
  /** For each run. By default all are applies of one commit. */
  commits?: string[];
  modes?: Mode[];
  /** A run is one result, or a list of one for each task. */
  runs: (JsonObject | JsonObject[])[];
}

const folder = "packages/verdict/src/modules";

/** Each `cases.yml` has a document for each module. */
export const moduleCases = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith("cases.yml"))
  .flatMap((file) => parseAllDocuments(readFileSync(join(folder, file), "utf8"), { merge: true }))
  .map((document) => document.toJS() as { source: string; action: string; cases: Record<string, ModuleCase> });

/** Each change of the last run as its cause, or else its verdict, and then each write that it reported as ok. */
export function outcomeOfCase(action: string, { commits, modes, runs }: ModuleCase): string[] {
  const { changes, silenced } = ending(
    runs.map((results, at) => ({
      commit: commits?.[at] ?? "a",
      mode: modes?.[at] ?? "apply",
      tasks: [results].flat().map((result) => ({ action, ...result })),
    })),
  );
  return [...changes.map(({ verdict, cause }) => cause ?? verdict), ...silenced.map(() => "silenced")];
}
